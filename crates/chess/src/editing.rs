//! The rules of the position editor.

use shakmaty::{Bitboard, Board, CastlingSide, Color, Piece, Setup, Square};

pub const CHESS960_POSITION_COUNT: u32 = 960;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetupEdit {
    /// Replaces any piece on `to`. Does nothing if `from` is empty.
    MovePiece {
        from: Square,
        to: Square,
    },
    /// Adds `piece`, or removes it if `square` holds it already.
    TogglePiece {
        square: Square,
        piece: Piece,
    },
    RemovePiece {
        square: Square,
    },
    SetTurn {
        turn: Color,
    },
    /// Does nothing if [`find_castling_rook`] returns `None`.
    ToggleCastlingRight {
        color: Color,
        side: CastlingSide,
    },
}

/// Returns the outermost rook on `side` of the king, if both are on the back rank of `color`.
pub fn find_castling_rook(board: &Board, color: Color, side: CastlingSide) -> Option<Square> {
    let king = board.king_of(color).filter(|king| king.rank() == color.backrank())?;
    let mut rooks = (board.by_piece(color.rook()) & color.backrank()).into_iter();
    if side.is_king_side() { rooks.rfind(|rook| *rook > king) } else { rooks.find(|rook| *rook < king) }
}

pub fn has_castling_right(setup: &Setup, color: Color, side: CastlingSide) -> bool {
    find_castling_rook(&setup.board, color, side).is_some_and(|rook| setup.castling_rights.contains(rook))
}

/// Returns the starting position with Scharnagl number `random_value` modulo 960.
pub fn create_chess960_setup(random_value: u64) -> Setup {
    let board = Board::chess960((random_value % u64::from(CHESS960_POSITION_COUNT)) as u32);
    Setup { castling_rights: board.rooks(), board, ..Setup::initial() }
}

/// A change to the pieces or the turn also clears the en passant square, and the castling rights of each king and
/// rook that it displaces.
pub fn apply_edit(setup: &mut Setup, edit: SetupEdit) {
    let previous_kings = setup.board.kings();
    match edit {
        SetupEdit::MovePiece { from, to } => {
            if let Some(piece) = setup.board.remove_piece_at(from) {
                setup.board.set_piece_at(to, piece);
            }
        }
        SetupEdit::TogglePiece { square, piece } if setup.board.piece_at(square) != Some(piece) => {
            setup.board.set_piece_at(square, piece);
        }
        SetupEdit::TogglePiece { square, .. } | SetupEdit::RemovePiece { square } => {
            setup.board.discard_piece_at(square);
        }
        SetupEdit::SetTurn { turn } => setup.turn = turn,
        SetupEdit::ToggleCastlingRight { color, side } => {
            if let Some(rook) = find_castling_rook(&setup.board, color, side) {
                setup.castling_rights.toggle(rook);
            }
            return;
        }
    }
    let displaced_kings = previous_kings & !setup.board.kings();
    let vacated_ranks: Bitboard = displaced_kings.into_iter().flat_map(|king| Bitboard::from(king.rank())).collect();
    setup.castling_rights &= setup.board.rooks() & !vacated_ranks;
    setup.ep_square = None;
}
