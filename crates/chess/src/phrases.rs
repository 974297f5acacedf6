//! Localized descriptions of pieces, moves and positions.

use shakmaty::{Bitboard, Color, Move, Piece, Position as _, Role, Square};
use tabiya_messages::{Localize, Message, message};

use crate::Position;

/// "bishop on b4"
#[derive(Clone, Copy, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "piece-on-square")]
pub struct PieceOnSquare {
    pub role: Role,
    pub square: Square,
}

impl PieceOnSquare {
    /// Returns the piece on the first occupied square of `squares`, which may be a single [`Square`].
    pub fn find(position: &Position, squares: impl Into<Bitboard>) -> Option<PieceOnSquare> {
        let square = (squares.into() & position.board().occupied()).first()?;
        Some(PieceOnSquare { role: position.board().role_at(square)?, square })
    }
}

/// A move without notation: "bishop to f1", "rook takes knight on d4".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "plain-move")]
pub enum PlainMove {
    Castling,
    EnPassant { to: Square },
    Capture { role: Role, captured: Role, to: Square, promotion: Option<Role> },
    Quiet { role: Role, to: Square, promotion: Option<Role> },
}

impl From<Move> for PlainMove {
    fn from(chess_move: Move) -> PlainMove {
        match chess_move {
            Move::Castle { .. } => PlainMove::Castling,
            Move::EnPassant { to, .. } => PlainMove::EnPassant { to },
            Move::Normal { role, capture: Some(captured), to, promotion, .. } => {
                PlainMove::Capture { role, captured, to, promotion }
            }
            _ => PlainMove::Quiet { role: chess_move.role(), to: chess_move.to(), promotion: chess_move.promotion() },
        }
    }
}

/// "White"
pub fn describe_color(color: Color) -> Message {
    message!("side-name", color)
}

/// "knight"
pub fn describe_role(role: Role) -> Message {
    message!("role-name", role)
}

/// "white knight"
pub fn describe_piece(piece: Piece) -> Message {
    message!("piece-name", color = piece.color, role = piece.role)
}

/// "bishop on b4", or "piece on b4" if `square` is empty.
pub fn describe_occupant(position: &Position, square: Square) -> Message {
    match PieceOnSquare::find(position, square) {
        Some(piece) => piece.to_message(),
        None => message!("unknown-piece-on-square", square),
    }
}

/// "White knight from g1 to f3, check."
pub fn describe_spoken_move(position: &Position, chess_move: Move) -> Message {
    let color = position.turn();
    let next_position = position.after(chess_move);
    let check = if next_position.is_checkmate() {
        "checkmate"
    } else if next_position.is_check() {
        "check"
    } else {
        "none"
    };
    let from = chess_move.from();
    match PlainMove::from(chess_move) {
        PlainMove::Castling => {
            let is_king_side = chess_move.castling_side().is_some_and(|side| side.is_king_side());
            message!("spoken-move-castling", color, is_king_side, check)
        }
        PlainMove::EnPassant { to } => message!("spoken-move-en-passant", color, from, to, check),
        PlainMove::Capture { role, captured, to, promotion } => {
            message!("spoken-move-capture", color, role, from, captured, to, promotion, check)
        }
        PlainMove::Quiet { role, to, promotion } => {
            message!("spoken-move-quiet", color, role, from, to, promotion, check)
        }
    }
}

/// "White: king on e1, pawn on e2. Black: king on e8. White to move."
pub fn describe_spoken_position(position: &Position) -> Message {
    let list_pieces = |color: Color| {
        let squares = Role::ALL.into_iter().rev().flat_map(|role| position.board().by_piece(role.of(color)));
        squares
            .map(|square| describe_occupant(position, square))
            .reduce(|head, item| message!("list-middle", head, item))
            .unwrap_or_else(|| message!("spoken-position-no-pieces"))
    };
    message!(
        "spoken-position",
        white_pieces = list_pieces(Color::White),
        black_pieces = list_pieces(Color::Black),
        color = position.turn(),
    )
}
