//! The learner's reviewed games, and the review schedule of their mistakes.

use std::collections::{BTreeMap, BTreeSet};

use super::memory::{MemoryState, RecallGrade};

#[derive(Clone, Debug, Default)]
pub(super) struct GameHistory {
    pub reviewed_ids: BTreeSet<String>,
    /// For each recent game's id, the concept of each motif that was missed or allowed.
    pub recent_failures: BTreeMap<String, Vec<usize>>,
    /// The state of each mistake, by its puzzle id. It is `None` until the first attempt.
    pub mistakes: BTreeMap<String, Option<MemoryState>>,
}

impl GameHistory {
    pub fn record_mistake_attempt(&mut self, puzzle_id: &str, is_solved: bool, time: u64) {
        match self.mistakes.get_mut(puzzle_id) {
            Some(Some(memory)) => memory.record_review(is_solved, time),
            Some(memory) => {
                *memory = Some(MemoryState::new(if is_solved { RecallGrade::Good } else { RecallGrade::Again }, time));
            }
            None => {}
        }
    }

    pub fn count_failures(&self, concept: usize) -> usize {
        self.recent_failures.values().flatten().filter(|other| **other == concept).count()
    }
}
