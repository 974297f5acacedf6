//! Keeps the texts that a user wrote in the pattern box or the scenario box, when another text replaces them.

/// Puts `text` first in `earlier_texts`. Returns `false`, and changes nothing, if it is blank or already there.
pub fn archive_text(earlier_texts: &mut Vec<String>, text: &str) -> bool {
    let is_new = !text.trim().is_empty() && earlier_texts.iter().all(|earlier| earlier != text);
    if is_new {
        earlier_texts.insert(0, text.to_owned());
    }
    is_new
}
