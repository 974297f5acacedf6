use shakmaty::{Move, Square};

/// Returns the square that the moving piece occupies afterwards. For castling this is the king's new square,
/// whereas [`Move::to`] returns the rook's square.
pub fn get_destination(chess_move: Move) -> Square {
    match (chess_move.castling_side(), chess_move.from()) {
        (Some(side), Some(king)) => Square::from_coords(side.king_to_file(), king.rank()),
        _ => chess_move.to(),
    }
}
