//! Chooses the placement test's questions.

use super::{mastery::MASTERY_THRESHOLD, model::Learner};

pub const MAX_PLACEMENT_QUESTIONS: usize = 20;
const MIN_PLACEMENT_QUESTIONS: usize = 3;
/// A concept with a lower mastery is assumed to be unknown, and is not asked.
const MIN_UNCERTAIN_MASTERY: f64 = 0.2;
/// The number of unmastered concepts that a retake chooses from.
const RETAKE_CANDIDATE_COUNT: usize = 12;

impl Learner {
    /// Returns the concept whose answer should settle the most others, or `None` if the test is over.
    pub fn select_placement_concept(&self, answer_count: usize) -> Option<usize> {
        if answer_count >= MAX_PLACEMENT_QUESTIONS {
            return None;
        }
        let mastery =
            if self.pretested_count == 0 { self.compute_mastery_with_prior(0.5) } else { self.compute_mastery() };
        let unmastered = (0..mastery.len()).filter(|&concept| mastery[concept] < MASTERY_THRESHOLD);
        let is_uncertain =
            |&concept: &usize| mastery[concept] >= MIN_UNCERTAIN_MASTERY && !self.states[concept].is_taught;
        let mut candidates: Vec<usize> = unmastered.clone().filter(is_uncertain).collect();
        // A retake asks about concepts that the earlier answers settled.
        if candidates.is_empty() && answer_count < MIN_PLACEMENT_QUESTIONS {
            candidates = unmastered.take(RETAKE_CANDIDATE_COUNT).collect();
        }
        let compute_priority = |concept: &usize| {
            let is_ancestor = |ancestor: &usize, of: &usize| self.concepts[*of].ancestors.contains(ancestor);
            let ancestor_count = candidates.iter().filter(|other| is_ancestor(other, concept)).count();
            let descendant_count = candidates.iter().filter(|other| is_ancestor(concept, other)).count();
            (ancestor_count + 1) * (descendant_count + 1) / (1 + self.states[*concept].attempt_count as usize)
        };
        candidates.iter().copied().max_by_key(compute_priority)
    }
}
