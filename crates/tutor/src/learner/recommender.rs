//! Chooses the concept to study next.

use super::{
    mastery::MASTERY_THRESHOLD,
    memory::MemoryState,
    model::Learner,
    recommendation::{Activity, Recommendation, RecommendationReason},
};
use crate::progress::DAY_MS;

/// A concept with a lower mastery is taught without a check.
const CHECK_THRESHOLD: f64 = 0.45;
/// Difficulty with a concept, and a test of a prerequisite, are ignored after this time.
const EVIDENCE_LIFETIME_MS: u64 = 7 * DAY_MS;
/// A concept that this many answers have not settled is taught.
const MAX_CHECK_ATTEMPTS: u32 = 4;

fn find_least_mastered(concepts: impl Iterator<Item = usize>, mastery: &[f64]) -> Option<usize> {
    concepts.min_by(|left, right| mastery[*left].total_cmp(&mastery[*right]))
}

impl Learner {
    fn get_concept_name(&self, concept: usize) -> String {
        self.concepts[concept].name.clone()
    }

    fn select_activity(&self, concept: usize, mastery: &[f64]) -> Activity {
        let state = &self.states[concept];
        if self.has_finished_concept(concept) {
            Activity::Practice
        } else if !state.is_taught && state.attempt_count < MAX_CHECK_ATTEMPTS && mastery[concept] >= CHECK_THRESHOLD {
            Activity::Check
        } else {
            Activity::Lesson
        }
    }

    /// Returns the prerequisite that may cause the difficulty with `concept`, or `None` if there is no difficulty.
    /// The search descends only through prerequisites that are tested and not mastered.
    pub fn recommend_prerequisite(&self, concept: usize, now: u64) -> Option<Recommendation> {
        let mastery = self.compute_mastery();
        if !self.states[concept].is_struggling() || mastery[concept] >= MASTERY_THRESHOLD {
            return None;
        }
        let mut recommendation = None;
        let mut current = concept;
        loop {
            let is_candidate = |&parent: &usize| {
                let state = &self.states[parent];
                if self.states[current].is_struggling() {
                    mastery[parent] < MASTERY_THRESHOLD
                        || state.attempt_count == 0
                        || now.saturating_sub(state.last_attempt_time) > EVIDENCE_LIFETIME_MS
                } else {
                    mastery[parent] < CHECK_THRESHOLD
                }
            };
            let candidates = self.concepts[current].parents.iter().copied().filter(is_candidate);
            let Some(parent) = find_least_mastered(candidates, &mastery) else { return recommendation };
            let needs_check = mastery[parent] >= MASTERY_THRESHOLD || self.states[parent].attempt_count == 0;
            let activity = if needs_check { Activity::Check } else { self.select_activity(parent, &mastery) };
            let reason = RecommendationReason::WeakPrerequisite {
                concept: self.get_concept_name(concept),
                prerequisite: self.get_concept_name(parent),
            };
            recommendation = Some(Recommendation { concept: parent, activity, reason });
            if activity == Activity::Check {
                return recommendation;
            }
            current = parent;
        }
    }

    /// After recent difficulty with a concept, returns its weak prerequisite, and then the concept itself.
    pub fn recommend_remediation(&self, now: u64) -> Option<Recommendation> {
        let mastery = self.compute_mastery();
        let (concept, time) = self.difficult_concept?;
        if mastery[concept] >= MASTERY_THRESHOLD || now.saturating_sub(time) >= EVIDENCE_LIFETIME_MS {
            return None;
        }
        self.recommend_prerequisite(concept, now).or_else(|| {
            let activity = self.select_activity(concept, &mastery);
            let reason = RecommendationReason::ReturnToConcept { concept: self.get_concept_name(concept) };
            (activity != Activity::Practice).then_some(Recommendation { concept, activity, reason })
        })
    }

    /// Returns the remediation if there is one, or else the first concept that is neither mastered nor finished.
    pub fn recommend_next(&self, now: u64) -> Option<Recommendation> {
        self.recommend_remediation(now).or_else(|| self.recommend_first_unfinished())
    }

    fn recommend_first_unfinished(&self) -> Option<Recommendation> {
        let mastery = self.compute_mastery();
        let concept = (0..mastery.len())
            .find(|&concept| mastery[concept] < MASTERY_THRESHOLD && !self.has_finished_concept(concept))?;
        let activity = self.select_activity(concept, &mastery);
        let reason = match self.concepts[concept].parents.last() {
            _ if activity == Activity::Check => RecommendationReason::ProbablyKnown,
            _ if self.states[concept].is_taught => RecommendationReason::LessonStarted,
            _ if self.states[concept].is_last_answer_wrong() => RecommendationReason::QuestionMissed,
            Some(parent) => RecommendationReason::BuildsOn { prerequisite: self.get_concept_name(*parent) },
            None => RecommendationReason::RootConcept,
        };
        Some(Recommendation { concept, activity, reason })
    }

    /// Returns the unmastered concept with the lowest mastery, among those of finished lessons.
    pub fn recommend_weakest(&self) -> Option<Recommendation> {
        let mastery = self.compute_mastery();
        let candidates = (0..mastery.len())
            .filter(|&concept| mastery[concept] < MASTERY_THRESHOLD && self.has_finished_concept(concept));
        let concept = find_least_mastered(candidates, &mastery)?;
        Some(Recommendation { concept, activity: Activity::Practice, reason: RecommendationReason::LowestMastery })
    }

    /// Lists the concepts that are due for review, by increasing probability of recall.
    pub fn list_due_reviews(&self, now: u64) -> Vec<Recommendation> {
        let mastery = self.compute_mastery();
        let is_learned = |concept: usize| mastery[concept] >= MASTERY_THRESHOLD || self.has_finished_concept(concept);
        let memories = self.states.iter().enumerate().filter_map(|(concept, state)| Some((concept, state.memory?)));
        let mut due: Vec<_> = memories.filter(|(concept, memory)| is_learned(*concept) && memory.is_due(now)).collect();
        due.sort_by(|left, right| left.1.compute_recall(now).total_cmp(&right.1.compute_recall(now)));
        let create_recommendation = |(concept, memory): (usize, MemoryState)| {
            let day_count = (now.saturating_sub(memory.last_review_time) / DAY_MS).max(1);
            let reason = RecommendationReason::ReviewDue { concept: self.get_concept_name(concept), day_count };
            Recommendation { concept, activity: Activity::Practice, reason }
        };
        due.into_iter().map(create_recommendation).collect()
    }
}
