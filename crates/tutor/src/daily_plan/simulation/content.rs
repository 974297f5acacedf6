//! The site's content, held in memory.

use std::{collections::BTreeMap, sync::Arc};

use tabiya_puzzles::{
    Puzzle,
    bank::{BankLookup, PuzzleBank},
};
use thiserror::Error;

use crate::{
    concepts::Concepts,
    course::Course,
    lesson::Lesson,
    session::{
        drill::DrillTarget,
        puzzle_series::{BankQuery, QuestionError, QuestionLoader},
    },
};

#[derive(Debug, Error)]
pub enum SimulationError {
    #[error("the lesson or quiz {id} is missing")]
    MissingLesson { id: String },
    #[error("the plan names the unknown drill {target:?}")]
    UnknownDrill { target: DrillTarget },
    #[error("the puzzle pack {path} is not loaded")]
    MissingPack { path: String },
    #[error(transparent)]
    Question(#[from] QuestionError),
}

pub struct SimulationContent {
    pub concepts: Arc<Concepts>,
    pub courses: Vec<Course>,
    /// The lessons and quizzes, by id.
    pub lessons: BTreeMap<String, Arc<Lesson>>,
    /// Every pack must be loaded.
    pub bank: PuzzleBank,
}

impl SimulationContent {
    pub(super) fn get_lesson(&self, id: &str) -> Result<&Arc<Lesson>, SimulationError> {
        self.lessons.get(id).ok_or_else(|| SimulationError::MissingLesson { id: id.to_owned() })
    }

    /// Returns the concept of a lesson's exercise. The exercises take the lesson's concepts in turn.
    pub(super) fn get_exercise_concept(&self, lesson_id: &str, exercise_index: usize) -> Option<usize> {
        let concepts: Vec<usize> = self.concepts.taught_by(lesson_id).collect();
        Some(concepts[exercise_index.checked_rem(concepts.len())?])
    }

    /// Returns the concept with the highest typical rating, among those whose theme `puzzle` has.
    pub(super) fn find_puzzle_concept(&self, puzzle: &Puzzle) -> Option<usize> {
        let themed = self.concepts.iter().enumerate().filter_map(|(index, concept)| {
            concept.puzzles.as_ref().filter(|(theme, _)| puzzle.has_theme(theme)).map(|(_, rating)| (*rating, index))
        });
        themed.max().map(|(_, index)| index)
    }
}

impl QuestionLoader for SimulationContent {
    type Error = SimulationError;

    async fn pick_puzzle(&self, query: &BankQuery) -> Result<Option<Puzzle>, SimulationError> {
        match self.bank.pick_puzzle(&query.query, |id| query.excluded_ids.contains(id)) {
            BankLookup::Found(puzzle) => Ok(Some(puzzle.clone())),
            BankLookup::Nothing => Ok(None),
            BankLookup::Load(path) => Err(SimulationError::MissingPack { path }),
        }
    }

    async fn load_lesson(&self, lesson_id: &str) -> Result<Arc<Lesson>, SimulationError> {
        self.get_lesson(lesson_id).cloned()
    }
}
