//! Selectors for rated practice, and for repeats of failed puzzles.

use tabiya_messages::Localize;
use tabiya_puzzles::bank::PuzzleQuery;

use super::{
    question::{BankQuery, QuestionRequest, SeriesContext},
    state::SeriesSettings,
};
use crate::{
    learner::{Learner, MASTERY_THRESHOLD},
    player::StepMode,
    practice::PracticeRecord,
    progress::PuzzleContext,
};

/// A rating with a larger standard deviation is shown as approximate.
const MAX_PRECISE_DEVIATION: f64 = 120.0;

/// Unseen puzzles at the learner's level.
#[derive(Clone, Debug)]
pub struct RatedPractice {
    /// A puzzle must have one of these, unless there are none.
    themes: Vec<String>,
    /// The lower 32 bits are left for the puzzle's number.
    seed: u64,
    /// The highest puzzle rating of a mastered concept. It is the minimum for the learner's first rated puzzle.
    mastered_rating: u32,
}

impl RatedPractice {
    pub fn new(learner: &Learner, themes: Vec<String>, seed: u64) -> RatedPractice {
        let concepts = learner.concepts.iter().zip(learner.compute_mastery());
        let mastered = concepts.filter(|(_, mastery)| *mastery >= MASTERY_THRESHOLD);
        let ratings = mastered.filter_map(|(concept, _)| concept.puzzles.as_ref().map(|(_, rating)| *rating));
        RatedPractice { themes, seed: seed << 32, mastered_rating: ratings.max().unwrap_or(0) }
    }

    pub fn create_settings() -> SeriesSettings {
        SeriesSettings::new(StepMode::Lesson, PuzzleContext::Practice)
    }

    pub fn select_question(&self, context: &SeriesContext<'_>) -> QuestionRequest {
        let record = context.record;
        let min_rating = if record.level_history.is_empty() { self.mastered_rating } else { 0 };
        let query = PuzzleQuery {
            rating: record.get_target_rating(context.now).max(min_rating),
            themes: self.themes.clone(),
            may_stray: false,
            seed: self.seed | record.seen_ids.len() as u64,
        };
        QuestionRequest::Bank(vec![BankQuery { query, excluded_ids: record.seen_ids.clone() }])
    }
}

/// Returns the failed puzzle that was attempted longest ago.
pub fn select_repeat(context: &SeriesContext<'_>) -> Option<QuestionRequest> {
    context.record.failed_puzzles.first().cloned().map(QuestionRequest::Puzzle)
}

/// The rating that is shown during rated practice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "practice-rating")]
pub enum RatingStatus {
    Current { rating: i32, is_approximate: bool },
    Raised { rating: i32, is_approximate: bool, change: u32 },
    Lowered { rating: i32, is_approximate: bool, change: u32 },
}

impl RatingStatus {
    /// Returns `None` before the first rated attempt. If `is_answered`, it includes the change from the last attempt.
    pub fn from_record(record: &PracticeRecord, is_answered: bool, now: u64) -> Option<RatingStatus> {
        let mut ratings = record.level_history.iter().rev().map(|(_, level)| level.rating.round() as i32);
        let rating = ratings.next()?;
        let is_approximate = record.estimate_level(now).deviation > MAX_PRECISE_DEVIATION;
        Some(match ratings.next().filter(|_| is_answered) {
            None => RatingStatus::Current { rating, is_approximate },
            Some(previous) if previous <= rating => {
                RatingStatus::Raised { rating, is_approximate, change: rating.abs_diff(previous) }
            }
            Some(previous) => RatingStatus::Lowered { rating, is_approximate, change: rating.abs_diff(previous) },
        })
    }
}
