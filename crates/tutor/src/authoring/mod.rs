//! Tools for those who write lessons: the studio's editor and checker, PGN in and out, and answer keys.

mod answer_key;
mod checker;
mod draft;
mod draft_file;
mod draft_keys;
mod edit_history;
mod editor;
mod export;
mod formatting;
mod import;
mod templates;

pub use answer_key::{describe_answer_key, format_worksheet_prose};
pub use checker::{AlternativeMove, CheckerEvent, CheckerRequest, DraftChecker};
pub use draft::{Draft, DraftSection, DraftStep, StepKind};
pub use draft_file::{DraftFile, classify_draft_file};
pub use draft_keys::DraftKeys;
pub use edit_history::EditHistory;
pub use editor::{DraftEditor, EditorEffects, EditorEvent, KeyValue, LineEvent, SquareSelection, get_step_tree};
pub use export::export_pgn;
pub use formatting::{create_slug, format_line, format_line_as_prose};
pub use import::{ImportedLesson, LessonImportError, MAX_CHAPTERS, get_study_api_url, import_lessons};
pub use templates::{create_blank_lesson, create_header, create_puzzle_step};
