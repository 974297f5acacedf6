//! Splits a line at words, commas and comments, respecting double quotes.

/// Returns the first word of `text` and the trimmed remainder.
pub(crate) fn split_first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// Returns each byte offset outside quotes at which `predicate` holds for the rest of `text`.
pub(crate) fn find_unquoted(text: &str, predicate: impl Fn(&str) -> bool) -> impl Iterator<Item = usize> {
    let mut is_quoted = false;
    text.char_indices().filter_map(move |(offset, character)| {
        is_quoted ^= character == '"';
        (!is_quoted && predicate(&text[offset..])).then_some(offset)
    })
}

/// Trims `text`, and removes one pair of quotes that encloses all of it.
pub(crate) fn remove_quotes(text: &str) -> &str {
    let text = text.trim();
    text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).filter(|inner| !inner.contains('"')).unwrap_or(text)
}

/// Splits `text` at unquoted commas into at most `max_count` items, but at least one unless it is blank.
pub(crate) fn split_items(text: &str, max_count: usize) -> Vec<&str> {
    if text.trim().is_empty() {
        return Vec::new();
    }
    let commas = find_unquoted(text, |rest| rest.starts_with(',')).take(max_count.saturating_sub(1));
    let mut start = 0;
    commas.chain([text.len()]).map(|end| remove_quotes(&text[std::mem::replace(&mut start, end + 1)..end])).collect()
}

/// Removes a trailing comment, which starts at an unquoted `#` after whitespace.
/// `Qh4#` and the mate scores `#3`, `#-3` and `#$moves` are values.
pub(crate) fn remove_comment(line: &str) -> &str {
    let starts_comment = |rest: &str| {
        rest.strip_prefix(char::is_whitespace).and_then(|rest| rest.strip_prefix('#')).is_some_and(|comment| {
            !comment.strip_prefix('-').unwrap_or(comment).starts_with(|next: char| next.is_ascii_digit() || next == '$')
        })
    };
    line[..find_unquoted(line, starts_comment).next().unwrap_or(line.len())].trim_end()
}
