use shakmaty::Position as _;

use super::notes::Notes;
use crate::{NodeId, Position, Tree};

/// One piece of a tree in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// `numbered` is true where the move needs its number in front.
    Move {
        id: NodeId,
        numbered: bool,
    },
    Open,
    Close,
}

/// "12." before White's move, "12..." before Black's.
pub fn move_number(position: &Position) -> String {
    format!("{}{}", position.fullmoves(), position.turn().fold_wb(".", "..."))
}

/// The tree in the order of PGN: each move, its alternatives in brackets, then what follows it.
pub fn items(tree: &Tree) -> Vec<Item> {
    enum Job {
        Emit(Item),
        Move(NodeId),
        After(NodeId),
    }
    let mut items = Vec::new();
    let mut jobs = vec![Job::After(Tree::ROOT)];
    while let Some(job) = jobs.pop() {
        match job {
            Job::Emit(item) => items.push(item),
            Job::Move(id) => {
                let runs_on = matches!(items.last(), Some(Item::Move { id, .. }) if tree[*id].notes.is_empty());
                let numbered = tree.before(id).turn().is_white() || !runs_on || !tree[id].preface.is_empty();
                items.push(Item::Move { id, numbered });
            }
            Job::After(id) => {
                let Some((main, others)) = tree[id].children().split_first() else { continue };
                jobs.push(Job::After(*main));
                for other in others.iter().rev() {
                    jobs.extend([Job::Emit(Item::Close), Job::After(*other), Job::Move(*other), Job::Emit(Item::Open)]);
                }
                jobs.push(Job::Move(*main));
            }
        }
    }
    items
}

/// The movetext on one line, without a result.
pub fn write(tree: &Tree) -> String {
    fn add(text: &mut String, word: &str) {
        if !text.is_empty() && !text.ends_with('(') {
            text.push(' ');
        }
        text.push_str(word);
    }
    fn annotate(text: &mut String, glyphs: &[u8], notes: &Notes) {
        glyphs.iter().for_each(|glyph| add(text, &format!("${glyph}")));
        if !notes.is_empty() {
            add(text, &format!("{{ {notes} }}"));
        }
    }
    let mut text = String::new();
    annotate(&mut text, &tree[Tree::ROOT].glyphs, &tree[Tree::ROOT].notes);
    for item in items(tree) {
        match item {
            Item::Open => add(&mut text, "("),
            Item::Close => text.push(')'),
            Item::Move { id, numbered } => {
                annotate(&mut text, &[], &tree[id].preface);
                if numbered {
                    add(&mut text, &move_number(tree.before(id)));
                }
                add(&mut text, &tree.san(id));
                annotate(&mut text, &tree[id].glyphs, &tree[id].notes);
            }
        }
    }
    text
}
