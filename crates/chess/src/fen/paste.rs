//! Finds the FEN in what was pasted: a link, a PGN tag, a line from an e-mail.

use percent_encoding::percent_decode_str;

use crate::notation::normalize_character;

pub(super) fn extract_fen(text: &str) -> String {
    let text: String = text.chars().filter_map(normalize_character).collect();
    let text = text.trim();
    let first_word = text.split_whitespace().next().unwrap_or_default();
    let has_host = first_word
        .split('/')
        .next()
        .is_some_and(|start| start.contains('.') || start.ends_with(':') && first_word.contains("//"));
    if has_host || first_word.contains(['#', '?', '%']) || first_word.contains("/analysis/") {
        return extract_from_link(text.trim_matches(['<', '>', '"']));
    }
    let label = ["[fen ", "position fen ", "fen:", "fen=", "fen "]
        .into_iter()
        .find(|label| text.get(..label.len()).is_some_and(|start| start.eq_ignore_ascii_case(label)));
    let text = text[label.map_or(0, str::len)..].trim_start();
    match text.chars().next() {
        Some(quote @ ('"' | '\'' | '`')) => text.trim_end_matches([']', ',', '.']).trim_matches(quote).to_owned(),
        _ => text.to_owned(),
    }
}

fn extract_from_link(link: &str) -> String {
    let decode =
        |part: &str| percent_decode_str(part).decode_utf8_lossy().chars().filter_map(normalize_character).collect();
    let parts: Vec<String> = link.split(['?', '#', '&']).map(decode).collect();
    if let Some(fen) = parts.iter().find_map(|part| part.strip_prefix("fen=")) {
        return fen.to_owned();
    }
    // The board starts after the last path segment that is a word.
    let board_in = |part: &String| {
        let segments: Vec<&str> = part.trim_end_matches('/').split('/').collect();
        let is_rank =
            |segment: &&&str| (1..=8).contains(&segment.len()) && !segment.contains(['a', 'e', 'i', 'o', '.']);
        let ranks = segments.iter().rev().skip(1).take_while(is_rank).take(7).count();
        (ranks, segments[segments.len() - 1 - ranks..].join("/"))
    };
    parts.iter().map(board_in).max_by_key(|(ranks, _)| *ranks).map(|(_, fen)| fen).unwrap_or_default()
}
