//! Opponents who draw their moves from the model, and so make the mistakes that people make.

use tabiya_chess::{Move, prelude::*};

use super::{features::Situation, model::Model};
use crate::{AlphaBeta, Outcome, Problem, Search, WON};

/// The opponents' estimated ratings.
pub const RATINGS: [u32; 9] = [400, 600, 800, 1000, 1200, 1400, 1600, 1800, 2000];

/// For each: whose play it imitates, how far it strays from their likeliest moves, and how many plies it checks a move.
/// A human checks a move before playing it, and the model alone does not, so the stronger opponents add a search.
const MANNERS: [(u32, f32, usize); 9] = [
    (700, 1.35, 0),
    (800, 1.05, 0),
    (1000, 0.85, 0),
    (1300, 0.65, 0),
    (1700, 0.45, 0),
    (1900, 0.45, 2),
    (2100, 0.4, 3),
    (2300, 0.35, 4),
    (2500, 0.3, 5),
];
/// A move passes its check when it is within this many centipawns of the best candidate.
const MARGIN: i32 = 45;
const CANDIDATES: usize = 6;
/// The most that one move's checks take, whatever the budget.
const MAX_NODES: u64 = 600_000;

pub struct HumanOpponent<'a> {
    pub model: &'a Model,
    /// The nearest of [`RATINGS`] is played.
    pub rating: u32,
    /// The game's last two moves, the latest first.
    pub last: [Option<Move>; 2],
    pub seed: u64,
}

impl Search for HumanOpponent<'_> {
    fn run(&self, problem: &Problem<'_>) -> Outcome {
        let level = (0..RATINGS.len()).min_by_key(|level| RATINGS[*level].abs_diff(self.rating)).unwrap_or(0);
        let ((rating, temperature, plies), start) = (MANNERS[level], problem.start);
        let (mut random, allowed) = (fastrand::Rng::with_seed(self.seed), problem.first_moves());
        // Adding Gumbel noise and sorting draws the moves one after another.
        let draw = |(m, chance): (Move, f32)| (m, chance.ln() / temperature - (-random.f32().max(1e-9).ln()).ln());
        let moves = self.model.predict(&Situation { position: start, last: self.last, rating });
        let mut drawn: Vec<(Move, f32)> = moves.into_iter().filter(|(m, _)| allowed.contains(m)).map(draw).collect();
        drawn.sort_by(|one, other| other.1.total_cmp(&one.1));
        let mut drawn: Vec<Move> = drawn.into_iter().map(|(m, _)| m).collect();
        // The model sees only two moves back, so left alone it would repeat a won position for ever.
        if problem.evaluate(start) > 150 {
            drawn.sort_by_cached_key(|m| {
                problem.history.iter().rev().take(start.halfmoves() as usize).any(|earlier| *earlier == start.after(*m))
            });
        }
        drawn.truncate(if plies == 0 { 1 } else { CANDIDATES });
        let share = problem.nodes.min(MAX_NODES) / drawn.len().max(1) as u64;
        let check = |m: &Move| AlphaBeta.run(&Problem { only: &[*m], plies: plies.max(1), nodes: share, ..*problem });
        let checked: Vec<Outcome> = drawn.iter().map(check).collect();
        let nodes = checked.iter().map(|outcome| outcome.nodes).sum();
        let best = checked.iter().map(|outcome| outcome.value).max().unwrap_or(-WON);
        let margin = if best > WON / 2 { 0 } else { MARGIN };
        let chosen = checked.into_iter().find(|outcome| outcome.value >= best - margin);
        let chosen = chosen.unwrap_or_else(|| Outcome::of_line(start, Vec::new(), problem.dead_end(start, 0), 0));
        Outcome { nodes, exhausted: true, ..chosen }
    }
}
