//! What a capture wins once both sides have recaptured on that square as long as it pays.

use tabiya_chess::{Move, Position, Role, prelude::*, value};

/// What a move takes and promotes, in pawns.
pub fn taken(m: Move) -> i32 {
    m.capture().map_or(0, value) + m.promotion().map_or(0, |role| value(role) - value(Role::Pawn))
}

/// The mover's net gain in pawns. Only legal recaptures count, so a pinned piece guards nothing.
pub fn gain(position: &Position, m: Move) -> i32 {
    let after = position.after(m);
    let recaptures = after.legal_moves().into_iter().filter(|reply| reply.is_capture() && reply.to() == m.to());
    let cheapest = recaptures.min_by_key(|reply| (reply.role(), -taken(*reply)));
    taken(m) - cheapest.map_or(0, |reply| gain(&after, reply).max(0))
}

/// The capture that wins most for the side to move, and how much, if any wins something.
pub fn best_capture(position: &Position) -> Option<(Move, i32)> {
    let captures = position.legal_moves().into_iter().filter(|m| m.is_capture());
    captures.map(|m| (m, gain(position, m))).filter(|(_, gain)| *gain > 0).max_by_key(|(_, gain)| *gain)
}

/// What the side to move wins, in pawns, if both sides capture anywhere for as long as it pays. A check must be met.
pub fn settle(position: &Position) -> i32 {
    fn search(position: &Position, mut least: i32, most: i32, depth: u32) -> i32 {
        let mut moves = position.legal_moves();
        if depth == 0 || moves.is_empty() || !position.is_check() {
            least = least.max(0);
            moves.retain(|m| depth > 0 && taken(*m) > 0 && gain(position, *m) > 0);
        }
        moves.sort_by_key(|m| -taken(*m));
        for m in moves {
            if least < most {
                least = least.max(taken(m) - search(&position.after(m), taken(m) - most, taken(m) - least, depth - 1));
            }
        }
        least
    }
    search(position, -99, 99, 5)
}
