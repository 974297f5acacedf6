//! A copy of the learner model that refers to concepts by id. It stands in for a long log while that is being read.

use std::sync::Arc;

use super::{
    concept_state::{ConceptState, Likelihoods},
    memory::MemoryState,
    model::Learner,
};
use crate::concepts::Concepts;

#[derive(Clone, Debug, PartialEq)]
pub struct ConceptSnapshot {
    pub id: String,
    /// The likelihoods of the answers if the concept was initially unknown: with it unknown now, and known now.
    pub initially_unknown: [f64; 2],
    pub initially_known: [f64; 2],
    /// One bit for each recent answer, set if it was wrong. The latest is the least significant.
    pub recent_misses: u8,
    pub attempt_count: u32,
    pub last_attempt_time: u64,
    pub is_taught: bool,
    pub memory: Option<MemoryState>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LearnerSnapshot {
    pub concepts: Vec<ConceptSnapshot>,
    /// The concepts that were tested before they were taught, and those of them that were known.
    pub pretested_count: u32,
    pub pretested_known_count: u32,
    /// The id of the concept that last caused difficulty, and the time.
    pub difficult_concept: Option<(String, u64)>,
    pub finished_lessons: Vec<String>,
    pub started_quizzes: Vec<String>,
    pub last_lesson: Option<String>,
    /// For each recent game, its id and the concept id of each motif that was missed or allowed.
    pub recent_games: Vec<(String, Vec<String>)>,
    pub drills: Vec<(String, Option<MemoryState>)>,
}

impl Learner {
    pub fn create_snapshot(&self) -> LearnerSnapshot {
        let get_id = |index: usize| self.concepts[index].id.clone();
        let to_snapshot = |(index, state): (usize, &ConceptState)| ConceptSnapshot {
            id: get_id(index),
            initially_unknown: [state.initially_unknown.unknown, state.initially_unknown.known],
            initially_known: [state.initially_known.unknown, state.initially_known.known],
            recent_misses: state.recent_misses,
            attempt_count: state.attempt_count,
            last_attempt_time: state.last_attempt_time,
            is_taught: state.is_taught,
            memory: state.memory,
        };
        let to_game =
            |(game, indexes): (&String, &Vec<usize>)| (game.clone(), indexes.iter().copied().map(get_id).collect());
        LearnerSnapshot {
            concepts: self.states.iter().enumerate().map(to_snapshot).collect(),
            pretested_count: self.pretested_count,
            pretested_known_count: self.pretested_known_count,
            difficult_concept: self.difficult_concept.map(|(index, time)| (get_id(index), time)),
            finished_lessons: self.finished_lessons.iter().cloned().collect(),
            started_quizzes: self.started_quizzes.iter().cloned().collect(),
            last_lesson: self.last_lesson.clone(),
            recent_games: self.games.recent_failures.iter().map(to_game).collect(),
            drills: self.games.mistakes.iter().map(|(id, memory)| (id.clone(), *memory)).collect(),
        }
    }

    /// Concepts of `snapshot` that `concepts` lacks are dropped, and new concepts start untested.
    pub fn from_snapshot(snapshot: LearnerSnapshot, concepts: Arc<Concepts>) -> Learner {
        let mut learner = Learner::new(concepts.clone());
        let to_likelihoods = |[unknown, known]: [f64; 2]| Likelihoods { unknown, known };
        for concept in snapshot.concepts {
            let Some(index) = concepts.find_index(&concept.id) else { continue };
            learner.states[index] = ConceptState {
                initially_unknown: to_likelihoods(concept.initially_unknown),
                initially_known: to_likelihoods(concept.initially_known),
                recent_misses: concept.recent_misses,
                attempt_count: concept.attempt_count,
                last_attempt_time: concept.last_attempt_time,
                is_taught: concept.is_taught,
                memory: concept.memory,
            };
        }
        learner.pretested_count = snapshot.pretested_count;
        learner.pretested_known_count = snapshot.pretested_known_count;
        learner.difficult_concept =
            snapshot.difficult_concept.and_then(|(id, time)| Some((concepts.find_index(&id)?, time)));
        learner.finished_lessons.extend(snapshot.finished_lessons);
        learner.started_quizzes.extend(snapshot.started_quizzes);
        learner.last_lesson = snapshot.last_lesson;
        for (game, concept_ids) in snapshot.recent_games {
            learner
                .games
                .recent_failures
                .insert(game, concept_ids.iter().filter_map(|id| concepts.find_index(id)).collect());
        }
        learner.games.mistakes.extend(snapshot.drills);
        learner
    }
}
