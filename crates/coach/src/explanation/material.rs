//! Measures the material that a side wins and retains along a line.

use tabiya_chess::{Color, Move, Role, prelude::*, value};
use tabiya_patterns::PositionLine;
use tabiya_search::exchange;

use super::cause::{MaterialGain, PieceCount};

/// A gain after more plies than this is not reported.
const HORIZON_PLIES: usize = 12;
/// The number of plies for which a gain must persist.
const PERSISTENCE_PLIES: usize = 4;

/// A side's net gain, in pawns, at the ply where a sequence of captures ends.
#[derive(Clone, Copy)]
pub(super) struct StableGain {
    pub(super) ply: usize,
    pub(super) material: i32,
}

/// Returns the net material that `side` has won by `end_ply`, in pawns.
pub(super) fn compute_net_gain(line: &PositionLine, side: Color, end_ply: usize) -> i32 {
    (1..=end_ply)
        .map(|ply| line.played(ply).map_or(0, exchange::taken) * if line.position(ply).turn() == side { -1 } else { 1 })
        .sum()
}

/// Extends [`compute_net_gain`] with the static exchanges that are pending at `ply`.
fn compute_quiescent_gain(line: &PositionLine, side: Color, ply: usize) -> i32 {
    let position = line.position(ply);
    compute_net_gain(line, side, ply) + exchange::settle(position) * if position.turn() == side { 1 } else { -1 }
}

/// Returns each gain of `side` within `HORIZON_PLIES` that persists for `PERSISTENCE_PLIES`.
pub(super) fn list_stable_gains(line: &PositionLine, side: Color) -> Vec<StableGain> {
    let is_capture = |ply: usize| ply <= line.plies() && line.played(ply).is_some_and(|m| exchange::taken(m) > 0);
    let is_persistent = |&StableGain { ply, material }: &StableGain| {
        // Only the turns of `side` are checked: a capture that the opponent declines is assumed to be unsound.
        let later_plies =
            (ply..=line.plies().min(ply + PERSISTENCE_PLIES)).filter(|later| line.position(*later).turn() == side);
        let final_ply = (ply == line.plies()).then_some(ply);
        // The gain of a piece tolerates the later loss of a pawn.
        later_plies.chain(final_ply).all(|later| {
            compute_quiescent_gain(line, side, later) >= material - i32::from(material >= 3 && later > ply + 1)
        })
    };
    (1..=line.plies().min(HORIZON_PLIES))
        .filter(|ply| is_capture(*ply) && !is_capture(ply + 1))
        .map(|ply| StableGain { ply, material: compute_net_gain(line, side, ply) })
        .filter(is_persistent)
        .collect()
}

/// Returns the number of pieces of each role, from queen to pawn.
fn count_pieces(roles: &[Role]) -> Vec<PieceCount> {
    let count_role = |role: Role| PieceCount { role, count: roles.iter().filter(|other| **other == role).count() };
    Role::ALL.into_iter().rev().map(count_role).filter(|pieces| pieces.count > 0).collect()
}

/// Returns the pieces that `side` has won by `end_ply`, or `None` if they do not add up to its net gain.
pub(super) fn describe_gain(line: &PositionLine, side: Color, end_ply: usize) -> Option<MaterialGain> {
    let list_moves = |color: Color| {
        (1..=end_ply).filter(move |ply| line.position(*ply).turn() != color).filter_map(|ply| line.played(ply))
    };
    let [mut won, mut lost] =
        [side, !side].map(|color| list_moves(color).filter_map(Move::capture).collect::<Vec<Role>>());
    for is_even_trade in [|a, b| a == b, |a, b| value(a) == value(b)] as [fn(Role, Role) -> bool; 2] {
        won.retain(|role| {
            lost.iter().position(|other| is_even_trade(*role, *other)).map(|index| lost.swap_remove(index)).is_none()
        });
    }
    let count_promotions = |color: Color| list_moves(color).filter(|m| m.is_promotion()).count();
    let promotes = count_promotions(side) > count_promotions(!side);
    let sum_values = |roles: &[Role]| roles.iter().map(|role| value(*role)).sum::<i32>();
    let net_gain = compute_net_gain(line, side, end_ply);
    let captured_value = sum_values(&won) - sum_values(&lost);
    if captured_value <= 0 {
        won.clear();
        lost.clear();
    }
    // A promotion that nets less than a rook is not reported.
    let is_consistent = if promotes { net_gain >= 5 } else { net_gain == captured_value };
    is_consistent.then(|| MaterialGain { won: count_pieces(&won), lost: count_pieces(&lost), promotes })
}
