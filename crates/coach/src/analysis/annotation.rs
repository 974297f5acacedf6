//! Edits to a game's annotations.

use tabiya_chess::{Node, NodeId, Tree, movetext::glyph};

/// Sets the glyph `assessment` in place of any other move assessment, or removes it if `node` has it.
pub fn toggle_move_assessment(node: &mut Node, assessment: u8) {
    let was_set = node.glyphs.contains(&assessment);
    node.glyphs.retain(|other| !(glyph::GOOD..=glyph::DUBIOUS).contains(other));
    if !was_set {
        node.glyphs.insert(0, assessment);
    }
}

pub fn is_main_line(tree: &Tree, node: NodeId) -> bool {
    tree.path(node).iter().all(|child_index| *child_index == 0)
}
