//! The state machine of an assessment's puzzles.

use std::collections::BTreeSet;

use tabiya_puzzles::{
    Puzzle,
    bank::{BankLookup, PuzzleBank, PuzzleQuery},
};

use super::method::{AssessmentMethod, QuestionOrder};
use crate::{
    level::LevelEstimate,
    practice::list_puzzle_attempts,
    progress::{Log, PuzzleContext},
    session::puzzle_series::{BankQuery, QuestionRequest},
};

#[derive(Clone, Debug)]
pub struct AssessmentSession<'a> {
    pub(super) method: &'a AssessmentMethod,
    /// Selects the puzzles: by quiz if their order is fixed, and otherwise by attempt.
    seed: u32,
    /// Each puzzle, and whether it was solved.
    pub(super) answers: Vec<(Puzzle, bool)>,
    level: LevelEstimate,
}

impl<'a> AssessmentSession<'a> {
    pub fn new(method: &'a AssessmentMethod, quiz_id: &str, attempt_id: &str) -> AssessmentSession<'a> {
        let seed = crate::lesson::digest(match method.order {
            QuestionOrder::Adaptive => attempt_id,
            QuestionOrder::Fixed => quiz_id,
        });
        AssessmentSession { method, seed, answers: Vec::new(), level: LevelEstimate::default() }
    }

    /// Restores the attempt from the current profile's events.
    pub fn from_log(method: &'a AssessmentMethod, quiz_id: &str, attempt_id: &str, log: &Log) -> AssessmentSession<'a> {
        let mut session = AssessmentSession::new(method, quiz_id, attempt_id);
        for attempt in list_puzzle_attempts(log, &PuzzleContext::Test(attempt_id.to_owned())) {
            session.record_answer(attempt.puzzle.clone(), attempt.solved);
        }
        session
    }

    /// Ignores a second answer to `puzzle`, and any answer after the assessment has ended.
    pub fn record_answer(&mut self, puzzle: Puzzle, is_solved: bool) {
        if !self.is_finished() && !self.has_asked(&puzzle.id) {
            self.level = self.level.apply_answer(&puzzle, is_solved);
            self.answers.push((puzzle, is_solved));
        }
    }

    pub fn is_finished(&self) -> bool {
        let is_precise = self.method.margin.is_some_and(|margin| self.level.get_margin() <= f64::from(margin));
        self.answers.len() >= self.method.questions || (is_precise && !self.answers.is_empty())
    }

    /// Returns the query for the next puzzle, or `None` if the assessment has ended. It depends only on the answers.
    pub fn get_next_query(&self) -> Option<PuzzleQuery> {
        if self.is_finished() {
            return None;
        }
        let [min_rating, max_rating] = self.method.range;
        let index = self.answers.len();
        let rating = match self.method.order {
            QuestionOrder::Adaptive => (self.level.rating as u32).clamp(min_rating, max_rating),
            QuestionOrder::Fixed => {
                min_rating + (max_rating - min_rating) * (2 * index + 1) as u32 / (2 * self.method.questions as u32)
            }
        };
        let themes = self.method.select_skill(index).map(|skill| skill.themes.clone()).unwrap_or_default();
        Some(PuzzleQuery { rating, themes, may_stray: true, seed: u64::from(self.seed) << 32 | index as u64 })
    }

    /// Returns the next puzzle for a `PuzzleSeries`. An adaptive assessment prefers a puzzle outside `seen_ids`, and
    /// a fixed one is the same for everyone.
    pub fn select_question(&self, seen_ids: &BTreeSet<String>) -> Option<QuestionRequest> {
        let excluded_ids = self.iter_puzzle_ids().map(str::to_owned).collect();
        let any_puzzle = BankQuery { query: self.get_next_query()?, excluded_ids };
        Some(QuestionRequest::Bank(match self.method.order {
            QuestionOrder::Fixed => vec![any_puzzle],
            QuestionOrder::Adaptive => {
                let mut unseen_puzzle = any_puzzle.clone();
                unseen_puzzle.excluded_ids.extend(seen_ids.iter().cloned());
                vec![unseen_puzzle, any_puzzle]
            }
        }))
    }

    pub fn has_asked(&self, puzzle_id: &str) -> bool {
        self.iter_puzzle_ids().any(|id| id == puzzle_id)
    }

    /// The answered puzzles, in order.
    pub fn iter_puzzle_ids(&self) -> impl Iterator<Item = &str> {
        self.answers.iter().map(|(puzzle, _)| puzzle.id.as_str())
    }

    pub fn count_asked(&self) -> usize {
        self.answers.len()
    }

    pub fn count_solved(&self) -> usize {
        self.answers.iter().filter(|(_, is_solved)| *is_solved).count()
    }

    pub fn estimate_level(&self) -> LevelEstimate {
        self.level
    }

    /// Asks every remaining question. All packs of `bank` must be loaded.
    pub fn run_with_bank<E>(
        &mut self,
        bank: &PuzzleBank,
        mut solve_puzzle: impl FnMut(&Puzzle) -> Result<bool, E>,
    ) -> Result<(), E> {
        while let Some(query) = self.get_next_query()
            && let BankLookup::Found(puzzle) = bank.pick_puzzle(&query, |id| self.has_asked(id))
        {
            self.record_answer(puzzle.clone(), solve_puzzle(puzzle)?);
        }
        Ok(())
    }
}
