//! Moves that are played for the learner to watch.

use tabiya_chess::{Move, NodeId, Position, Tree, shapes::Shape};

use super::feedback::FeedbackMessage;

#[derive(Clone, Debug)]
pub struct PlaybackMove {
    pub before: Position,
    /// `None` for a pass, or for a return to an earlier position.
    pub played: Option<Move>,
    pub after: Position,
    pub feedback: Vec<FeedbackMessage>,
    pub shapes: Vec<Shape>,
}

impl PlaybackMove {
    pub(crate) fn new(before: &Position, m: Move) -> PlaybackMove {
        PlaybackMove {
            before: before.clone(),
            played: Some(m),
            after: before.after(m),
            feedback: Vec::new(),
            shapes: Vec::new(),
        }
    }

    /// The move that leads to node `id`, with the author's comments and shapes.
    pub(crate) fn from_node(tree: &Tree, id: NodeId) -> PlaybackMove {
        let node = &tree[id];
        let comments = [&node.preface.text, &node.notes.text];
        PlaybackMove {
            before: tree.before(id).clone(),
            played: node.played,
            after: node.position.clone(),
            feedback: comments.into_iter().filter_map(|text| FeedbackMessage::from_authored_text(text)).collect(),
            shapes: node.notes.shapes.clone(),
        }
    }
}
