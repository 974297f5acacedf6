//! Variables, and their expansion in a line.

use std::collections::BTreeMap;

use crate::error::{ConsoleError, Result};

/// The maximum size of an expanded text, in bytes.
pub(crate) const MAX_VALUE_SIZE: usize = 16 << 20;

pub(crate) type Variables = BTreeMap<String, String>;

pub(crate) fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Yields, for each `$` in `text`, the name that follows it and the literal text up to the next `$`.
pub(crate) fn split_references(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split('$').skip(1).map(|part| part.split_at(part.find(|next| !is_name_character(next)).unwrap_or(part.len())))
}

/// Replaces each `$name` with its value. The result is never parsed again as options or as a command.
pub(crate) fn expand_variables(variables: &Variables, text: &str) -> Result<String> {
    let mut expanded = text.split('$').next().unwrap_or_default().to_owned();
    for (name, literal) in split_references(text) {
        match variables.get(name) {
            Some(value) => expanded.extend([value, literal]),
            // PGN has glyphs such as $4.
            None if !name.starts_with(char::is_alphabetic) => expanded.extend(["$", name, literal]),
            None => return Err(ConsoleError::UndefinedVariable { name: name.to_owned() }),
        }
        if expanded.len() > MAX_VALUE_SIZE {
            return Err(ConsoleError::ValueTooLarge);
        }
    }
    Ok(expanded)
}
