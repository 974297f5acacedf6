//! Proves that a lesson can be played: every line, goal and reference by the rules, and its soundness with an engine.

mod accepted_answers;
mod problem;
mod rules;
mod soundness;
mod step_digest;

pub(crate) use accepted_answers::list_accepted_answers;
pub use problem::LessonProblem;
pub use rules::{ExerciseSummary, LessonCheck, check_lesson, check_lesson_text};
pub use soundness::{Oracle, SoundnessReport, UnlistedMoves, check_soundness};
pub use step_digest::compute_step_digest;
