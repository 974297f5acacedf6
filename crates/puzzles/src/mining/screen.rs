//! The first filter of mining: a search over forcing moves for a material gain. It takes microseconds, and rejects most
//! positions.

use tabiya_chess::{
    Bitboard, Move, Position,
    attack_map::{self, Candidate},
    prelude::*,
    shakmaty::attacks::between,
    value,
};
use tabiya_search::{evaluation::material, exchange::taken};

/// The maximum number of forcing moves before the capture that realizes the gain.
const MAX_FORCING_MOVE_COUNT: u32 = 3;

pub(super) struct ForcingSearch {
    /// The material to reach, in centipawns.
    pub(super) target: i32,
    pub(super) nodes: u64,
}

/// Returns the material balance of the side to move after its best capture.
pub(super) fn compute_material_after_capture(position: &Position) -> i32 {
    material(position) + 100 * attack_map::dangers(position.board(), !position.turn())[0]
}

fn creates_threat(position: &Position, m: Move, [undefended, attacked]: [Bitboard; 2]) -> bool {
    let (candidate, board) = (Candidate::new(position, m), position.board());
    let pieces = position.them() & !board.pawns();
    let is_target =
        |square| undefended.contains(square) || board.role_at(square).is_some_and(|role| value(role) > value(m.role()));
    let blocks_defender = || {
        let mut defenders = board.attacks_to(m.to(), !position.turn(), board.occupied()).into_iter();
        defenders.any(|defender| {
            (board.attacks_from(defender) & pieces & attacked)
                .into_iter()
                .any(|square| between(defender, square).contains(m.to()))
        })
    };
    candidate.uncovers().intersects(pieces)
        || ((candidate.aims() & pieces).into_iter().any(is_target) && candidate.risk() == 0)
        || (candidate.risk() < 3 && blocks_defender())
}

impl ForcingSearch {
    /// Returns the first move of the shortest line that reaches the target or mates.
    pub(super) fn find_key_move(&mut self, position: &Position) -> Option<Move> {
        (1..=MAX_FORCING_MOVE_COUNT).find_map(|move_count| {
            self.list_key_moves(position, move_count, move_count < MAX_FORCING_MOVE_COUNT).next()
        })
    }

    /// Like [`ForcingSearch::find_key_move`], but returns `None` if another move has a line of the same length.
    pub(super) fn find_unique_key_move(&mut self, position: &Position) -> Option<Move> {
        let key_moves = (1..=MAX_FORCING_MOVE_COUNT)
            .map(|move_count| {
                self.list_key_moves(position, move_count, move_count < MAX_FORCING_MOVE_COUNT)
                    .take(2)
                    .collect::<Vec<_>>()
            })
            .find(|key_moves| !key_moves.is_empty())?;
        (key_moves.len() == 1).then_some(key_moves[0])
    }

    fn list_key_moves(
        &mut self,
        position: &Position,
        move_count: u32,
        includes_threats: bool,
    ) -> impl Iterator<Item = Move> {
        let (board, us) = (position.board(), position.turn());
        let weak_squares =
            includes_threats.then(|| [attack_map::undefended(board, !us), attack_map::attacked_by(board, us)]);
        let is_forcing = move |m: &Move| {
            taken(*m) > 0
                || attack_map::gives_check(position, *m)
                || weak_squares.is_some_and(|weak_squares| creates_threat(position, *m, weak_squares))
        };
        position
            .legal_moves()
            .into_iter()
            .filter(is_forcing)
            .filter(move |m| self.nodes > 0 && self.is_gain_forced(&position.after(*m), move_count))
    }

    fn is_gain_forced(&mut self, position: &Position, move_count: u32) -> bool {
        let mut replies = position.legal_moves();
        if replies.is_empty() {
            return position.is_check();
        }
        // Captures and retreats are the likeliest defences.
        let threatened = attack_map::attacked_by(position.board(), !position.turn());
        replies.sort_unstable_by_key(|m| {
            -16 * taken(*m) - if m.from().is_some_and(|from| threatened.contains(from)) { value(m.role()) } else { 0 }
        });
        replies.into_iter().all(|reply| {
            self.nodes = self.nodes.saturating_sub(1);
            let after = position.after(reply);
            (!after.is_check() && compute_material_after_capture(&after) >= self.target)
                || (move_count > 1 && self.list_key_moves(&after, move_count - 1, false).next().is_some())
        })
    }
}
