//! Mines the puzzles that a cheap search can predict.

use tabiya_chess::{Move, Position, attack_map::gives_check, prelude::*};
use tabiya_patterns::{Pattern, PositionLine, Subject};
use tabiya_search::{
    AlphaBeta, Problem, Search,
    evaluation::material,
    exchange::{self, taken},
    human::{Model, Situation},
    mate::MateSearch,
};

use super::{
    screen::{ForcingSearch, compute_material_after_capture},
    solution::{
        HELD_CENTIPAWNS, MAX_SOLUTION_PLIES, MIN_GAIN_CENTIPAWNS, MinedSolution, SearchCallback, UniquenessMargins,
        WON_CENTIPAWNS, find_unique_lines, search_best_lines, truncate_at_gain,
    },
};
use crate::{
    difficulty::DifficultyModel,
    puzzle::Puzzle,
    themes::{DEFENCE, TEMPTATION, ThemeTagger},
};

const MARGINS: UniquenessMargins = UniquenessMargins { first_move: 25.0, later_moves: 20.0 };
/// Positions with a larger material difference are skipped.
const MAX_LEAD_CENTIPAWNS: i32 = 400;
/// The rating of the modelled player whose moves are tried as branches.
const BRANCH_RATING: u32 = 1400;
/// The node budget for predicting the defence to a move.
const PREDICTION_NODES: u64 = 1_500;

pub struct PuzzleMiner<'a> {
    pub tagger: &'a ThemeTagger,
    pub human_model: &'a Model,
    pub difficulty_model: &'a DifficultyModel,
    /// The node budget of the cheap search. If it is 0, a short engine search screens every position.
    pub screen_nodes: u64,
    /// The number of likely moves that are tried in each position, besides the game's.
    pub branch_count: usize,
    /// Restricts mining to positions where this matches for the solver, or for one of the solver's moves.
    pub required_pattern: Option<&'a Pattern>,
    /// The engine's node budget for each move of a solution.
    pub engine_nodes: u64,
    /// Called for the predicted puzzle, before the engine verifies it, and again for the verified one.
    pub accepts_puzzle: &'a (dyn Fn(&Puzzle) -> bool + Sync),
}

fn is_quiet(position: &Position, m: Move) -> bool {
    taken(m) == 0 && !gives_check(position, m)
}

impl PuzzleMiner<'_> {
    /// Returns the puzzles of a game. No two overlap.
    pub fn mine_puzzles<E>(
        &self,
        start: &Position,
        moves: &[Move],
        search: SearchCallback<'_, E>,
    ) -> Result<Vec<Puzzle>, E> {
        let mut before = start.clone();
        let mut puzzles = Vec::new();
        let mut next_ply = 0;
        // A tactic often stays available for many moves, and is verified only once.
        let mut verified_lines = Vec::new();
        for (ply, played) in moves.iter().enumerate() {
            let is_eligible = ply >= next_ply
                && material(&before).abs() <= MAX_LEAD_CENTIPAWNS
                && before.halfmoves() < 40
                && !before.is_chess960();
            let last = [1, 2].map(|offset| ply.checked_sub(offset).map(|ply| moves[ply]));
            for m in is_eligible.then(|| self.list_opponent_moves(&before, *played, last)).into_iter().flatten() {
                if let Some(puzzle) = self.find_puzzle_after(&before, m, m == *played, &mut verified_lines, search)? {
                    next_ply = ply + puzzle.moves.split(' ').count() + 8;
                    puzzles.push(puzzle);
                    break;
                }
            }
            before.play_unchecked(*played);
        }
        Ok(puzzles)
    }

    /// Returns the moves that may start a puzzle: the game's, and then the branches.
    fn list_opponent_moves(&self, position: &Position, played: Move, last: [Option<Move>; 2]) -> Vec<Move> {
        let mut moves = position.legal_moves();
        moves.retain(|m| *m == played || self.branch_count > 0);
        if let Some(pattern) = self.required_pattern {
            let mut line = PositionLine::new(position, &[]);
            let is_match =
                |line: &mut PositionLine| matches!(pattern.find_for(line, line.plies(), !position.turn()), Ok(Some(_)));
            moves.retain(|m| {
                line.play(0, *m);
                match pattern.subject {
                    Subject::Position => is_match(&mut line),
                    Subject::Move => line.position(1).legal_moves().into_iter().any(|reply| {
                        line.play(1, reply);
                        is_match(&mut line)
                    }),
                }
            });
        }
        let predictions = (moves.iter().any(|m| *m != played))
            .then(|| self.human_model.predict(&Situation { position, last, rating: BRANCH_RATING }));
        let branches =
            predictions.into_iter().flatten().map(|(m, _)| m).filter(|m| *m != played).take(self.branch_count);
        [played].into_iter().chain(branches).filter(|m| moves.contains(m)).collect()
    }

    fn find_puzzle_after<E>(
        &self,
        before: &Position,
        played: Move,
        is_game_move: bool,
        verified_lines: &mut Vec<Vec<Move>>,
        search: SearchCallback<'_, E>,
    ) -> Result<Option<Puzzle>, E> {
        let position = before.after(played);
        if position.legal_moves().len() < 3 {
            return Ok(None);
        }
        let is_level_pawn_ending = position.is_pawn_ending() && material(&position).abs() < WON_CENTIPAWNS;
        let prediction = if self.screen_nodes == 0 || (is_game_move && is_level_pawn_ending) {
            self.predict_with_engine(&position, search)?
        } else {
            self.predict_attack(&position, played, is_game_move)
                .or_else(|| is_game_move.then(|| self.predict_defence(&position)).flatten())
        };
        let create_accepted_puzzle = |solution: &MinedSolution| {
            let is_recapture = solution.moves.len() == 1 && taken(played) > 0 && solution.moves[0].to() == played.to();
            (!is_recapture).then(|| self.create_puzzle(before, played, solution)).filter(self.accepts_puzzle)
        };
        let Some(prediction) = prediction
            .filter(|solution| !verified_lines.contains(&solution.moves) && create_accepted_puzzle(solution).is_some())
        else {
            return Ok(None);
        };
        let first_move = prediction.moves[0];
        verified_lines.push(prediction.moves);
        let preliminary_steps = find_unique_lines(&position, self.engine_nodes / 15, 1, MARGINS, search)?;
        if preliminary_steps.first().is_none_or(|line| line.moves[0] != first_move) {
            return Ok(None);
        }
        let steps = find_unique_lines(&position, self.engine_nodes, MAX_SOLUTION_PLIES, MARGINS, search)?;
        Ok(MinedSolution::from_unique_lines(&position, &steps).as_ref().and_then(create_accepted_puzzle))
    }

    /// Predicts a mate or a gain of material. Simple captures count only if `allows_simple_capture` is set, since the
    /// branches would yield too many.
    fn predict_attack(&self, position: &Position, played: Move, allows_simple_capture: bool) -> Option<MinedSolution> {
        let lead = if allows_simple_capture && taken(played) == 0 {
            material(position)
        } else {
            compute_material_after_capture(position)
        };
        // A side that is already ahead has many good moves.
        if lead >= WON_CENTIPAWNS || (taken(played) == 0 && lead >= material(position) + MIN_GAIN_CENTIPAWNS) {
            return None;
        }
        if let Ok(Some(moves)) = MateSearch::new(self.screen_nodes / 2).checking_line(position, 4) {
            return Some(MinedSolution::from_attack(moves));
        }
        let target = (lead + MIN_GAIN_CENTIPAWNS).max(WON_CENTIPAWNS / 2);
        let only = [ForcingSearch { target, nodes: self.screen_nodes }.find_unique_key_move(position)?];
        let nodes = PREDICTION_NODES.max(3 * self.screen_nodes);
        let outcome = AlphaBeta.run(&Problem { only: &only, ..Problem::new(position, nodes) });
        let moves =
            truncate_at_gain(position, &outcome.line).filter(|_| outcome.value >= target - MIN_GAIN_CENTIPAWNS / 2);
        moves.map(MinedSolution::from_attack)
    }

    /// Predicts the only defence to a threat that is more than a simple capture.
    fn predict_defence(&self, position: &Position) -> Option<MinedSolution> {
        let after_null_move = position.pass()?;
        let target = material(&after_null_move) + MIN_GAIN_CENTIPAWNS;
        if compute_material_after_capture(&after_null_move) >= target || material(position) < HELD_CENTIPAWNS {
            return None;
        }
        ForcingSearch { target, nodes: self.screen_nodes / 4 }.find_key_move(&after_null_move)?;
        let run_search = |only: &[Move]| AlphaBeta.run(&Problem { only, ..Problem::new(position, PREDICTION_NODES) });
        let outcome = run_search(&[]);
        let best_move = *outcome.line.first().filter(|m| outcome.value >= HELD_CENTIPAWNS && taken(**m) == 0)?;
        let other_moves: Vec<Move> = position.legal_moves().into_iter().filter(|m| *m != best_move).collect();
        let is_unique = outcome.value - run_search(&other_moves).value > MIN_GAIN_CENTIPAWNS / 2;
        is_unique.then(|| MinedSolution::from_defence(best_move))
    }

    fn predict_with_engine<E>(
        &self,
        position: &Position,
        search: SearchCallback<'_, E>,
    ) -> Result<Option<MinedSolution>, E> {
        let line = search_best_lines(search, position, self.engine_nodes / 20, 1)?.into_iter().next();
        let min_score = WON_CENTIPAWNS.max(material(position) + MIN_GAIN_CENTIPAWNS);
        let winning_line = line.filter(|line| line.score.bounded() >= min_score);
        Ok(winning_line.and_then(|line| truncate_at_gain(position, &line.moves)).map(MinedSolution::from_attack))
    }

    pub(super) fn create_puzzle(&self, before: &Position, played: Move, solution: &MinedSolution) -> Puzzle {
        let moves = [&[played], &solution.moves[..]].concat();
        let position = before.after(played);
        let mut themes = self.tagger.find_themes(before, &moves).unwrap_or_default();
        if solution.is_defence {
            // A motif that wins nothing is incidental.
            themes.retain(|theme| theme.ends_with("ndgame"));
            themes.push(DEFENCE.to_owned());
        }
        let has_winning_capture = position.legal_moves().into_iter().any(|m| exchange::gain(&position, m) >= 2);
        let situation = Situation { position: &position, last: [Some(played), None], rating: BRANCH_RATING };
        let is_forcing_move_likeliest =
            || self.human_model.predict(&situation).first().is_some_and(|(m, _)| !is_quiet(&position, *m));
        if is_quiet(&position, solution.moves[0]) && (has_winning_capture || is_forcing_move_likeliest()) {
            themes.push(TEMPTATION.to_owned());
        }
        let checksum = crc32fast::hash(format!("{} {}", position.board(), position.turn()).as_bytes());
        Puzzle {
            // The letter keeps a spreadsheet from parsing the id as a number.
            id: format!("t{checksum:08x}"),
            fen: before.fen(),
            moves: moves.iter().map(|m| before.uci(*m)).collect::<Vec<_>>().join(" "),
            rating: self.difficulty_model.predict_rating(self.human_model, before, &moves),
            themes: themes.join(" "),
            human: false,
        }
    }
}
