//! An engine's line with its score, and the thresholds for comparing two of them.

use tabiya_chess::Move;
use tabiya_engines::Score;

/// The minimum loss of an inaccuracy, in points of win%. A smaller loss is not explained.
pub const INACCURACY_THRESHOLD: f64 = 5.0;
/// The minimum loss of a mistake, in points of win%.
pub const MISTAKE_THRESHOLD: f64 = 10.0;
/// The minimum loss of a blunder, in points of win%.
pub const BLUNDER_THRESHOLD: f64 = 15.0;

/// An engine's line from a position. `score` is relative to the side that plays the first of `moves`.
#[derive(Clone, Debug)]
pub struct PrincipalVariation {
    pub moves: Vec<Move>,
    pub score: Score,
}

impl PrincipalVariation {
    /// Returns the variation of `played`, given `reply`, the variation of the position after it.
    pub fn from_reply(played: Move, reply: &PrincipalVariation) -> PrincipalVariation {
        let score = match -reply.score {
            Score::Mate(moves @ 1..) => Score::Mate(moves + 1),
            score => score,
        };
        PrincipalVariation { moves: [&[played], &reply.moves[..]].concat(), score }
    }

    /// Returns the points of win% that this variation loses against `best`. Negative if it scores higher.
    pub fn compute_win_percent_loss(&self, best: &PrincipalVariation) -> f64 {
        best.score.win_percent() - self.score.win_percent()
    }
}
