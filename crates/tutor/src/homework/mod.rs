//! Homework: how a coach assembles it, what a pupil sends back, and how it is marked.

mod assignment;
mod content_source;
mod gradebook;
mod gradebook_csv;
mod import_summary;
mod lesson_status;
mod pupil_work;
mod puzzle_selection;
mod submission;

pub use assignment::{AssignmentError, SelectedLesson, assemble_package};
pub use content_source::{ContentSource, PuzzleSheet};
pub use gradebook::{Gradebook, GradebookRow, GradebookTopic, TopicScore, WeakTopic, WrongAnswer};
pub use gradebook_csv::encode_gradebook_csv;
pub use import_summary::{SubmissionImportNotice, SubmissionImportSummary};
pub use lesson_status::SharedLessonStatus;
pub use pupil_work::PupilWork;
pub use puzzle_selection::PuzzleSelection;
pub use submission::{MAX_PUPIL_NAME_LENGTH, Submission, SubmittedAnswer, normalize_name};
