//! Mines for difficulty: short engine searches find the positions whose only good move people are unlikely to play.

use std::collections::HashSet;

use tabiya_chess::{Move, Position, prelude::*};
use tabiya_engines::Line;
use tabiya_patterns::PositionLine;
use tabiya_search::{
    evaluation::material,
    exchange::{self, taken},
    human::Situation,
};

use super::{
    miner::PuzzleMiner,
    solution::{
        HELD_CENTIPAWNS, MAX_SOLUTION_PLIES, MinedSolution, SearchCallback, UniquenessMargins, WON_CENTIPAWNS,
        find_unique_lines, search_best_lines, truncate_at_gain,
    },
};
use crate::puzzle::Puzzle;

/// The engine's nodes for a position of the game, for the position after a plausible move, and for comparing the two
/// best replies to a move that loses.
const POSITION_NODES: u64 = 1_000;
const BRANCH_NODES: u64 = 500;
const COMPARISON_NODES: u64 = 3_000;
/// A hard combination often wins less than an easy one, so the margins are narrower than those of [`PuzzleMiner::mine_puzzles`].
const MARGINS: UniquenessMargins = UniquenessMargins { first_move: 20.0, later_moves: 15.0 };
/// The comparison's scores are imprecise, so it requires less.
const COMPARISON_MARGINS: UniquenessMargins = UniquenessMargins { first_move: 14.0, ..MARGINS };
/// The rating of the modelled player, who both makes the mistakes and tries to solve the puzzles.
const PLAYER_RATING: u32 = 1900;
/// A move that is less probable than this is not tried as a mistake.
const MIN_BRANCH_PROBABILITY: f32 = 0.005;
/// A solution that the modelled player finds with a higher probability is discarded.
const MAX_SOLUTION_PROBABILITY: f32 = 0.4;
/// A defence is a candidate if the moves that lose instead have at least this total probability.
const MIN_LOSING_PROBABILITY: f32 = 0.6;
/// In centipawns. With a larger advantage for either side, one move rarely decides the game.
const MAX_ADVANTAGE: i32 = 450;
/// The most branches in a position that is already lost, where each needs a comparison.
const MAX_BRANCHES_IF_LOST: usize = 3;
/// The plies skipped after a puzzle, so that one game's puzzles differ.
const SKIPPED_PLIES: usize = 3;
/// The preliminary verification gets the full node count divided by this.
const PRELIMINARY_DIVISOR: u64 = 10;

/// An unverified puzzle.
struct PuzzleCandidate {
    /// The position before the opponent's move.
    before: Position,
    opponent_move: Move,
    solution: MinedSolution,
}

fn screen_position<E>(position: &Position, nodes: u64, search: SearchCallback<'_, E>) -> Result<Option<Line>, E> {
    if position.legal_moves().len() < 3 {
        return Ok(None);
    }
    Ok(search_best_lines(search, position, nodes, 1)?.into_iter().next())
}

/// Openings repeat between games, and have few hard puzzles.
fn is_opening(position: &Position) -> bool {
    position.fullmoves().get() < 10 && position.board().occupied().count() > 26
}

impl PuzzleMiner<'_> {
    /// Like [`PuzzleMiner::mine_puzzles`], but screens with the engine. It ignores `screen_nodes` and `required_pattern`.
    pub fn mine_hard_puzzles<E>(
        &self,
        start: &Position,
        moves: &[Move],
        search: SearchCallback<'_, E>,
    ) -> Result<Vec<Puzzle>, E> {
        let line = PositionLine::new(start, moves);
        let mut puzzles = Vec::new();
        let mut verified_lines = HashSet::new();
        let mut accepted_first_moves = HashSet::new();
        let mut next_ply = 0;
        for ply in 0..moves.len() {
            let position = line.position(ply);
            if ply < next_ply || is_opening(position) || position.halfmoves() >= 40 || position.is_chess960() {
                continue;
            }
            for candidate in self.find_candidates(&line, ply, search)? {
                let solution_moves = &candidate.solution.moves;
                if accepted_first_moves.contains(&solution_moves[0])
                    || !self.is_unlikely(&candidate)
                    || self.create_accepted_puzzle(&candidate, &candidate.solution).is_none()
                    || !verified_lines.insert(solution_moves.clone())
                {
                    continue;
                }
                if let Some(puzzle) = self.verify_candidate(&candidate, search)? {
                    puzzles.push(puzzle);
                    accepted_first_moves.insert(solution_moves[0]);
                    next_ply = ply + 1 + SKIPPED_PLIES;
                    break;
                }
            }
        }
        Ok(puzzles)
    }

    /// Returns the wins that follow plausible mistakes at `ply`, and the defence if most plausible moves lose.
    fn find_candidates<E>(
        &self,
        game: &PositionLine,
        ply: usize,
        search: SearchCallback<'_, E>,
    ) -> Result<Vec<PuzzleCandidate>, E> {
        let position = game.position(ply);
        let is_contested = |line: &Line| line.score.bounded().abs() <= MAX_ADVANTAGE;
        let Some(best_line) = screen_position(position, POSITION_NODES, search)?.filter(is_contested) else {
            return Ok(Vec::new());
        };
        let is_lost = best_line.score.bounded() <= -WON_CENTIPAWNS;
        let branch_count = if is_lost { self.branch_count.min(MAX_BRANCHES_IF_LOST) } else { self.branch_count };
        let last = [game.played(ply), ply.checked_sub(1).and_then(|ply| game.played(ply))];
        let predictions = self.human_model.predict(&Situation { position, last, rating: PLAYER_RATING });
        let mut candidates = Vec::new();
        let mut losing_probability = 0.0;
        for (rank, (m, probability)) in predictions.into_iter().enumerate() {
            let is_branch = rank < branch_count && probability >= MIN_BRANCH_PROBABILITY;
            if (m == best_line.moves[0] && !is_lost) || !(is_branch || game.played(ply + 1) == Some(m)) {
                continue;
            }
            let after = position.after(m);
            let Some(reply) =
                screen_position(&after, BRANCH_NODES, search)?.filter(|reply| reply.score.bounded() >= WON_CENTIPAWNS)
            else {
                continue;
            };
            losing_probability += probability;
            let is_simple_capture = exchange::gain(&after, reply.moves[0]) >= 2;
            if is_simple_capture || material(&after) >= WON_CENTIPAWNS {
                continue;
            }
            let steps = find_unique_lines(&after, COMPARISON_NODES, 1, COMPARISON_MARGINS, search)?;
            if let Some(moves) = steps.first().and_then(|step| truncate_at_gain(&after, &step.moves)) {
                candidates.push(PuzzleCandidate {
                    before: position.clone(),
                    opponent_move: m,
                    solution: MinedSolution::from_attack(moves),
                });
            }
        }
        if let Some(opponent_move) = last[0]
            && losing_probability >= MIN_LOSING_PROBABILITY
            && (HELD_CENTIPAWNS..WON_CENTIPAWNS).contains(&best_line.score.bounded())
            && taken(best_line.moves[0]) == 0
        {
            let before = game.position(ply - 1).clone();
            candidates.push(PuzzleCandidate {
                before,
                opponent_move,
                solution: MinedSolution::from_defence(best_line.moves[0]),
            });
        }
        Ok(candidates)
    }

    /// Returns true if the modelled player is unlikely to find all of the solver's moves.
    fn is_unlikely(&self, PuzzleCandidate { before, opponent_move, solution }: &PuzzleCandidate) -> bool {
        let moves = [&[*opponent_move], &solution.moves[..]].concat();
        let line = PositionLine::new(before, &moves);
        let get_probability = |ply: usize| {
            let last = [line.played(ply), line.played(ply - 1)];
            let predictions =
                self.human_model.predict(&Situation { position: line.position(ply), last, rating: PLAYER_RATING });
            predictions.into_iter().find(|(m, _)| *m == moves[ply]).map_or(0.0, |(_, probability)| probability)
        };
        (1..moves.len()).step_by(2).map(get_probability).product::<f32>() <= MAX_SOLUTION_PROBABILITY
    }

    fn create_accepted_puzzle(&self, candidate: &PuzzleCandidate, solution: &MinedSolution) -> Option<Puzzle> {
        Some(self.create_puzzle(&candidate.before, candidate.opponent_move, solution)).filter(self.accepts_puzzle)
    }

    /// Solves the position at two node counts. Both must give the candidate's first move, and an accepted puzzle.
    fn verify_candidate<E>(
        &self,
        candidate: &PuzzleCandidate,
        search: SearchCallback<'_, E>,
    ) -> Result<Option<Puzzle>, E> {
        let position = candidate.before.after(candidate.opponent_move);
        let mut puzzle = None;
        for nodes in [self.engine_nodes / PRELIMINARY_DIVISOR, self.engine_nodes] {
            puzzle = MinedSolution::from_unique_lines(
                &position,
                &find_unique_lines(&position, nodes, MAX_SOLUTION_PLIES, MARGINS, search)?,
            )
            .filter(|solution| solution.moves[0] == candidate.solution.moves[0])
            .and_then(|solution| self.create_accepted_puzzle(candidate, &solution));
            if puzzle.is_none() {
                break;
            }
        }
        Ok(puzzle)
    }
}
