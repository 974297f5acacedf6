//! Finds the concepts that a text names.

use crate::{concepts::Concepts, prose::push_escaped};

/// Turns the first mention of each concept, in HTML from [`crate::prose`], into a button with `data-concept`.
pub fn mark(html: &str, concepts: &Concepts) -> String {
    let escaped = |word: &String| {
        let mut text = String::new();
        push_escaped(word, &mut text);
        text
    };
    let terms: Vec<(String, usize)> = concepts
        .iter()
        .zip(0..)
        .flat_map(|(concept, place)| concept.words.iter().map(move |word| (escaped(word), place)))
        .collect();
    let (lower, mut marked, mut met) = (html.to_ascii_lowercase(), String::new(), Vec::new());
    let mut at = 0;
    while let Some(first) = html[at..].chars().next() {
        let rest = &lower[at..];
        let is_whole = |term: &str| {
            !term.is_empty() && rest.strip_prefix(term).is_some_and(|after| !after.starts_with(char::is_alphanumeric))
        };
        let until = |end: &str| rest.find(end).map_or(rest.len(), |place| place + end.len());
        // "Stalemate trick" is one term, not two.
        let term =
            terms.iter().filter(|(term, _)| first.is_alphabetic() && is_whole(term)).max_by_key(|(term, _)| term.len());
        let length = match term {
            Some((term, _)) => term.len(),
            None if rest.starts_with("<a ") => until("</a>"),
            None if rest.starts_with("<code>") => until("</code>"),
            None if first == '<' => until(">"),
            None => rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len()).max(first.len_utf8()),
        };
        let words = &html[at..at + length];
        match term.filter(|(_, place)| !met.contains(place)) {
            Some((_, place)) => {
                marked.push_str(&format!("<button class=\"term\" data-concept=\"{place}\">{words}</button>"));
                met.push(*place);
            }
            None => marked.push_str(words),
        }
        at += length;
    }
    marked
}
