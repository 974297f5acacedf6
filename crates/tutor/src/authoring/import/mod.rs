//! Converts a Lichess study, annotated games or an EPD suite to lesson files.

mod chapter;
mod study;

pub use study::{ImportedLesson, LessonImportError, MAX_CHAPTERS, get_study_api_url, import_lessons};
