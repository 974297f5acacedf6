//! Decides how a file that a coach opens becomes drafts.

use super::draft::Draft;
use crate::{Diagnostic, content_package, lesson::MAX_SIZE};

#[derive(Debug, PartialEq)]
pub enum DraftFile {
    /// The text of each lesson, which may have errors.
    Lessons(Vec<String>),
    /// PGN or EPD, to be imported.
    Games { default_title: String },
}

/// `text` is the file decoded as UTF-8 with replacement characters. A lesson that would be stored damaged is an error.
pub fn classify_draft_file(file_name: &str, text: &str) -> Result<DraftFile, Diagnostic> {
    if !file_name.to_lowercase().ends_with(".md") && !text.trim_start().starts_with("+++") {
        let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
        return Ok(DraftFile::Games { default_title: stem.to_owned() });
    }
    if text.contains(['\u{fffd}', '\0']) || text.len() > MAX_SIZE {
        Draft::parse(text)?;
    }
    Ok(DraftFile::Lessons(content_package::split_files(text).into_iter().map(|file| file.text).collect()))
}
