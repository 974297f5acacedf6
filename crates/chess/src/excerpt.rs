//! Truncation of user input for quoting in messages.

const MAX_CHARACTER_COUNT: usize = 40;

/// Returns the first 40 characters of `text`, with `…` appended if it is longer. Control characters become spaces.
pub fn create_excerpt(text: &str) -> String {
    let replace_control = |character: char| if character.is_control() { ' ' } else { character };
    let mut excerpt: String = text.chars().take(MAX_CHARACTER_COUNT).map(replace_control).collect();
    if text.chars().nth(MAX_CHARACTER_COUNT).is_some() {
        excerpt.push('…');
    }
    excerpt
}
