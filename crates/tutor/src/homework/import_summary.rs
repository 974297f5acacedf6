//! What a coach is told after adding pupils' result links.

use tabiya_messages::Localize;

const MAX_LISTED_LINE_COUNT: usize = 10;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SubmissionImportSummary {
    pub added_count: usize,
    pub updated_count: usize,
    pub unchanged_count: usize,
    /// The valid links that belong to a homework other than the open one. They are in the other counts too.
    pub other_homework_count: usize,
    /// The one-based lines on which a truncated or altered link starts.
    pub invalid_line_numbers: Vec<usize>,
}

#[derive(Clone, Debug, Localize, PartialEq)]
#[localize(prefix = "submission-import")]
pub enum SubmissionImportNotice {
    Added { count: usize },
    Updated { count: usize },
    Unchanged { count: usize },
    OtherHomework { count: usize },
    InvalidLinks { line_numbers: Vec<usize> },
    NoLink,
}

impl SubmissionImportSummary {
    /// Returns at least one notice.
    pub fn list_notices(&self) -> Vec<SubmissionImportNotice> {
        use SubmissionImportNotice::{Added, InvalidLinks, NoLink, OtherHomework, Unchanged, Updated};
        let line_numbers: Vec<_> = self.invalid_line_numbers.iter().copied().take(MAX_LISTED_LINE_COUNT).collect();
        let candidates = [
            (self.added_count > 0).then_some(Added { count: self.added_count }),
            (self.updated_count > 0).then_some(Updated { count: self.updated_count }),
            (self.unchanged_count > 0).then_some(Unchanged { count: self.unchanged_count }),
            (self.other_homework_count > 0).then_some(OtherHomework { count: self.other_homework_count }),
            (!line_numbers.is_empty()).then_some(InvalidLinks { line_numbers }),
        ];
        let notices: Vec<_> = candidates.into_iter().flatten().collect();
        if notices.is_empty() { vec![NoLink] } else { notices }
    }
}
