//! A drill: a [`PuzzleSeries`] whose questions the learner model chooses.
//!
//! Each choice depends only on the [`SeriesContext`], so it reflects the answer before it.

use tabiya_messages::{Localize, Message, message};
use tabiya_puzzles::{Puzzle, bank::PuzzleQuery};

use super::puzzle_series::{BankQuery, PuzzleSeries, QuestionRequest, SeriesContext, SeriesSettings};
use crate::{
    learner::{Activity, Learner, MASTERY_THRESHOLD, MAX_PLACEMENT_QUESTIONS},
    player::StepMode,
    progress::PuzzleContext,
};

pub const MAX_REVIEW_QUESTIONS: usize = 4;
pub const MAX_CHECK_QUESTIONS: usize = 12;
/// The length of practice on a concept, and the maximum for mistakes.
pub const PRACTICE_QUESTION_COUNT: usize = 5;

/// What a link to a drill names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DrillTarget {
    Placement,
    Reviews,
    Mistakes,
    /// A concept's id. The learner model decides between a check and practice.
    Concept(String),
}

/// Its message is the drill's title.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "drill-title")]
pub enum DrillSession {
    Placement,
    Reviews,
    /// Positions from the learner's own games.
    Mistakes,
    /// Continues while the next recommendation is a check, of any concept.
    Checks,
    Practice {
        concept: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "drill-outcome")]
pub enum DrillOutcome {
    Placed { solved_count: usize, answer_count: usize, mastered_count: usize, concept_count: usize },
    NoReviewDue,
    Reviewed { solved_count: usize, answer_count: usize },
    NoMistakeDue,
    MistakesRepeated { solved_count: usize, answer_count: usize },
    Checked { solved_count: usize, answer_count: usize },
    Mastered { solved_count: usize, answer_count: usize },
    NotMastered { solved_count: usize, answer_count: usize },
}

fn find_concept_to_check(learner: &Learner, now: u64) -> Option<usize> {
    learner.recommend_next(now).filter(|next| next.activity == Activity::Check).map(|next| next.concept)
}

fn find_due_mistake(context: &SeriesContext<'_>) -> Option<Puzzle> {
    let puzzle_id = *context.learner.list_due_mistakes(context.now).first()?;
    context.log.list_reviews().into_iter().flat_map(|game| game.drills).find(|puzzle| puzzle.id == puzzle_id)
}

impl DrillSession {
    /// Returns `None` if `target` names an unknown concept.
    pub fn new(target: &DrillTarget, learner: &Learner, now: u64) -> Option<DrillSession> {
        Some(match target {
            DrillTarget::Placement => DrillSession::Placement,
            DrillTarget::Reviews => DrillSession::Reviews,
            DrillTarget::Mistakes => DrillSession::Mistakes,
            DrillTarget::Concept(id) => match learner.concepts.find_index(id)? {
                concept if find_concept_to_check(learner, now) == Some(concept) => DrillSession::Checks,
                concept => DrillSession::Practice { concept },
            },
        })
    }

    fn is_test(self) -> bool {
        matches!(self, DrillSession::Placement | DrillSession::Checks)
    }

    pub fn create_settings(self) -> SeriesSettings {
        let mode = if self.is_test() { StepMode::Quiz } else { StepMode::Lesson };
        let context = if self == DrillSession::Mistakes { PuzzleContext::Mistake } else { PuzzleContext::Practice };
        SeriesSettings::new(mode, context)
    }

    pub fn get_max_question_count(self) -> usize {
        match self {
            DrillSession::Placement => MAX_PLACEMENT_QUESTIONS,
            DrillSession::Reviews => MAX_REVIEW_QUESTIONS,
            DrillSession::Checks => MAX_CHECK_QUESTIONS,
            DrillSession::Mistakes | DrillSession::Practice { .. } => PRACTICE_QUESTION_COUNT,
        }
    }

    /// Returns `None` if the drill is over.
    pub fn select_question(self, context: &SeriesContext<'_>) -> Option<QuestionRequest> {
        let SeriesContext { learner, record, answer_count, now, .. } = *context;
        if answer_count >= self.get_max_question_count() {
            return None;
        }
        let concept = match self {
            DrillSession::Mistakes => return find_due_mistake(context).map(QuestionRequest::Puzzle),
            DrillSession::Placement => learner.select_placement_concept(answer_count)?,
            DrillSession::Reviews => learner.list_due_reviews(now).first()?.concept,
            DrillSession::Checks => find_concept_to_check(learner, now)?,
            DrillSession::Practice { concept } => concept,
        };
        // A test uses the lesson's exercises, which involve only the one concept.
        let puzzles = learner.concepts[concept].puzzles.as_ref().filter(|_| !self.is_test());
        let puzzle_query = puzzles.map(|(theme, rating)| BankQuery {
            query: PuzzleQuery { rating: *rating, themes: vec![theme.clone()], may_stray: false, seed: now },
            excluded_ids: record.seen_ids.clone(),
        });
        Some(QuestionRequest::Concept { concept, puzzle_query })
    }

    /// Returns the label of the current question, or `None` if it has none.
    pub fn describe_question(self, series: &PuzzleSeries, learner: &Learner) -> Option<Message> {
        let concept = &learner.concepts.get(series.get_question()?.concept?)?.name;
        let number = series.get_question_index() + 1;
        let total = self.get_max_question_count();
        Some(match self {
            DrillSession::Placement => message!("drill-placement-question", number, total),
            DrillSession::Practice { .. } => message!("drill-practice-question", concept, number, total),
            _ => Message::from_text(concept),
        })
    }

    /// `results` are those of the ended series, and `learner` includes them.
    pub fn get_outcome(self, results: &[bool], learner: &Learner) -> DrillOutcome {
        let solved_count = results.iter().filter(|is_solved| **is_solved).count();
        let answer_count = results.len();
        match self {
            DrillSession::Placement => DrillOutcome::Placed {
                solved_count,
                answer_count,
                mastered_count: learner.count_mastered_concepts(),
                concept_count: learner.concepts.len(),
            },
            DrillSession::Reviews if results.is_empty() => DrillOutcome::NoReviewDue,
            DrillSession::Reviews => DrillOutcome::Reviewed { solved_count, answer_count },
            DrillSession::Mistakes if results.is_empty() => DrillOutcome::NoMistakeDue,
            DrillSession::Mistakes => DrillOutcome::MistakesRepeated { solved_count, answer_count },
            DrillSession::Checks => DrillOutcome::Checked { solved_count, answer_count },
            DrillSession::Practice { concept } if learner.compute_mastery()[concept] >= MASTERY_THRESHOLD => {
                DrillOutcome::Mastered { solved_count, answer_count }
            }
            DrillSession::Practice { .. } => DrillOutcome::NotMastered { solved_count, answer_count },
        }
    }

    /// Whether the drill's end offers another drill on mistakes.
    pub fn has_more_mistakes(self, learner: &Learner, now: u64) -> bool {
        self == DrillSession::Mistakes && !learner.list_due_mistakes(now).is_empty()
    }
}

impl DrillOutcome {
    pub fn get_heading(self) -> Message {
        match self {
            DrillOutcome::Placed { .. } => message!("drill-heading-placed"),
            DrillOutcome::NoReviewDue => message!("drill-heading-no-review-due"),
            DrillOutcome::Reviewed { .. } => message!("drill-heading-reviewed"),
            DrillOutcome::NoMistakeDue => message!("drill-heading-no-mistake-due"),
            DrillOutcome::MistakesRepeated { .. } => message!("drill-heading-mistakes-repeated"),
            DrillOutcome::Checked { .. } => message!("drill-heading-checked"),
            DrillOutcome::Mastered { .. } => message!("drill-heading-mastered"),
            DrillOutcome::NotMastered { .. } => message!("drill-heading-not-mastered"),
        }
    }
}
