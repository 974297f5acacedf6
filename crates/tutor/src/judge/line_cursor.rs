//! The learner's position in an author's move tree, with transpositions.

use tabiya_chess::{Move, NodeId, Position, Tree};

use super::{
    script_tree::{get_marked_verdict, is_learner_move, list_reachable_nodes},
    verdict::Verdict,
};

#[derive(Clone, Debug)]
pub struct LineCursor {
    pub(super) node: NodeId,
    /// No transposition leads back to one of these nodes, so every step terminates.
    visited_nodes: Vec<NodeId>,
    /// A stack of the alternative defences, which are asked when the current line ends.
    pub(super) pending_defences: Vec<NodeId>,
}

impl Default for LineCursor {
    fn default() -> LineCursor {
        LineCursor { node: Tree::ROOT, visited_nodes: vec![Tree::ROOT], pending_defences: Vec::new() }
    }
}

impl LineCursor {
    /// Moves to node `id` or, if its line ends there, to a transposition that continues.
    pub(super) fn enter_node(&mut self, tree: &Tree, id: NodeId) {
        self.visited_nodes.push(id);
        self.node = if tree[id].next().is_some() { id } else { self.find_continuation(tree, id).unwrap_or(id) };
        self.visited_nodes.push(self.node);
    }

    fn find_continuation(&self, tree: &Tree, id: NodeId) -> Option<NodeId> {
        list_reachable_nodes(tree).into_iter().find(|other| {
            tree[*other].next().is_some()
                && get_marked_verdict(tree, *other) == Verdict::Solves
                && tree[*other].position == tree[id].position
                && !self.visited_nodes.contains(other)
        })
    }

    /// Returns the node for `m`, or else one that reaches `after` by another move order.
    pub(super) fn find_node(&self, tree: &Tree, m: Move, after: &Position) -> Option<NodeId> {
        let current_position = &tree[self.node].position;
        // A marked move applies only in the position that the author played it in.
        let is_transposition = |id: &NodeId| {
            is_learner_move(tree, *id)
                && tree[*id].position == *after
                && !self.visited_nodes.contains(id)
                && (get_marked_verdict(tree, *id) == Verdict::Solves || tree.before(*id) == current_position)
        };
        tree.child(self.node, m).or_else(|| list_reachable_nodes(tree).into_iter().find(is_transposition))
    }
}
