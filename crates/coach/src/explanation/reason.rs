//! The result of explaining a move: typed, and in the serializable form that reviews store and the CLI prints.

use serde::{Deserialize, Serialize};
use tabiya_chess::{Move, NodeId, Position, Tree, notation, shapes::Shape};

use super::cause::ExplanationCause;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ExplanationKind {
    /// The line starts after the played move.
    Allows,
    /// The line replaces the played move.
    Misses,
}

#[derive(Clone, Debug)]
pub struct Reason<'a> {
    pub kind: ExplanationKind,
    /// The name of a pattern, or "stalemate", or "false-protection".
    pub motif: Option<&'a str>,
    pub cause: ExplanationCause,
    pub line: Vec<Move>,
    /// The net material lost or missed, in pawns, from before the move to the end of `line`.
    pub material: Option<i32>,
    /// The number of moves to mate.
    pub mate: Option<u32>,
    /// The number of plies of `line` after which the motif is drawn, and its shapes.
    pub shapes: (usize, Vec<Shape>),
}

/// A [`Reason`] with its cause rendered and its moves in UCI. The field names are part of the CLI's JSON output.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Explanation {
    pub kind: ExplanationKind,
    pub motif: Option<String>,
    pub text: String,
    pub line: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub material: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mate: Option<u32>,
    /// As [`Reason::shapes`], in the notation of PGN comments, such as `Re2e4`.
    pub shapes: (usize, Vec<String>),
}

impl Explanation {
    pub fn from_reason(position: &Position, reason: &Reason<'_>) -> Explanation {
        let (shape_ply, shapes) = &reason.shapes;
        Explanation {
            kind: reason.kind,
            motif: reason.motif.map(str::to_owned),
            text: reason.cause.to_string(),
            line: reason.line.iter().map(|m| position.uci(*m)).collect(),
            material: reason.material,
            mate: reason.mate,
            shapes: (*shape_ply, shapes.iter().map(Shape::to_string).collect()),
        }
    }

    /// Returns whether it names a motif or claims material.
    pub fn is_concrete(&self) -> bool {
        self.motif.is_some() || self.material.is_some()
    }

    /// Returns the line as a tree, and the node that has the shapes. `played` precedes an `Allows` line.
    pub fn build_tree(&self, position: &Position, played: Option<Move>) -> (Tree, NodeId) {
        let prefix = played.filter(|_| self.kind == ExplanationKind::Allows);
        let start = prefix.map_or_else(|| position.clone(), |m| position.after(m));
        let (_, line) = notation::replay(&start, &self.line).unwrap_or_default();
        let mut tree = Tree::of_line(position, &[prefix.as_slice(), &line].concat());
        let (shape_ply, shapes) = &self.shapes;
        let node = tree.walk().skip(prefix.iter().len()).take(shape_ply + 1).last().unwrap_or(Tree::ROOT);
        tree[node].notes.shapes = shapes.iter().filter_map(|shape| Shape::read(shape)).collect();
        (tree, node)
    }
}
