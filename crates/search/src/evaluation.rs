//! Static evaluations, in centipawns for the side to move.

use tabiya_chess::{Bitboard, Board, Color, Position, Role, Square, prelude::*, value};

fn sum_piece_values(board: &Board, pieces: Bitboard) -> i32 {
    Role::ALL.into_iter().map(|role| value(role) * (board.by_role(role) & pieces).count() as i32).sum()
}

/// Pieces alone.
pub fn material(position: &Position) -> i32 {
    100 * (sum_piece_values(position.board(), position.us()) - sum_piece_values(position.board(), position.them()))
}

/// From 0 in a corner to 6 in the centre.
fn compute_centrality(square: Square) -> i32 {
    let inward = |line: u32| line.min(7 - line) as i32;
    inward(square.file().to_u32()) + inward(square.rank().to_u32())
}

/// The squares in front of a pawn, on its file and the two beside it.
pub(crate) fn front_span(square: Square, color: Color) -> Bitboard {
    let file = Bitboard::from(square.file()).0;
    let files = file | (file << 1) & 0xfefe_fefe_fefe_fefe | (file >> 1) & 0x7f7f_7f7f_7f7f_7f7f;
    let rank = 8 * square.rank().to_u32();
    Bitboard(files & color.fold_wb(u64::MAX << rank << 8, !(u64::MAX << rank)))
}

fn score_placement(board: &Board, color: Color) -> i32 {
    let (ours, theirs) = (board.by_color(color), board.by_color(!color));
    // The king hides while the enemy has pieces to attack it with, and comes out as they go.
    let danger = sum_piece_values(board, theirs & !board.pawns()).min(24);
    let score = |square: Square| {
        let (rank, centre) = (color.relative_rank(square.rank()).to_u32() as i32, compute_centrality(square));
        let reach = || (board.attacks_from(square) & !ours).count() as i32;
        match board.role_at(square) {
            Some(Role::Pawn) if !front_span(square, color).intersects(theirs & board.pawns()) => {
                rank * rank * (40 - danger) / 10
            }
            Some(Role::Pawn) => 3 * centre + rank - 15,
            Some(Role::Knight) => 8 * centre - 15,
            Some(Role::Bishop) => 4 * reach() + if rank == 0 { -10 } else { 5 },
            Some(Role::Rook) => 3 * reach(),
            Some(Role::Queen) => reach() + 30,
            _ => {
                let shelter = (board.attacks_from(square) & ours & board.pawns()).count() as i32;
                let hunt =
                    board.king_of(!color).filter(|_| danger == 0).map_or(0, |other| 4 * other.distance(square) as i32);
                (danger * (10 * shelter - 10 * centre - 10 * rank) + (24 - danger) * 9 * centre) / 24 - hunt
            }
        }
    };
    ours.into_iter().map(score).sum()
}

/// Pieces, their activity, passed pawns and the safety of the kings.
pub fn balance(position: &Position) -> i32 {
    material(position) + score_placement(position.board(), position.turn())
        - score_placement(position.board(), !position.turn())
}
