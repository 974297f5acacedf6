//! The mastery of every concept, with priors from the graph of prerequisites.

use super::{concept_state::ConceptState, model::Learner};

/// A concept counts as mastered from this probability.
pub const MASTERY_THRESHOLD: f64 = 0.93;
/// The probability that a concept is known although a prerequisite is not.
const MIN_PRIOR: f64 = 0.05;
const MAX_PRIOR: f64 = 0.96;
/// A mastered concept multiplies the prior odds of each of its ancestors by at least this.
const MIN_MASTERED_SUPPORT: f64 = 8.0;
const MAX_SUPPORT: f64 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MasteryStatus {
    New,
    Learning,
    /// The concept is untested, but concepts that depend on it are known.
    Inferred,
    Mastered,
}

impl Learner {
    /// Returns the probability that each concept is known.
    pub fn compute_mastery(&self) -> Vec<f64> {
        let known_share = f64::from(self.pretested_known_count + 1) / f64::from(self.pretested_count + 2);
        self.compute_mastery_with_prior(if self.pretested_count == 0 { 0.1 } else { known_share.min(0.75) })
    }

    /// `base_prior` is the probability that a concept is known if its prerequisites are.
    pub(super) fn compute_mastery_with_prior(&self, base_prior: f64) -> Vec<f64> {
        // A known concept is evidence for all its ancestors. An unknown one is weak evidence against any one of them.
        let mut supports = vec![1.0; self.states.len()];
        for (concept, state) in self.concepts.iter().zip(&self.states) {
            let is_mastered = state.compute_mastery(base_prior) >= MASTERY_THRESHOLD;
            let likelihood_ratio = state.compute_likelihood(base_prior) / state.compute_likelihood(MIN_PRIOR);
            let support = likelihood_ratio.max(if is_mastered { MIN_MASTERED_SUPPORT } else { 1.0 });
            for &ancestor in &concept.ancestors {
                supports[ancestor] = f64::min(supports[ancestor] * support, MAX_SUPPORT);
            }
        }
        let mut mastery: Vec<f64> = Vec::new();
        for ((concept, state), support) in self.concepts.iter().zip(&self.states).zip(supports) {
            let prior = concept.parents.iter().map(|parent| mastery[*parent]).fold(base_prior, f64::min).max(MIN_PRIOR);
            mastery.push(state.compute_mastery(f64::min(prior * support / (prior * support + 1.0 - prior), MAX_PRIOR)));
        }
        mastery
    }

    pub fn list_mastery_statuses(&self) -> Vec<MasteryStatus> {
        let get_status =
            |(mastery, state): (f64, &ConceptState)| match (mastery >= MASTERY_THRESHOLD, state.attempt_count > 0) {
                (true, true) => MasteryStatus::Mastered,
                (true, false) => MasteryStatus::Inferred,
                (false, true) => MasteryStatus::Learning,
                (false, false) => MasteryStatus::New,
            };
        self.compute_mastery().into_iter().zip(&self.states).map(get_status).collect()
    }

    /// Whether the lesson teaches a concept, and all its concepts are mastered.
    pub fn knows_lesson(&self, lesson_id: &str) -> bool {
        let mastery = self.compute_mastery();
        let mut concepts = self.concepts.taught_by(lesson_id).peekable();
        concepts.peek().is_some() && concepts.all(|concept| mastery[concept] >= MASTERY_THRESHOLD)
    }

    pub fn count_mastered_concepts(&self) -> usize {
        self.compute_mastery().into_iter().filter(|mastery| *mastery >= MASTERY_THRESHOLD).count()
    }
}
