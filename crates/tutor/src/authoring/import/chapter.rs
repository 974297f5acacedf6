//! Converts one game or EPD record to steps.

use std::collections::BTreeSet;

use tabiya_chess::{
    Color, Move, NodeId, Position, Tree, create_excerpt, epd,
    epd_operation::{EpdOperation, parse_operations},
    movetext::{Notes, glyph},
    notation,
    pgn::Game,
    prelude::*,
};
use tabiya_messages::text;
use tabiya_search::mate::MateSearch;
use toml_edit::Value;

use crate::{
    authoring::{formatting::format_line, templates::format_step},
    judge::line,
};

/// Outside a study, a longer main line is shown instead of asked.
const MAX_PUZZLE_PLIES: usize = 20;
/// The glyphs that mark a move as not the solution.
const REJECTION_GLYPHS: [u8; 4] = [glyph::MISTAKE, glyph::BLUNDER, glyph::DUBIOUS, glyph::INTERESTING];

/// Copies the moves below `root` for which `is_included` holds. Duplicate moves merge, and notes keep only their
/// text and shapes.
fn copy_subtree(tree: &Tree, root: NodeId, is_included: impl Fn(NodeId) -> bool) -> Tree {
    let mut copy = Tree::new(tree[root].position.clone());
    let mut stack = vec![(root, Tree::ROOT)];
    while let Some((source, target)) = stack.pop() {
        for child in tree[source].children().iter().copied().filter(|id| is_included(*id)) {
            let node = &tree[child];
            let id = match node.played {
                Some(played) => copy.play(target, played),
                None => copy.append(target, None, node.position.clone()),
            };
            copy[id].notes.add(&format!("{} {}", node.preface.text, node.notes.text));
            copy[id].notes.shapes.extend(node.preface.shapes.iter().chain(&node.notes.shapes));
            copy[id].glyphs.extend(&node.glyphs);
            stack.push((child, id));
        }
    }
    copy
}

/// Marks the learner's moves at `parent`. The main move, a mate as fast, and outside a gamebook a move with `!` are
/// correct; the others are mistakes.
fn mark_learner_moves(tree: &mut Tree, parent: NodeId, is_gamebook: bool) {
    let mate_length = line::find_mate_length(tree, parent).unwrap_or(1);
    for (index, id) in tree[parent].children().to_vec().into_iter().enumerate() {
        let is_mating =
            |played| MateSearch::new(u64::MAX).is_key(&tree[parent].position, played, mate_length) == Ok(true);
        let is_praised =
            !is_gamebook && tree[id].glyphs.iter().any(|number| [glyph::GOOD, glyph::BRILLIANT].contains(number));
        if index == 0 || is_praised || tree[id].played.is_some_and(is_mating) {
            // The learner's later moves in a correct variation are correct too.
            let variation = [id].into_iter().chain(tree.line_after(id).filter(|_| index > 0));
            for learner_move in variation.step_by(2).collect::<Vec<_>>() {
                tree[learner_move].glyphs.retain(|number| !REJECTION_GLYPHS.contains(number));
            }
        } else if !tree[id].glyphs.iter().any(|number| REJECTION_GLYPHS.contains(number)) {
            tree[id].glyphs.retain(|number| *number > glyph::DUBIOUS);
            tree[id].glyphs.insert(0, glyph::MISTAKE);
        }
    }
}

/// Returns the main line from `root`, with the learner's alternatives that the author annotated.
fn extract_exercise(tree: &Tree, root: NodeId, is_gamebook: bool) -> Tree {
    let learner = tree[root].position.turn();
    let main_line: BTreeSet<NodeId> = tree.line_after(root).chain([root]).collect();
    let is_included = |id: NodeId| match tree[id].parent().filter(|_| tree[id].played.is_some()) {
        Some(parent) if main_line.contains(&parent) && !main_line.contains(&id) => {
            let is_annotated =
                !tree[id].notes.text.is_empty() || tree[id].glyphs.iter().any(|number| *number <= glyph::DUBIOUS);
            tree[parent].position.turn() == learner && (is_gamebook || is_annotated)
        }
        parent => parent.is_some_and(|parent| tree[parent].next() == Some(id)),
    };
    let mut exercise = copy_subtree(tree, root, is_included);
    let learner_turns: Vec<NodeId> =
        [Tree::ROOT].into_iter().chain(exercise.line_after(Tree::ROOT)).step_by(2).collect();
    for parent in learner_turns {
        mark_learner_moves(&mut exercise, parent, is_gamebook);
    }
    exercise
}

struct ChapterHeading<'a> {
    start: &'a Position,
    id: &'a str,
    title: &'a str,
}

impl ChapterHeading<'_> {
    /// `default_prose` is used if `notes` has no text. Empty `keys` are omitted.
    fn format_step(&self, block_label: &str, notes: Notes, default_prose: &str, keys: Vec<(&str, String)>) -> String {
        let shapes = Notes { shapes: notes.shapes, ..Notes::default() }.to_string();
        let keys = [("fen", self.start.fen()), ("shapes", shapes)].into_iter().chain(keys);
        let keys = keys.filter(|(_, value)| !value.is_empty()).map(|(key, value)| (key, Value::from(value)));
        let prose = if notes.text.is_empty() { default_prose.to_owned() } else { notes.text.replace('*', "\\*") };
        format_step(self.id, self.title, &prose, block_label, keys.collect())
    }

    /// Every `bm` move is correct, and every other `am` move is a mistake.
    fn convert_record(&self, operations: &[EpdOperation]) -> String {
        let get_operands = |opcode: &str| {
            let operation = operations.iter().find(|operation| operation.opcode == opcode);
            operation.map_or("", EpdOperation::get_unquoted_operands)
        };
        let parse_moves = |opcode: &str| -> Vec<Move> {
            let words = get_operands(opcode).split([' ', ',']);
            words.filter_map(|word| notation::read(self.start, word.trim_end_matches(['!', '?'])).ok()).collect()
        };
        let best_moves = parse_moves("bm");
        let mut tree = Tree::new(self.start.clone());
        for candidate in best_moves.iter().chain(&parse_moves("am")) {
            let id = tree.play(Tree::ROOT, *candidate);
            tree[id].glyphs.extend((!best_moves.contains(candidate)).then_some(glyph::MISTAKE));
        }
        let color = self.start.turn();
        let (block_label, prose, task) = match (get_operands("dm"), get_operands("am")) {
            _ if !best_moves.is_empty() => {
                ("exercise", text!("template-find-best-move", color), Some(("line", format_line(&tree))))
            }
            (count @ ("1" | "2" | "3"), _) => {
                ("exercise", text!("template-find-mate", color, count), Some(("goal", format!("mate in {count}"))))
            }
            (_, "") => ("show", text!("template-show-record", color), None),
            (_, moves) => {
                ("show", text!("template-avoid-moves", color, moves = create_excerpt(moves).to_string()), None)
            }
        };
        // Some suites keep a table of scores in the comment.
        let comment = Some(get_operands("c0")).filter(|comment| !comment.contains('=')).unwrap_or_default();
        let keys = task.into_iter().chain([("success", comment.to_owned())]).collect();
        self.format_step(block_label, Notes::default(), &prose, keys)
    }
}

/// Returns the source of the steps for `game`: an exercise if it is a gamebook or a puzzle, otherwise a walk-through.
pub(super) fn convert_chapter(game: &Game, id: &str, title: &str) -> String {
    let Game { tree, tags } = game;
    let start = tree.start();
    let heading = ChapterHeading { start, id, title };
    if let Some(operations) = tags.get(epd::TAG) {
        return heading.convert_record(&parse_operations(operations));
    }
    let last_node = tree.end_of(Tree::ROOT);
    let winner = tree[last_node].position.is_checkmate().then(|| !tree[last_node].position.turn());
    let orientation: Option<Color> = tags.get("Orientation").and_then(|color| color.to_lowercase().parse().ok());
    let learner = orientation.or(winner).unwrap_or(start.turn());
    let is_gamebook = tags.get("ChapterMode") == Some("gamebook");
    let is_puzzle = tags.get("StudyName").is_none()
        && *start != Position::default()
        && tree.line_after(Tree::ROOT).count() <= MAX_PUZZLE_PLIES;
    let is_playable = winner != Some(!learner) && tree.line_after(Tree::ROOT).all(|id| tree[id].played.is_some());
    let exercise_root = if learner == start.turn() { Some(Tree::ROOT) } else { tree[Tree::ROOT].next() };
    let exercise_root =
        exercise_root.filter(|root| (is_gamebook || is_puzzle) && is_playable && tree[*root].next().is_some());

    let full_tree = copy_subtree(tree, Tree::ROOT, |_| true);
    let mut notes = tree[Tree::ROOT].notes.clone();
    let view = if learner.is_black() && (orientation.is_some() || exercise_root.is_some()) { "black" } else { "" };
    let show_keys = vec![("view", view.to_owned()), ("line", format_line(&full_tree))];
    let Some(root) = exercise_root else {
        let prose =
            if last_node == Tree::ROOT { text!("template-show-position") } else { text!("template-show-moves") };
        return heading.format_step("show", notes, &prose, show_keys);
    };
    let exercise = extract_exercise(tree, root, is_gamebook);
    let mut intro = String::new();
    if root != Tree::ROOT {
        notes.add(&format!("{} {}", tree[root].preface.text, tree[root].notes.text));
        notes.shapes.extend(&tree[root].notes.shapes);
        intro = tree.san(root);
    }
    let prose = text!("template-find-best-move", color = learner);
    let mut steps =
        heading.format_step("exercise", notes, &prose, vec![("intro", intro), ("line", format_line(&exercise))]);
    // A second step shows the variations that the exercise omits.
    if full_tree.walk().count() > exercise.walk().count() + usize::from(root != Tree::ROOT) {
        let heading =
            ChapterHeading { start, id: &format!("{id}-lines"), title: &text!("template-variations-title", title) };
        steps += &heading.format_step("show", Notes::default(), &text!("template-show-variations"), show_keys);
    }
    steps
}
