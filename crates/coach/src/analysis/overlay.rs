//! Optional information about a position: attacks, and the moves that people play.

use tabiya_chess::{
    Bitboard, Color, Move, Position, attack_map, notation,
    prelude::*,
    shapes::{Brush, Shape},
};

/// The ratings for which the model of human play has enough training games.
pub const PREDICTED_RATINGS: [u32; 8] = [800, 1000, 1200, 1400, 1600, 1800, 2000, 2200];
const MIN_COMMON_PROBABILITY: f32 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AttackOverlay {
    pub attacked: Bitboard,
    /// The undefended pieces of the attacker's opponent.
    pub undefended: Bitboard,
}

impl AttackOverlay {
    pub fn new(position: &Position, attacker: Color) -> AttackOverlay {
        AttackOverlay {
            attacked: attack_map::attacked_by(position.board(), attacker),
            undefended: attack_map::undefended(position.board(), !attacker),
        }
    }

    /// Returns a circle for each undefended piece: red if it is attacked, and otherwise yellow.
    pub fn iter_shapes(self) -> impl Iterator<Item = Shape> {
        self.undefended.into_iter().map(move |square| {
            Shape::circle(if self.attacked.contains(square) { Brush::Red } else { Brush::Yellow }, square)
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct CommonMove {
    pub played: Move,
    pub san: String,
    pub percent: u32,
}

/// Returns the legal moves of `predictions`, which are in UCI, whose probability is at least 5%.
pub fn select_common_moves(position: &Position, predictions: &[(String, f32)]) -> Vec<CommonMove> {
    let common_predictions = predictions.iter().filter(|(_, probability)| *probability >= MIN_COMMON_PROBABILITY);
    common_predictions
        .filter_map(|(uci, probability)| {
            let played = notation::read(position, uci).ok()?;
            Some(CommonMove { played, san: position.san(played), percent: (100.0 * probability).round() as u32 })
        })
        .collect()
}
