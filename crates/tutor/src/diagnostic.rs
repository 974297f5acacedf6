//! Errors in an author's file, with their line numbers.

use serde::{Deserialize, Serialize};
use tabiya_messages::{Localize, Message};

/// An error in an author's file.
#[derive(Clone, Debug, Localize, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[localize(prefix = "diagnostic")]
pub struct Diagnostic {
    /// Starts at 1.
    pub line: usize,
    pub message: Message,
}

impl Diagnostic {
    pub fn new(line: usize, message: impl Localize) -> Diagnostic {
        Diagnostic { line, message: message.to_message() }
    }
}

impl std::error::Error for Diagnostic {}

/// A substring of a file, with the number of its first line.
#[derive(Clone, Copy, Debug)]
pub struct SourceSpan<'a> {
    pub text: &'a str,
    pub first_line: usize,
}

impl<'a> SourceSpan<'a> {
    pub(crate) fn from_file(text: &'a str) -> SourceSpan<'a> {
        SourceSpan { text, first_line: 1 }
    }

    /// Returns the file's line number for the byte `offset` in `text`.
    pub(crate) fn get_line(&self, offset: usize) -> usize {
        self.first_line + self.text.bytes().take(offset).filter(|byte| *byte == b'\n').count()
    }

    pub(crate) fn create_diagnostic(&self, offset: usize, message: impl Localize) -> Diagnostic {
        Diagnostic::new(self.get_line(offset), message)
    }
}
