//! Draws distinct puzzles from the bank as lesson steps. The caller runs the queries.

use std::collections::BTreeSet;

use tabiya_puzzles::{Puzzle, bank::PuzzleQuery};

use crate::{authoring, concepts::Concepts};

pub struct PuzzleSelection {
    query: PuzzleQuery,
    target_count: usize,
    drawn_ids: BTreeSet<String>,
    /// Each step's puzzle rating and text.
    steps: Vec<(u32, String)>,
}

impl PuzzleSelection {
    pub const MAX_COUNT: usize = 60;

    /// `count` is limited to [`Self::MAX_COUNT`].
    pub fn new(query: PuzzleQuery, count: usize) -> PuzzleSelection {
        PuzzleSelection {
            query,
            target_count: count.min(Self::MAX_COUNT),
            drawn_ids: BTreeSet::new(),
            steps: Vec::new(),
        }
    }

    /// Returns `None` if the selection is complete.
    pub fn get_next_query(&self) -> Option<&PuzzleQuery> {
        (self.steps.len() < self.target_count).then_some(&self.query)
    }

    pub fn has_drawn(&self, puzzle_id: &str) -> bool {
        self.drawn_ids.contains(puzzle_id)
    }

    /// Adds a query's answer, unless it was drawn before, its moves are illegal, or `is_excluded` holds for its text.
    pub fn add_puzzle(&mut self, puzzle: &Puzzle, concepts: &Concepts, is_excluded: impl Fn(&str) -> bool) {
        self.query.seed = self.query.seed.wrapping_add(1);
        if self.drawn_ids.insert(puzzle.id.clone())
            && self.steps.len() < self.target_count
            && let Ok(step) = authoring::create_puzzle_step(puzzle, &self.query.themes.concat(), concepts)
            && !is_excluded(&step)
        {
            self.steps.push((puzzle.rating, step));
        }
    }

    /// Returns the step texts in ascending order of rating.
    pub fn into_steps(mut self) -> Vec<String> {
        self.steps.sort();
        self.steps.into_iter().map(|(_, step)| step).collect()
    }
}
