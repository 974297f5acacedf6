//! Exports a lesson as a study in PGN, with a chapter for each step.

use std::sync::Arc;

use tabiya_chess::{
    Tree,
    pgn::{Game, Tags, link},
    prelude::*,
};
use tabiya_messages::text;

use super::{
    answer_key::describe_answer_key,
    draft::{Draft, DraftSection},
};
use crate::{
    Diagnostic,
    lesson::{Lesson, Step, Task},
};

pub(super) const HEADER_TAG: &str = "TabiyaHeader";
pub(super) const STEP_TAG: &str = "TabiyaStep";
/// PGN limits a tag's value to 255 characters.
const MAX_TAG_LENGTH: usize = 200;

/// Returns what other programs can show of `step`. PGN has no boards without kings, so such a board becomes a comment.
pub(super) fn create_chapter_tree(step: &Step) -> Tree {
    let (mut tree, comment) = match &step.task {
        _ if step.position.as_chess().is_none() => {
            (Tree::new(Default::default()), text!("export-teaching-board", board = step.position.board().to_string()))
        }
        Task::Line(script) | Task::Show(script) => (script.tree.clone(), script.tree[Tree::ROOT].notes.text.clone()),
        _ => (Tree::new(step.position.clone()), text!("export-answer", answer = describe_answer_key(step))),
    };
    let notes = &mut tree[Tree::ROOT].notes;
    notes.text.clear();
    notes.shapes = step.shapes.clone();
    notes.add(&format!("{} {comment}", step.text.replace("**", "")));
    tree
}

/// PGN cannot express hints, goals or choices, so `source` is compressed into the tags `{prefix}1`, `{prefix}2`...
fn embed_source(tags: &mut Tags, prefix: &str, source: &str) {
    let code = link::pack(source).unwrap_or_default();
    for (number, chunk) in (1..).zip(code.as_bytes().chunks(MAX_TAG_LENGTH)) {
        tags.set(&format!("{prefix}{number}"), String::from_utf8_lossy(chunk));
    }
}

pub(super) fn extract_source(tags: &Tags, prefix: &str) -> Option<String> {
    link::unpack(&(1..).map_while(|number| tags.get(&format!("{prefix}{number}"))).collect::<String>()).ok()
}

pub fn export_pgn(text: &str) -> Result<String, Vec<Diagnostic>> {
    let lesson = Lesson::parse(text)?;
    let draft = Draft::parse(text).map_err(|diagnostic| vec![diagnostic])?;
    let export_step = |(index, step): (usize, &Arc<Step>)| {
        let mut game = Game { tags: Tags::default(), tree: create_chapter_tree(step) };
        game.tags.set("Event", format!("{}: {}", lesson.title, step.title));
        game.tags.set("StudyName", &lesson.title);
        game.tags.set("ChapterName", &step.title);
        game.tags.set("Orientation", step.view);
        if let Task::Line(_) = step.task {
            game.tags.set("ChapterMode", "gamebook");
        }
        if index == 0 {
            embed_source(&mut game.tags, HEADER_TAG, draft.get_source(DraftSection::Header));
        }
        embed_source(&mut game.tags, STEP_TAG, draft.get_source(DraftSection::Step(index)));
        game.to_pgn()
    };
    Ok(lesson.steps.iter().enumerate().map(export_step).collect::<Vec<_>>().join("\n"))
}
