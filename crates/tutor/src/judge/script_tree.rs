//! The meaning of the nodes in an author's move tree.

use tabiya_chess::{NodeId, Tree, movetext::glyph, prelude::*};

use super::verdict::Verdict;

/// Returns whether the learner plays the move that leads to node `id`.
pub fn is_learner_move(tree: &Tree, id: NodeId) -> bool {
    id != Tree::ROOT && tree.before(id).turn() == tree.start().turn()
}

/// Returns the verdict that the glyphs of node `id` give. An opponent's move is always `Solves`.
pub fn get_marked_verdict(tree: &Tree, id: NodeId) -> Verdict {
    let has_glyph =
        |glyphs: &[u8]| is_learner_move(tree, id) && tree[id].glyphs.iter().any(|glyph| glyphs.contains(glyph));
    if has_glyph(&[glyph::MISTAKE, glyph::BLUNDER, glyph::DUBIOUS]) {
        Verdict::Wrong
    } else if has_glyph(&[glyph::INTERESTING]) {
        Verdict::Good
    } else {
        Verdict::Solves
    }
}

/// Lists the nodes that right moves lead to, and the marked moves that branch from them, breadth first.
pub fn list_reachable_nodes(tree: &Tree) -> Vec<NodeId> {
    let mut nodes = vec![Tree::ROOT];
    let mut index = 0;
    while let Some(id) = nodes.get(index).copied() {
        if get_marked_verdict(tree, id) == Verdict::Solves {
            nodes.extend(tree[id].children());
        }
        index += 1;
    }
    nodes
}
