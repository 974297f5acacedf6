//! Looks up the names of openings.

use std::collections::BTreeMap;

use tabiya_chess::{NodeId, Tree};

/// The length of the longest named opening.
const MAX_OPENING_PLIES: usize = 40;

/// Maps a FEN without its move counters to an ECO code and a name.
#[derive(Debug, Default)]
pub struct OpeningNames(BTreeMap<String, String>);

impl OpeningNames {
    /// Parses lines of a position, a tab and a name. Other lines are ignored.
    pub fn parse_table(text: &str) -> OpeningNames {
        let rows = text.lines().filter_map(|line| line.split_once('\t'));
        OpeningNames(rows.map(|(position, name)| (position.to_owned(), name.to_owned())).collect())
    }

    /// Returns the name of the last named position on the path to `node`, such as "B50 Sicilian Defense: Modern".
    pub fn find_name(&self, tree: &Tree, node: NodeId) -> Option<&str> {
        let ancestors: Vec<_> = tree.ancestry(node).collect();
        ancestors[ancestors.len().saturating_sub(MAX_OPENING_PLIES)..].iter().find_map(|id| {
            let fen = tree[*id].position.fen();
            self.0.get(fen.rsplitn(3, ' ').last()?).map(String::as_str)
        })
    }

    /// Returns the main line's opening without its code and variation, such as "Sicilian Defense".
    pub fn find_family(&self, tree: &Tree) -> Option<&str> {
        let (_code, name) = self.find_name(tree, tree.end_of(Tree::ROOT))?.split_once(' ')?;
        name.split([':', ',']).next()
    }
}
