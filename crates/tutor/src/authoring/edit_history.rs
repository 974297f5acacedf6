//! Undo and redo for a draft's text.

/// Keystrokes that are closer together than this, in milliseconds, are undone together.
const TYPING_INTERVAL: u64 = 700;
const MAX_UNDO_COUNT: usize = 100;

#[derive(Clone, Debug, Default)]
pub struct EditHistory {
    undo_texts: Vec<String>,
    redo_texts: Vec<String>,
    /// The time of the last change, if that was a keystroke.
    last_keystroke_time: Option<u64>,
}

/// Whether `after` differs from `before` by at most one removed and one inserted character.
fn is_keystroke(before: &str, after: &str) -> bool {
    let prefix_length: usize =
        before.chars().zip(after.chars()).take_while(|(old, new)| old == new).map(|(old, _)| old.len_utf8()).sum();
    let remainders = [&before[prefix_length..], &after[prefix_length..]];
    let [old_chars, new_chars] = remainders.map(|text| text.chars().rev());
    let suffix_count = old_chars.zip(new_chars).take_while(|(old, new)| old == new).count();
    remainders.iter().all(|text| text.chars().count() <= suffix_count + 1)
}

impl EditHistory {
    /// Records a change at time `now`. Any change other than a keystroke is an undo step of its own.
    pub fn record_change(&mut self, before: &str, after: &str, now: u64) {
        let keystroke_time = is_keystroke(before, after).then_some(now);
        let previous_time = std::mem::replace(&mut self.last_keystroke_time, keystroke_time);
        if keystroke_time.zip(previous_time).is_none_or(|(time, previous)| time.abs_diff(previous) > TYPING_INTERVAL) {
            self.undo_texts.push(before.to_owned());
            self.undo_texts.drain(..self.undo_texts.len().saturating_sub(MAX_UNDO_COUNT));
        }
        self.redo_texts.clear();
    }

    /// Returns the text before the last change, or `None` if there is no change.
    pub fn undo_change(&mut self, current_text: &str) -> Option<String> {
        let text = self.undo_texts.pop()?;
        self.redo_texts.push(current_text.to_owned());
        self.last_keystroke_time = None;
        Some(text)
    }

    pub fn redo_change(&mut self, current_text: &str) -> Option<String> {
        let text = self.redo_texts.pop()?;
        self.undo_texts.push(current_text.to_owned());
        Some(text)
    }

    pub fn can_redo(&self) -> bool {
        !self.redo_texts.is_empty()
    }
}
