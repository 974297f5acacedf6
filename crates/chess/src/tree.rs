use std::ops::{Index, IndexMut};

use shakmaty::Move;

use crate::{Position, Status, movetext::notes::Notes};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(usize);

/// A position in a game, with the move that led to it and what was said about that move.
#[derive(Clone, Debug)]
pub struct Node {
    pub position: Position,
    /// `None` at the root and for a null move.
    pub played: Option<Move>,
    /// A comment before the move, as at the start of a variation.
    pub preface: Notes,
    pub notes: Notes,
    /// Numeric annotation glyphs: 1 is `!`, 2 is `?`.
    pub glyphs: Vec<u8>,
    /// The byte offset of the move in the text it was read from.
    pub offset: usize,
    parent: Option<NodeId>,
    children: Vec<NodeId>,
}

impl Node {
    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// The main continuation, then the variations.
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }

    pub fn next(&self) -> Option<NodeId> {
        self.children.first().copied()
    }
}

/// A game's moves with their variations. Nodes live in one list, so no depth can overflow the stack.
#[derive(Clone, Debug)]
pub struct Tree {
    nodes: Vec<Node>,
}

impl Tree {
    pub const ROOT: NodeId = NodeId(0);

    pub fn new(start: Position) -> Tree {
        let mut tree = Tree { nodes: Vec::new() };
        tree.push(None, None, start);
        tree
    }

    /// A tree with one line of legal moves.
    pub fn of_line(start: &Position, moves: &[Move]) -> Tree {
        let mut tree = Tree::new(start.clone());
        moves.iter().fold(Tree::ROOT, |at, m| tree.play(at, *m));
        tree
    }

    pub fn start(&self) -> &Position {
        &self[Tree::ROOT].position
    }

    fn push(&mut self, parent: Option<NodeId>, played: Option<Move>, position: Position) -> NodeId {
        let (preface, notes) = Default::default();
        self.nodes.push(Node { position, played, preface, notes, glyphs: vec![], offset: 0, parent, children: vec![] });
        NodeId(self.nodes.len() - 1)
    }

    /// Adds a continuation, even if the same move is there already.
    pub fn append(&mut self, parent: NodeId, played: Option<Move>, position: Position) -> NodeId {
        let id = self.push(Some(parent), played, position);
        self[parent].children.push(id);
        id
    }

    /// Follows a legal move from a node, adding it if it is new.
    pub fn play(&mut self, parent: NodeId, m: Move) -> NodeId {
        self.child(parent, m).unwrap_or_else(|| self.append(parent, Some(m), self[parent].position.after(m)))
    }

    pub fn child(&self, parent: NodeId, m: Move) -> Option<NodeId> {
        self[parent].children.iter().copied().find(|child| self[*child].played == Some(m))
    }

    /// Cuts off a move and all that follows it.
    pub fn remove(&mut self, id: NodeId) {
        if let Some(parent) = self[id].parent {
            self[parent].children.retain(|child| *child != id);
        }
    }

    /// Makes the line through a node the main line.
    pub fn promote(&mut self, id: NodeId) {
        for id in self.ancestry(id).collect::<Vec<_>>() {
            self.lead_with(id);
        }
    }

    /// Puts a move before the others in its position.
    pub fn lead_with(&mut self, id: NodeId) {
        if let Some(parent) = self[id].parent {
            self[parent].children.retain(|child| *child != id);
            self[parent].children.insert(0, id);
        }
    }

    /// The node, its parent, and so on up to the root.
    pub fn ancestry(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |id| self[*id].parent)
    }

    /// The main continuation after a node.
    pub fn line_after(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self[id].next(), |id| self[*id].next())
    }

    /// The last node of the main continuation.
    pub fn end_of(&self, id: NodeId) -> NodeId {
        self.line_after(id).last().unwrap_or(id)
    }

    /// Every node from the root down, main lines first.
    pub fn walk(&self) -> impl Iterator<Item = NodeId> {
        let mut pending = vec![Tree::ROOT];
        std::iter::from_fn(move || {
            let id = pending.pop()?;
            pending.extend(self[id].children.iter().rev());
            Some(id)
        })
    }

    /// The position that a node's move was played in.
    pub fn before(&self, id: NodeId) -> &Position {
        &self[self[id].parent.unwrap_or(id)].position
    }

    pub fn san(&self, id: NodeId) -> String {
        self[id].played.map_or_else(|| "--".to_owned(), |m| self.before(id).san(m))
    }

    /// The start and the moves that lead to a node, as an engine needs them. A null move starts the history afresh.
    pub fn history(&self, id: NodeId) -> (&Position, Vec<Move>) {
        let mut moves: Vec<Move> = self.ancestry(id).map_while(|id| self[id].played).collect();
        moves.reverse();
        (&self[self.ancestry(id).nth(moves.len()).unwrap_or(Tree::ROOT)].position, moves)
    }

    pub fn status(&self, id: NodeId) -> Status {
        Status::of(&self[id].position, self.ancestry(id).skip(1).map(|id| &self[id].position))
    }

    /// Which child to take at each move from the root: a name for a node that outlives writing and reading.
    pub fn path(&self, id: NodeId) -> Vec<usize> {
        let place = |id: NodeId| self[self[id].parent?].children.iter().position(|child| *child == id);
        let mut path: Vec<usize> = self.ancestry(id).filter_map(place).collect();
        path.reverse();
        path
    }

    /// The node at a path, or as far along it as the tree goes.
    pub fn follow(&self, path: &[usize]) -> NodeId {
        let step = |id: NodeId, place: &usize| self[id].children.get(*place).copied().ok_or(id);
        path.iter().try_fold(Tree::ROOT, step).unwrap_or_else(|reached| reached)
    }
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }
}

impl IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0]
    }
}
