//! Formats ids, prose and lines for a lesson file.

use tabiya_chess::{
    NodeId, Tree,
    movetext::{self, Item, Notes, glyph},
};

const MAX_SLUG_LENGTH: usize = 48;

/// Returns an id made of the ASCII letters and digits of `title`, or `fallback` if it has none.
pub fn create_slug(title: &str, fallback: &str) -> String {
    let words = title.split(|character: char| !character.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let slug = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
    let slug = slug[..slug.len().min(MAX_SLUG_LENGTH)].trim_end_matches('-');
    if slug.is_empty() { fallback } else { slug }.to_owned()
}

pub(super) fn collapse_whitespace(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Escapes each line that would be parsed as a step heading, a code fence or a file separator.
pub(super) fn escape_prose(prose: &str) -> String {
    let escape_line = |line: &str| {
        let trimmed = line.trim_start();
        let is_heading = trimmed.starts_with("##") && !trimmed.starts_with("###");
        let is_delimiter = ["```", "~~~", "%%%"].iter().any(|delimiter| trimmed.starts_with(delimiter));
        if is_heading || is_delimiter { format!("\\{trimmed}") } else { line.to_owned() }
    };
    prose.trim().lines().map(escape_line).collect::<Vec<_>>().join("\n")
}

fn format_comment(notes: &Notes) -> String {
    if notes.is_empty() { String::new() } else { format!("{{ {} }} ", collapse_whitespace(&notes.to_string())) }
}

fn format_move(tree: &Tree, id: NodeId, is_numbered: bool) -> String {
    let format_glyph = |(index, number): (usize, &u8)| match glyph::sign(*number) {
        Some(sign) if index == 0 && *number <= glyph::DUBIOUS => sign.to_owned(),
        _ => format!(" ${number}"),
    };
    let node = &tree[id];
    let glyphs: String = node.glyphs.iter().enumerate().map(format_glyph).collect();
    let number = if is_numbered { movetext::move_number(tree.before(id)) + " " } else { String::new() };
    format!("{}{number}{}{glyphs} {}", format_comment(&node.preface), tree.san(id), format_comment(&node.notes))
}

fn start_new_line(text: &mut String, depth: usize) {
    text.truncate(text.trim_end().len());
    text.push('\n');
    text.push_str(&"  ".repeat(depth));
}

/// Returns movetext with glyphs such as `?` as suffixes, and each variation on its own line.
pub fn format_line(tree: &Tree) -> String {
    let mut text = format_comment(&tree[Tree::ROOT].notes);
    let mut depth = 0;
    for item in movetext::items(tree) {
        match item {
            Item::Open => {
                depth += 1;
                start_new_line(&mut text, depth);
                text.push('(');
            }
            Item::Close => {
                depth -= 1;
                text.truncate(text.trim_end().len());
                text.push(')');
                start_new_line(&mut text, depth);
            }
            Item::Move { id, numbered } => text.push_str(&format_move(tree, id, numbered)),
        }
    }
    let text = text.trim_end().to_owned();
    if text.contains('\n') { text + "\n" } else { text }
}

/// Returns the moves and comments of `tree` without braces, shapes or emphasis.
pub fn format_line_as_prose(tree: &Tree) -> String {
    let mut plain_tree = tree.clone();
    for id in tree.walk() {
        plain_tree[id].notes = Notes { text: tree[id].notes.text.replace("**", ""), ..Notes::default() };
    }
    format_line(&plain_tree).replace("{ ", "").replace(" }", "")
}
