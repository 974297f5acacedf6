use tabiya_chess::{Move, Square, illegal::IllegalMove, shapes::Shape};

/// What the board reports to its owner.
#[derive(Clone, Debug)]
pub enum BoardInput {
    /// A gesture begins. The owner may change the scene before the board interprets the gesture.
    Touch,
    Move(Move),
    Illegal(IllegalMove),
    Pick(Square),
    /// The origin and destination of a premove or of a rearranged piece. The destination is `None` if the piece was
    /// dropped off the board, or out of a premove's reach.
    Shift(Square, Option<Square>),
    Draw(Shape),
}
