//! The reason why a move is illegal.

use shakmaty::{Bitboard, CastlingSide, Color, File, Move, Piece, Position as _, Rank, Role, Square, attacks};
use tabiya_messages::Localize;

use crate::{
    Position, get_destination,
    phrases::PieceOnSquare,
    sandbox::{find_checkers_after, find_reachable_squares},
    shapes::{Brush, Shape},
};

/// Renders as a lower-case clause. `notation::MoveRejection` is the whole sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "illegal")]
pub enum IllegalMove {
    EmptySquare {
        square: Square,
    },
    NoMatchingPiece {
        color: Color,
        role: Role,
    },
    /// `color` is the side to move.
    WrongTurn {
        color: Color,
    },
    CapturesOwnPiece {
        piece: PieceOnSquare,
    },
    SameSquare {
        piece: PieceOnSquare,
    },
    WrongMovement {
        role: Role,
    },
    Blocked {
        blocker: PieceOnSquare,
    },
    PawnBlocked {
        blocker: PieceOnSquare,
    },
    PawnDiagonalWithoutCapture,
    PawnDoubleStep,
    EnPassantExpired,
    CapturesKing,
    InvalidPromotion,
    /// Here and below, `king` is the square of the mover's king after the move.
    StillInCheck {
        attacker: PieceOnSquare,
        king: Square,
    },
    Pinned {
        attacker: PieceOnSquare,
        king: Square,
        role: Role,
    },
    AdjacentKings {
        enemy_king: Square,
        king: Square,
    },
    IntoCheck {
        attacker: PieceOnSquare,
        king: Square,
    },
    NoCastlingRight,
    CastlingBlocked {
        blocker: PieceOnSquare,
    },
    CastlingOutOfCheck {
        attacker: PieceOnSquare,
    },
    CastlingThroughCheck {
        attacker: PieceOnSquare,
        square: Square,
    },
}

impl IllegalMove {
    /// Returns an arrow for the attack or a circle on the piece that prevents the move, if there is one.
    pub fn get_shapes(self) -> Vec<Shape> {
        match self {
            IllegalMove::StillInCheck { attacker, king: square }
            | IllegalMove::Pinned { attacker, king: square, .. }
            | IllegalMove::IntoCheck { attacker, king: square }
            | IllegalMove::CastlingThroughCheck { attacker, square } => {
                vec![Shape::arrow(Brush::Red, attacker.square, square)]
            }
            IllegalMove::AdjacentKings { enemy_king, king } => vec![Shape::arrow(Brush::Red, enemy_king, king)],
            IllegalMove::Blocked { blocker: piece }
            | IllegalMove::PawnBlocked { blocker: piece }
            | IllegalMove::CastlingBlocked { blocker: piece }
            | IllegalMove::CastlingOutOfCheck { attacker: piece } => vec![Shape::circle(Brush::Red, piece.square)],
            _ => Vec::new(),
        }
    }

    /// Ranks the interpretations of a typed move, from 0 (no such piece) to 3 (pseudo-legal).
    pub(crate) fn get_plausibility(self) -> u8 {
        match self {
            IllegalMove::NoMatchingPiece { .. } => 0,
            IllegalMove::WrongMovement { .. } | IllegalMove::PawnDiagonalWithoutCapture => 1,
            IllegalMove::StillInCheck { .. }
            | IllegalMove::Pinned { .. }
            | IllegalMove::AdjacentKings { .. }
            | IllegalMove::IntoCheck { .. } => 3,
            _ => 2,
        }
    }
}

/// Explains why moving `from` to `to` is illegal. The result is meaningless if that move is legal.
pub fn explain_illegal_move(position: &Position, from: Square, to: Square) -> IllegalMove {
    let board = position.board();
    let turn = position.turn();
    let Some(piece) = board.piece_at(from) else { return IllegalMove::EmptySquare { square: from } };
    if piece.color != turn {
        return IllegalMove::WrongTurn { color: turn };
    }
    if from == to {
        return IllegalMove::SameSquare { piece: PieceOnSquare { role: piece.role, square: from } };
    }
    if piece.role == Role::King && from.rank() == turn.backrank() && to.rank() == from.rank() {
        let is_two_steps = from.file() == File::E && from.distance(to) == 2;
        if is_two_steps || (board.piece_at(to) == Some(turn.rook()) && from.distance(to) > 2) {
            return explain_illegal_castling(position, CastlingSide::from_king_side(to > from));
        }
    }
    let is_en_passant = piece.role == Role::Pawn
        && position.maybe_ep_square() == Some(to)
        && attacks::pawn_attacks(turn, from).contains(to);
    if !is_en_passant && !find_reachable_squares(board, from, piece).contains(to) {
        return explain_unreachable_square(position, piece, from, to);
    }
    if board.kings().contains(to) {
        return IllegalMove::CapturesKing;
    }
    let chess_move = if is_en_passant {
        Move::EnPassant { from, to }
    } else {
        Move::Normal { role: piece.role, from, capture: board.role_at(to), to, promotion: None }
    };
    find_resulting_check(position, chess_move).unwrap_or(IllegalMove::InvalidPromotion)
}

/// Returns `None` if the mover's king is not attacked after `chess_move`.
fn find_resulting_check(position: &Position, chess_move: Move) -> Option<IllegalMove> {
    let checkers = find_checkers_after(position.board(), position.turn(), chess_move);
    let role = chess_move.role();
    let king =
        if role == Role::King { get_destination(chess_move) } else { position.board().king_of(position.turn())? };
    if let Some(attacker) = PieceOnSquare::find(position, checkers & position.checkers()) {
        return Some(IllegalMove::StillInCheck { attacker, king });
    }
    let attacker = PieceOnSquare::find(position, checkers)?;
    Some(match (role, attacker.role) {
        (Role::King, Role::King) => IllegalMove::AdjacentKings { enemy_king: attacker.square, king },
        (Role::King, _) => IllegalMove::IntoCheck { attacker, king },
        _ => IllegalMove::Pinned { attacker, king, role },
    })
}

fn explain_unreachable_square(position: &Position, piece: Piece, from: Square, to: Square) -> IllegalMove {
    let board = position.board();
    let wrong_movement = IllegalMove::WrongMovement { role: piece.role };
    let own_capture = PieceOnSquare::find(position, Bitboard::from(to) & position.us())
        .map(|piece| IllegalMove::CapturesOwnPiece { piece });
    if piece.role != Role::Pawn {
        if !attacks::attacks(from, piece, Bitboard::EMPTY).contains(to) {
            return wrong_movement;
        }
        return PieceOnSquare::find(position, attacks::between(from, to) & board.attacks_from(from))
            .map(|blocker| IllegalMove::Blocked { blocker })
            .or(own_capture)
            .unwrap_or(wrong_movement);
    }
    if attacks::pawn_attacks(piece.color, from).contains(to) {
        let adjacent_piece = board.piece_at(Square::from_coords(to.file(), from.rank()));
        let is_en_passant_attempt =
            adjacent_piece == Some((!piece.color).pawn()) && from.rank() == piece.color.relative_rank(Rank::Fifth);
        return own_capture.unwrap_or(if is_en_passant_attempt {
            IllegalMove::EnPassantExpired
        } else {
            IllegalMove::PawnDiagonalWithoutCapture
        });
    }
    let step_count = (i32::from(to.rank()) - i32::from(from.rank())) * piece.color.fold_wb(1, -1);
    match step_count {
        _ if from.file() != to.file() => wrong_movement,
        2 if from.rank() != piece.color.relative_rank(Rank::Second) => IllegalMove::PawnDoubleStep,
        1 | 2 => PieceOnSquare::find(position, attacks::between(from, to))
            .or(PieceOnSquare::find(position, Bitboard::from(to)))
            .map_or(wrong_movement, |blocker| IllegalMove::PawnBlocked { blocker }),
        _ => wrong_movement,
    }
}

/// Explains why the side to move cannot castle on `side`.
pub fn explain_illegal_castling(position: &Position, side: CastlingSide) -> IllegalMove {
    let board = position.board();
    let turn = position.turn();
    let (Some(king), Some(rook)) = (board.king_of(turn), position.castles().rook(turn, side)) else {
        return IllegalMove::NoCastlingRight;
    };
    if let Some(blocker) = PieceOnSquare::find(position, position.castles().path(turn, side)) {
        return IllegalMove::CastlingBlocked { blocker };
    }
    if let Some(attacker) = PieceOnSquare::find(position, position.checkers()) {
        return IllegalMove::CastlingOutOfCheck { attacker };
    }
    for square in attacks::between(king, side.king_to(turn)) {
        if let Some(attacker) = PieceOnSquare::find(position, board.attacks_to(square, !turn, board.occupied())) {
            return IllegalMove::CastlingThroughCheck { attacker, square };
        }
    }
    find_resulting_check(position, Move::Castle { king, rook }).unwrap_or(IllegalMove::NoCastlingRight)
}
