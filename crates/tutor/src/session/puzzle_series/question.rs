//! Requests for questions, and how they are resolved.

use std::{collections::BTreeSet, sync::Arc};

use tabiya_messages::Localize;
use tabiya_puzzles::{Puzzle, PuzzleError, bank::PuzzleQuery};

use crate::{
    learner::Learner,
    lesson::{Lesson, Step},
    practice::{PracticeRecord, create_puzzle_step},
    progress::{Log, StepKey},
};

/// The input of a selector. It includes the series' answers so far.
#[derive(Clone, Copy)]
pub struct SeriesContext<'a> {
    pub log: &'a Log,
    pub learner: &'a Learner,
    pub record: &'a PracticeRecord,
    /// The number of questions that the series has scored.
    pub answer_count: usize,
    pub now: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BankQuery {
    pub query: PuzzleQuery,
    pub excluded_ids: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum QuestionRequest {
    /// The result of the first query that has one. The series ends if none has.
    Bank(Vec<BankQuery>),
    Puzzle(Puzzle),
    /// The result of `puzzle_query` if it has one, or else an exercise from the concept's lesson.
    Concept {
        concept: usize,
        puzzle_query: Option<BankQuery>,
    },
}

#[derive(Clone, Debug)]
pub enum QuestionContent {
    Puzzle(Puzzle),
    /// An exercise of this lesson.
    Exercise(Arc<Lesson>),
}

#[derive(Clone, Debug)]
pub struct SeriesQuestion {
    pub content: QuestionContent,
    pub step: Arc<Step>,
    /// The concept that the question was requested for.
    pub concept: Option<usize>,
}

impl SeriesQuestion {
    pub fn from_puzzle(puzzle: Puzzle, concept: Option<usize>) -> Result<SeriesQuestion, QuestionError> {
        let step = Arc::new(create_puzzle_step(&puzzle).map_err(|cause| QuestionError::InvalidPuzzle { cause })?);
        Ok(SeriesQuestion { content: QuestionContent::Puzzle(puzzle), step, concept })
    }

    pub fn get_step_key(&self) -> StepKey {
        match &self.content {
            QuestionContent::Puzzle(puzzle) => StepKey::from_puzzle_id(&puzzle.id),
            QuestionContent::Exercise(lesson) => StepKey::new(lesson, &self.step),
        }
    }
}

#[derive(Debug, Localize)]
#[localize(prefix = "practice-question")]
pub enum QuestionError {
    NoExercise,
    InvalidPuzzle { cause: PuzzleError },
}

impl std::error::Error for QuestionError {}

/// The I/O that [`load_question`] needs.
pub trait QuestionLoader {
    type Error: From<QuestionError>;

    fn pick_puzzle(&self, query: &BankQuery) -> impl Future<Output = Result<Option<Puzzle>, Self::Error>>;

    fn load_lesson(&self, lesson_id: &str) -> impl Future<Output = Result<Arc<Lesson>, Self::Error>>;
}

/// Returns `None` if `request` is for the bank, and no puzzle matches.
pub async fn load_question<L: QuestionLoader>(
    request: QuestionRequest,
    learner: &Learner,
    loader: &L,
) -> Result<Option<SeriesQuestion>, L::Error> {
    match request {
        QuestionRequest::Puzzle(puzzle) => Ok(Some(SeriesQuestion::from_puzzle(puzzle, None)?)),
        QuestionRequest::Bank(queries) => {
            for query in &queries {
                if let Some(puzzle) = loader.pick_puzzle(query).await? {
                    return Ok(Some(SeriesQuestion::from_puzzle(puzzle, None)?));
                }
            }
            Ok(None)
        }
        QuestionRequest::Concept { concept, puzzle_query } => {
            // The lesson is also the fallback if the bank cannot be loaded.
            if let Some(query) = puzzle_query
                && let Ok(Some(puzzle)) = loader.pick_puzzle(&query).await
            {
                return Ok(Some(SeriesQuestion::from_puzzle(puzzle, Some(concept))?));
            }
            let lesson = loader.load_lesson(learner.concepts[concept].lesson()).await?;
            let step = learner.select_exercise(&lesson).ok_or(QuestionError::NoExercise)?;
            Ok(Some(SeriesQuestion { content: QuestionContent::Exercise(lesson), step, concept: Some(concept) }))
        }
    }
}
