//! The text of new lessons and steps.

use tabiya_chess::{Tree, prelude::*};
use tabiya_messages::{Localize, Message, text};
use tabiya_puzzles::Puzzle;
use toml_edit::{DocumentMut, Value};

use super::formatting::{collapse_whitespace, escape_prose, format_line};
use crate::{
    concepts::Concepts,
    lesson::{self, FORMAT},
};

/// In percent.
pub(super) const DEFAULT_PASS_MARK: i64 = 70;

fn format_table(keys: Vec<(&str, Value)>) -> String {
    let mut table = DocumentMut::new();
    for (key, value) in keys {
        table[key] = value.into();
    }
    table.to_string()
}

/// `block_label` is `exercise` or `show`.
pub(super) fn format_step(id: &str, title: &str, prose: &str, block_label: &str, keys: Vec<(&str, Value)>) -> String {
    let title = collapse_whitespace(title);
    format!("\n## {title} {{#{id}}}\n\n{}\n\n```{block_label}\n{}```\n", escape_prose(prose), format_table(keys))
}

pub(super) fn create_blank_step(id: &str, fen: &str) -> String {
    let keys = vec![("fen", fen.into()), ("line", "".into())];
    format_step(id, &text!("template-blank-step-title"), &text!("template-blank-step-prose"), "exercise", keys)
}

pub fn create_header(id: &str, title: &str, is_quiz: bool) -> String {
    let mut keys =
        vec![("format", i64::from(FORMAT).into()), ("id", id.into()), ("title", collapse_whitespace(title).into())];
    if is_quiz {
        keys.push(("quiz", Value::from_iter([("pass", DEFAULT_PASS_MARK)])));
    }
    format!("+++\n{}+++\n", format_table(keys))
}

/// Returns a lesson or quiz with one blank step.
pub fn create_blank_lesson(id: &str, is_quiz: bool) -> String {
    create_header(id, &text!("template-blank-title", is_quiz), is_quiz) + &create_blank_step("first", "start")
}

/// Returns `puzzle` as a step that names the lesson on `theme`, or on one of the puzzle's themes if `theme` is empty.
pub fn create_puzzle_step(puzzle: &Puzzle, theme: &str, concepts: &Concepts) -> Result<String, Message> {
    let (before, moves) = puzzle.parse_moves().map_err(|error| error.to_message())?;
    let position = before.after(moves[0]);
    let intro = before.san(moves[0]);
    let matches_theme = |candidate: &str| candidate == theme || (theme.is_empty() && puzzle.has_theme(candidate));
    let concept =
        concepts.iter().find(|concept| concept.puzzles.as_ref().is_some_and(|(candidate, _)| matches_theme(candidate)));
    let line = format_line(&Tree::of_line(&position, &moves[1..]));
    let mut keys = vec![("fen", before.fen().into()), ("intro", intro.as_str().into()), ("line", line.into())];
    keys.extend(concept.map(|concept| ("lesson", concept.lesson().into())));
    let id = format!("puzzle-{:08x}", lesson::digest(&puzzle.id));
    let title = text!("authoring-side-to-move", color = position.turn());
    let prose = text!("template-puzzle-prose", color = before.turn(), san = intro);
    Ok(format_step(&id, &title, &prose, "exercise", keys))
}
