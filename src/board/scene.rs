//! What the board renders.

use tabiya_chess::{Bitboard, Color, Move, NodeId, Position, Square, Tree, shapes::Shape};

/// The input that the board accepts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum BoardMode {
    /// Read-only.
    #[default]
    ReadOnly,
    /// Legal moves of the side to move.
    Move,
    /// Premoves of this side, while the other side is to move.
    Premove(Color),
    /// Any piece can be moved to any square, or off the board.
    Arrange,
    /// A click on a square is reported, and no piece moves.
    Pick,
}

#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub position: Position,
    /// The position before the last move, and that move.
    pub last: Option<(Position, Move)>,
    pub mode: BoardMode,
    pub shapes: Vec<Shape>,
    pub stars: Bitboard,
    pub ticks: Bitboard,
    pub cross: Option<Square>,
    pub premove: Bitboard,
    pub attacked: Bitboard,
    /// If `true`, drawn shapes are reported as `BoardInput::Draw`, and the board does not store them.
    pub keeps_shapes: bool,
    pub hide_coordinates: bool,
    /// A change of this key resets the board, with no transition from the previous position.
    pub setting: usize,
}

impl Scene {
    /// Creates a read-only scene with the position, last move and shapes of the node `id`.
    pub fn from_node(tree: &Tree, id: NodeId) -> Scene {
        let last = tree[id].played.map(|played| (tree.before(id).clone(), played));
        Scene { position: tree[id].position.clone(), last, shapes: tree[id].notes.shapes.clone(), ..Scene::default() }
    }
}
