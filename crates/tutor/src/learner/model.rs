//! The learner model's state, and its update by one answer.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{
    concept_state::{ConceptState, Evidence},
    game_history::GameHistory,
    memory::{MemoryState, RecallGrade},
};
use crate::{concepts::Concepts, progress::DAY_MS};

/// A `concept` parameter or field is an index into `concepts`.
#[derive(Clone, Debug, Default)]
pub struct Learner {
    pub concepts: Arc<Concepts>,
    pub started_quizzes: BTreeSet<String>,
    /// The id of the lesson that the last exercise tested.
    pub last_lesson: Option<String>,
    pub(super) states: Vec<ConceptState>,
    /// The number of concepts that were tested before they were taught, and of those that were known.
    pub(super) pretested_count: u32,
    pub(super) pretested_known_count: u32,
    /// The concept that the learner last struggled with, and the time.
    pub(super) difficult_concept: Option<(usize, u64)>,
    pub(super) finished_lessons: BTreeSet<String>,
    pub(super) games: GameHistory,
    /// The time of the last answer to each exercise, by lesson id and step id.
    pub(super) answer_times: BTreeMap<String, BTreeMap<String, u64>>,
    /// The log's revision, and the id of the last event that was applied.
    pub(super) log_cursor: Option<(u64, String)>,
}

impl Learner {
    pub fn new(concepts: Arc<Concepts>) -> Learner {
        Learner { states: vec![ConceptState::default(); concepts.len()], concepts, ..Learner::default() }
    }

    pub fn has_finished(&self, lesson_id: &str) -> bool {
        self.finished_lessons.contains(lesson_id)
    }

    pub(super) fn has_finished_concept(&self, concept: usize) -> bool {
        self.has_finished(self.concepts[concept].lesson())
    }

    /// Whether there is no answer and no reviewed game.
    pub fn is_new(&self) -> bool {
        self.is_untested() && self.games.recent_failures.is_empty()
    }

    pub fn is_untested(&self) -> bool {
        self.last_lesson.is_none() && self.states.iter().all(|state| state.attempt_count == 0)
    }

    pub fn observe_answer(&mut self, concept: usize, evidence: Evidence, is_correct: bool, time: u64) {
        let is_informative = evidence.is_informative(is_correct);
        let definition = &self.concepts[concept];
        if self.states[concept].attempt_count == 0
            && !evidence.is_instruction
            && is_informative
            && definition.parents.iter().all(|parent| !self.states[*parent].is_last_answer_wrong())
        {
            self.pretested_count += 1;
            self.pretested_known_count += u32::from(is_correct);
        }
        let state = &mut self.states[concept];
        state.record_answer(evidence, is_correct, time);
        // Difficulty with a prerequisite must not replace the concept that the learner is to return to.
        let is_prerequisite = self.difficult_concept.is_some_and(|(target, since)| {
            self.concepts[target].ancestors.contains(&concept) && time.saturating_sub(since) < DAY_MS
        });
        if !is_correct && state.is_struggling() && !is_prerequisite {
            self.difficult_concept = Some((concept, time));
        }
        match &mut state.memory {
            None if is_correct => {
                let grade = if state.is_taught { RecallGrade::Good } else { RecallGrade::Easy };
                state.memory = Some(MemoryState::new(grade, time));
            }
            Some(memory) if is_informative => memory.record_review(is_correct, time),
            _ => {}
        }
        // A correct answer also reviews the prerequisites that have no puzzles of their own.
        for &ancestor in &definition.ancestors {
            if is_correct
                && self.concepts[ancestor].puzzles.is_none()
                && let Some(memory) = &mut self.states[ancestor].memory
            {
                memory.record_review(true, time);
            }
        }
    }
}
