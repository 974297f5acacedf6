//! Parsing of whitespace-separated commands.

use std::str::FromStr;

/// Parses the token that follows the first `key`.
pub(crate) fn parse_value<T: FromStr>(tokens: &[&str], key: &str) -> Option<T> {
    tokens.get(tokens.iter().position(|token| *token == key)? + 1)?.parse().ok()
}

/// Returns the tokens that follow the first `key`.
pub(crate) fn get_tokens_after<'a>(tokens: &'a [&'a str], key: &str) -> &'a [&'a str] {
    tokens.iter().position(|token| *token == key).map_or(&[], |index| &tokens[index + 1..])
}
