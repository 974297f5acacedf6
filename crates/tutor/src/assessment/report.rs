//! The result of an assessment, and its change between attempts.

use tabiya_messages::{Localize, Message, message};

use super::{
    method::{AssessmentMethod, AssessmentScoring},
    session::AssessmentSession,
};
use crate::{
    lesson::Lesson,
    level::{LevelEstimate, RatingInterval},
    progress::Log,
    quiz::QuizAttempt,
    scoring::QuizScore,
};

/// Its message is the summary. Outside the method's rating range, the estimate is an extrapolation and is not shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "assessment-report")]
pub enum AssessmentReport {
    BelowRange {
        min_rating: u32,
        solved_count: usize,
        asked_count: usize,
    },
    AboveRange {
        max_rating: u32,
        low: u32,
        solved_count: usize,
        asked_count: usize,
    },
    Rating {
        rating: u32,
        low: u32,
        high: u32,
        solved_count: usize,
        asked_count: usize,
    },
    Percent {
        is_passed: bool,
        percent: u32,
        pass_mark: u32,
        low: u32,
        high: u32,
        solved_count: usize,
        asked_count: usize,
    },
}

impl AssessmentReport {
    pub fn get_title(self) -> Message {
        match self {
            AssessmentReport::BelowRange { min_rating, .. } => message!("assessment-title-below", rating = min_rating),
            AssessmentReport::AboveRange { max_rating, .. } => message!("assessment-title-above", rating = max_rating),
            AssessmentReport::Rating { rating, .. } => message!("assessment-title-rating", rating = rating),
            AssessmentReport::Percent { is_passed, .. } => message!("assessment-title-percent", is_passed = is_passed),
        }
    }
}

impl AssessmentSession<'_> {
    /// `pass_mark` is a percentage, and applies only to `AssessmentScoring::Percent`.
    pub fn create_report(&self, pass_mark: u32) -> AssessmentReport {
        let RatingInterval { low, rating, high } = self.estimate_level().get_rounded_interval();
        let [min_rating, max_rating] = self.method.range;
        let solved_count = self.count_solved();
        let asked_count = self.count_asked();
        match self.method.scoring {
            AssessmentScoring::Rating if rating < min_rating => {
                AssessmentReport::BelowRange { min_rating, solved_count, asked_count }
            }
            AssessmentScoring::Rating if rating > max_rating => {
                AssessmentReport::AboveRange { max_rating, low, solved_count, asked_count }
            }
            AssessmentScoring::Rating => AssessmentReport::Rating { rating, low, high, solved_count, asked_count },
            AssessmentScoring::Percent => {
                // An assessment that found no puzzle scores 0%.
                let QuizScore { percent, is_passed, .. } =
                    QuizScore::from_points(solved_count as u64, asked_count.max(1) as u64, pass_mark);
                AssessmentReport::Percent { is_passed, percent, pass_mark, low, high, solved_count, asked_count }
            }
        }
    }
}

/// The finished attempts at one assessment.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelHistory {
    /// The start time and the result of each attempt, oldest first.
    pub levels: Vec<(u64, LevelEstimate)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LevelChange {
    pub points: i32,
    /// The 90% interval of the difference excludes 0.
    pub is_significant: bool,
}

impl LevelHistory {
    pub fn from_log(log: &Log, quiz: &Lesson, method: &AssessmentMethod) -> LevelHistory {
        let find_level = |attempt: QuizAttempt| {
            let session = AssessmentSession::from_log(method, &quiz.id, &attempt.id, log);
            session.is_finished().then(|| (attempt.start_time, session.estimate_level()))
        };
        LevelHistory { levels: QuizAttempt::list_all(log, quiz).into_iter().filter_map(find_level).collect() }
    }

    /// Returns `None` if fewer than two attempts are finished.
    pub fn get_last_change(&self) -> Option<LevelChange> {
        let [(_, previous), (_, last)] = self.levels.last_chunk()?;
        let points = (last.rating - previous.rating).round();
        let margin = previous.get_margin().hypot(last.get_margin());
        Some(LevelChange { points: points as i32, is_significant: points.abs() > margin })
    }
}

impl Localize for LevelChange {
    fn to_message(&self) -> Message {
        message!("assessment-change", points = format!("{:+}", self.points), is_significant = self.is_significant)
    }
}
