//! Ends a game early when both engines' scores agree.

use tabiya_chess::Color;

use super::ending::TournamentEnding;
use crate::Score;

const WIN_PLY_COUNT: usize = 6;
const DRAW_PLY_COUNT: usize = 16;
const DRAW_AFTER_MOVE_NUMBER: u32 = 40;
/// A game is drawn once the engines have played this many plies.
const MAX_PLY_COUNT: usize = 1_000;

/// Thresholds in centipawns.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Adjudication {
    /// A win at or above this score, for three moves by each side.
    pub resign: Option<u32>,
    /// A draw within this score, for eight moves by each side, after move 40.
    pub draw: Option<u32>,
}

/// A mate score exceeds every threshold.
fn to_centipawns(score: Score) -> i64 {
    if let Score::Cp(centipawns) = score { i64::from(centipawns) } else { i64::from(score.bounded()) << 24 }
}

fn all_recent_scores(scores: &[Option<Score>], ply_count: usize, predicate: impl Fn(i64) -> bool) -> bool {
    let Some(start) = scores.len().checked_sub(ply_count) else { return false };
    scores[start..].iter().all(|score| score.map(to_centipawns).is_some_and(&predicate))
}

impl Adjudication {
    /// The thresholds that the page offers.
    pub const STANDARD: Adjudication = Adjudication { resign: Some(600), draw: Some(10) };

    /// `scores` has one entry for each ply that an engine played, from White's side.
    pub(super) fn find_ending(self, scores: &[Option<Score>], move_number: u32) -> Option<TournamentEnding> {
        if let Some(threshold) = self.resign.map(|threshold| i64::from(threshold.max(1))) {
            for winner in Color::ALL {
                if all_recent_scores(scores, WIN_PLY_COUNT, |score| winner.fold_wb(score, -score) >= threshold) {
                    return Some(TournamentEnding::AdjudicatedWin { winner });
                }
            }
        }
        if let Some(threshold) = self.draw
            && move_number > DRAW_AFTER_MOVE_NUMBER
            && all_recent_scores(scores, DRAW_PLY_COUNT, |score| score.abs() <= threshold.into())
        {
            return Some(TournamentEnding::AdjudicatedDraw);
        }
        (scores.len() >= MAX_PLY_COUNT).then_some(TournamentEnding::PlyLimit)
    }
}
