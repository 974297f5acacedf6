//! The state of a graphical terminal: its transcript, its history and its completions.

use tabiya_chess::Position;

/// The number of entries after which the oldest are dropped.
const MAX_ENTRIES: usize = 500;
/// The maximum number of bytes that are shown of one result.
const MAX_RESULT_SIZE: usize = 50_000;
const MAX_HISTORY_LENGTH: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum TranscriptEntry {
    Input(String),
    Output(String),
    /// The start of a result that is too long to show.
    TruncatedOutput(String),
    Error(String),
    Board(Position),
    Download {
        name: String,
        text: String,
    },
}

/// The latest entries, each with an id that is never reused.
#[derive(Clone, Debug, Default)]
pub struct Transcript {
    entries: Vec<(u64, TranscriptEntry)>,
    next_id: u64,
}

impl Transcript {
    pub fn get_entries(&self) -> &[(u64, TranscriptEntry)] {
        &self.entries
    }

    /// Older entries make room, except a download, which may be the only copy of its file.
    pub fn add_entry(&mut self, entry: TranscriptEntry) {
        let entry = match entry {
            TranscriptEntry::Output(text) if text.len() > MAX_RESULT_SIZE => {
                TranscriptEntry::TruncatedOutput(text[..text.floor_char_boundary(MAX_RESULT_SIZE)].to_owned())
            }
            entry => entry,
        };
        if self.entries.len() >= MAX_ENTRIES
            && let Some(index) =
                self.entries.iter().position(|(_, entry)| !matches!(entry, TranscriptEntry::Download { .. }))
        {
            self.entries.remove(index);
        }
        self.entries.push((self.next_id, entry));
        self.next_id += 1;
    }
}

/// Moves `line` to the front of `history`, which has the latest line first. A blank line is not kept.
pub fn add_to_history(history: &mut Vec<String>, line: &str) {
    if !line.trim().is_empty() {
        history.retain(|earlier| earlier != line);
        history.insert(0, line.to_owned());
        history.truncate(MAX_HISTORY_LENGTH);
    }
}

/// A position in the history: 0 is the new line, and 1 the latest entry.
#[derive(Clone, Copy, Debug, Default)]
pub struct HistoryCursor(usize);

impl HistoryCursor {
    /// Moves `step_count` entries back, or forward if it is negative, and returns the line to show.
    pub fn move_cursor(&mut self, history: &[String], step_count: isize) -> String {
        self.0 = self.0.saturating_add_signed(step_count).min(history.len());
        self.0.checked_sub(1).map(|index| history[index].clone()).unwrap_or_default()
    }
}

/// Returns `prefix` with the longest common start of `choices`, or `None` if that is not a continuation of `line`.
/// A reply can be stale, since the user may type while it is computed.
pub fn apply_completions(line: &str, prefix: &str, choices: &[String]) -> Option<String> {
    let mut common_start = choices.first()?.clone();
    while !choices.iter().all(|choice| choice.starts_with(&common_start)) {
        common_start.pop();
    }
    let completed = format!("{prefix}{common_start}{}", if choices.len() == 1 { " " } else { "" });
    completed.to_lowercase().starts_with(&line.to_lowercase()).then_some(completed)
}

/// Returns true if `name` is a plain relative path, which a page may fetch from its own site.
pub fn is_site_path(name: &str) -> bool {
    name.split('/').all(|segment| {
        segment.starts_with(char::is_alphanumeric)
            && segment.chars().all(|character| character.is_ascii_alphanumeric() || ".-_".contains(character))
    })
}
