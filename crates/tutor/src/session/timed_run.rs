//! A timed run: a [`PuzzleSeries`](super::puzzle_series::PuzzleSeries) of increasing difficulty, which ends after three
//! minutes or three misses.

use tabiya_messages::Localize;
use tabiya_puzzles::bank::PuzzleQuery;

use super::puzzle_series::{BankQuery, QuestionRequest, SeriesContext, SeriesSettings};
use crate::{
    player::StepMode,
    practice::{PracticeRecord, list_puzzle_attempts},
    progress::{Log, PuzzleContext},
};

pub const RUN_DURATION_MS: u64 = 180_000;
pub const MAX_RUN_MISSES: usize = 3;
const INITIAL_RATING: u32 = 450;
/// The increase in the puzzles' rating for each solved puzzle.
const RATING_INCREMENT: u32 = 55;
const AUTO_ADVANCE_MS: u32 = 400;

#[derive(Clone, Debug)]
pub struct TimedRun {
    context: PuzzleContext,
    start_time: u64,
    previous_best_score: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunScore {
    pub solved_count: usize,
    pub miss_count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "run-outcome")]
pub enum RunOutcome {
    NewBest,
    NotBest { best_score: usize },
}

impl TimedRun {
    /// `id` must be unique in the log. `now` also seeds the choice of puzzles.
    pub fn new(id: String, record: &PracticeRecord, now: u64) -> TimedRun {
        TimedRun { context: PuzzleContext::Run(id), start_time: now, previous_best_score: record.get_best_run_score() }
    }

    pub fn get_deadline(&self) -> u64 {
        self.start_time + RUN_DURATION_MS
    }

    pub fn create_settings(&self) -> SeriesSettings {
        SeriesSettings {
            deadline: Some(self.get_deadline()),
            auto_advance_ms: Some(AUTO_ADVANCE_MS),
            ..SeriesSettings::new(StepMode::Quiz, self.context.clone())
        }
    }

    pub fn compute_score(&self, log: &Log) -> RunScore {
        let attempts = list_puzzle_attempts(log, &self.context);
        let solved_count = attempts.iter().filter(|attempt| attempt.solved).count();
        RunScore { solved_count, miss_count: attempts.len() - solved_count }
    }

    /// Requests an unseen puzzle, or else one that this run has not asked. Returns `None` after the last miss.
    pub fn select_question(&self, context: &SeriesContext<'_>) -> Option<QuestionRequest> {
        let RunScore { solved_count, miss_count } = self.compute_score(context.log);
        if miss_count >= MAX_RUN_MISSES {
            return None;
        }
        let query = PuzzleQuery {
            rating: INITIAL_RATING + RATING_INCREMENT * solved_count as u32,
            themes: Vec::new(),
            may_stray: false,
            seed: self.start_time << 32 | (solved_count + miss_count) as u64,
        };
        let attempts = list_puzzle_attempts(context.log, &self.context);
        let asked_ids = attempts.into_iter().map(|attempt| attempt.puzzle.id.clone()).collect();
        Some(QuestionRequest::Bank(vec![
            BankQuery { query: query.clone(), excluded_ids: context.record.seen_ids.clone() },
            BankQuery { query, excluded_ids: asked_ids },
        ]))
    }

    pub fn get_outcome(&self, score: RunScore) -> RunOutcome {
        if score.solved_count > self.previous_best_score {
            RunOutcome::NewBest
        } else {
            RunOutcome::NotBest { best_score: self.previous_best_score }
        }
    }
}
