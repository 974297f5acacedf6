//! Navigation in a game tree.

use tabiya_chess::{NodeId, Tree};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TreeStep {
    Start,
    Back,
    Forward,
    /// To the end of the current variation.
    End,
    PreviousVariation,
    NextVariation,
    To(NodeId),
}

impl TreeStep {
    /// Returns `None` if the step is not possible from `node`.
    pub fn find_target(self, tree: &Tree, node: NodeId) -> Option<NodeId> {
        let find_sibling = |offset: isize| {
            let siblings = tree[tree[node].parent()?].children();
            siblings.get(siblings.iter().position(|id| *id == node)?.checked_add_signed(offset)?).copied()
        };
        match self {
            TreeStep::Start => Some(Tree::ROOT),
            TreeStep::Back => tree[node].parent(),
            TreeStep::Forward => tree[node].next(),
            TreeStep::End => Some(tree.end_of(node)),
            TreeStep::PreviousVariation => find_sibling(-1),
            TreeStep::NextVariation => find_sibling(1),
            TreeStep::To(target) => Some(target),
        }
    }
}

/// A tree and its current node.
#[derive(Clone, Debug)]
pub struct TreeCursor {
    pub tree: Tree,
    pub node: NodeId,
}

impl TreeCursor {
    /// Does nothing if `step` is not possible.
    pub fn apply_step(&mut self, step: TreeStep) {
        self.node = step.find_target(&self.tree, self.node).unwrap_or(self.node);
    }
}
