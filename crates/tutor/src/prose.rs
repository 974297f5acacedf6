//! An author's Markdown as HTML that can run no script and load nothing.
//!
//! It covers what lessons use: a full CommonMark parser costs an eighth of the page's size budget.

use tabiya_chess::notation;

/// The most bytes searched for the end of an emphasis or a link, so that no text is slow.
const REACH: usize = 20_000;

/// Renders Markdown. Each move or square is wrapped in `<span data-move>`, for the board to light up.
pub fn to_html(markdown: &str) -> String {
    // Each block's enclosing tags and its text.
    let mut blocks: Vec<((&str, &str), String)> = Vec::new();
    let mut runs_on = false;
    for line in markdown.lines().map(str::trim) {
        let (marker, rest) = line.split_once(' ').unwrap_or((line, ""));
        let numbered = marker.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u8>().is_ok());
        let is_move = notation::target(rest.split([' ', ',', '.']).next().unwrap_or_default()).is_some();
        let (tags, text) = match marker {
            "-" | "*" | "+" => (("ul", "li"), rest),
            _ if numbered && !is_move => (("ol", "li"), rest),
            ">" => (("blockquote", "p"), rest),
            "#" | "###" | "####" => (("", "h2"), rest),
            _ => (("", "p"), line),
        };
        match blocks.last_mut() {
            _ if text.is_empty() => {}
            Some((last, words)) if runs_on && tags.1 == "p" && (tags.0.is_empty() || tags == *last) => {
                words.push(' ');
                words.push_str(text);
            }
            _ => blocks.push((tags, text.to_owned())),
        }
        runs_on = !text.is_empty() && tags.1 != "h2";
    }
    let mut html = String::new();
    for group in blocks.chunk_by(|one, other| one.0 == other.0) {
        let (outer, inner) = group[0].0;
        let items = |html: &mut String| group.iter().for_each(|(_, text)| wrap(inner, html, |html| inline(text, html)));
        if outer.is_empty() { items(&mut html) } else { wrap(outer, &mut html, items) }
    }
    html
}

fn wrap(tag: &str, html: &mut String, contents: impl FnOnce(&mut String)) {
    html.push_str(&format!("<{tag}>"));
    contents(html);
    html.push_str(&format!("</{tag}>"));
}

fn inline(text: &str, html: &mut String) {
    let mut rest = text;
    while let Some(at) = rest.find(['*', '_', '`', '[', '\\']) {
        let in_word = text[..text.len() - rest.len() + at].ends_with(char::is_alphanumeric);
        push_words(&rest[..at], html);
        rest = &rest[at..];
        let near = &rest[..rest.floor_char_boundary(REACH)];
        let used = span(near, in_word, html).unwrap_or_else(|| {
            html.push_str(&rest[..1]);
            1
        });
        rest = &rest[used..];
    }
    push_words(rest, html);
}

/// Writes the marked-up span that starts this text, if one does, and returns its length.
fn span(text: &str, in_word: bool, html: &mut String) -> Option<usize> {
    match text.as_bytes() {
        [b'\\', sign, ..] if sign.is_ascii_punctuation() => {
            push_escaped(&text[1..2], html);
            Some(2)
        }
        [b'`', ..] => {
            let (code, _) = text[1..].split_once('`')?;
            wrap("code", html, |html| push_escaped(code, html));
            Some(code.len() + 2)
        }
        [b'[', ..] => {
            let (label, rest) = text[1..].split_once("](").filter(|(label, _)| !label.contains(['[', ']']))?;
            let (address, _) = rest.split_once(')')?;
            if ["#/", "https://", "http://"].iter().any(|safe| address.starts_with(safe)) {
                html.push_str("<a rel=\"noreferrer\" href=\"");
                push_escaped(address, html);
                html.push_str("\">");
                inline(label, html);
                html.push_str("</a>");
            } else {
                inline(label, html);
            }
            Some(label.len() + address.len() + 4)
        }
        [sign @ (b'*' | b'_'), ..] if *sign == b'*' || !in_word => {
            let marks = &text[..text.bytes().take(3).take_while(|byte| byte == sign).count()];
            let rest = Some(&text[marks.len()..]).filter(|rest| !rest.starts_with([' ', char::from(*sign)]))?;
            let (end, _) = rest.match_indices(marks).find(|(end, _)| !rest[..*end].ends_with([' ', '\\']))?;
            let words = |html: &mut String| inline(&rest[..end], html);
            match marks.len() {
                1 => wrap("em", html, words),
                2 => wrap("strong", html, words),
                _ => wrap("em", html, |html| wrap("strong", html, words)),
            }
            Some(end + 2 * marks.len())
        }
        _ => None,
    }
}

fn push_words(text: &str, html: &mut String) {
    let in_move = |c: char| c.is_alphanumeric() || "-=+#".contains(c);
    for piece in text.split_inclusive(|c| !in_move(c)) {
        let word = piece.trim_end_matches(|c| !in_move(c));
        if notation::target(word).is_some() || word.starts_with("O-O") {
            html.push_str(&format!("<span data-move=\"{word}\">{word}</span>"));
            push_escaped(&piece[word.len()..], html);
        } else {
            push_escaped(piece, html);
        }
    }
}

pub fn push_escaped(text: &str, html: &mut String) {
    // Writing to a String cannot fail.
    _ = pulldown_cmark_escape::escape_html(html, text);
}
