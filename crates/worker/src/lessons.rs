//! The slow parts of writing a lesson.

use std::io::Read;

use tabiya_chess::pgn::Chunks;
use tabiya_messages::Localize;
use tabiya_protocol::{LessonImport, WorkerError};
use tabiya_tutor::{Diagnostic, authoring, check, concepts::Concepts};

use crate::games::create_problem;

pub fn check_lesson(text: &str, concepts: &str) -> Result<Vec<Diagnostic>, WorkerError> {
    let concepts =
        Concepts::parse(concepts).map_err(|error| WorkerError::InvalidInput { cause: error.to_message() })?;
    Ok(check::check_lesson_text(text, &concepts))
}

pub fn import_lessons(stream: impl Read, default_title: &str) -> Result<LessonImport, WorkerError> {
    let mut entries = Vec::new();
    let mut problems = Vec::new();
    for chunk in Chunks::new(stream).take(authoring::MAX_CHAPTERS + 1) {
        let (games, warnings) = chunk?.games();
        let errors = games.iter().filter_map(|game| game.error.as_ref()).chain(&warnings);
        problems.extend(errors.map(|error| create_problem(None, error).to_message()));
        entries.extend(games);
    }
    Ok(LessonImport { lessons: authoring::import_lessons(entries, default_title), problems })
}
