//! Evidence and recommendations from the learner's reviewed games.

use tabiya_coach::review::{MotifOutcome, ReviewSummary};

use super::{
    concept_state::Evidence,
    mastery::MASTERY_THRESHOLD,
    memory::MIN_REVIEW_INTERVAL_MS,
    model::Learner,
    recommendation::{Activity, Recommendation, RecommendationReason},
};
use crate::concepts::Concept;

/// The number of games that recommendations consider.
const MAX_RECENT_GAMES: usize = 20;
const MIN_FAILURE_COUNT: usize = 2;

/// Counts the motifs of `concept` that were missed or allowed in `game`.
fn count_game_failures(game: &ReviewSummary, concept: &Concept) -> usize {
    let failures = game.moments.iter().filter(|moment| moment.outcome != MotifOutcome::Found);
    failures.filter(|moment| concept.motifs.contains(&moment.motif)).count()
}

impl Learner {
    /// Only the first review of a game counts.
    pub(super) fn observe_game(&mut self, game: &ReviewSummary) {
        if !self.games.reviewed_ids.insert(game.game.clone()) {
            return;
        }
        let mut failed_concepts = Vec::new();
        for (index, concept) in self.concepts.iter().enumerate() {
            if game.moments.iter().any(|moment| concept.motifs.contains(&moment.motif)) {
                let failure_count = count_game_failures(game, concept);
                failed_concepts.resize(failed_concepts.len() + failure_count, index);
                self.states[index].update_likelihoods(Evidence::GAME, failure_count == 0);
            }
        }
        self.games.recent_failures.insert(game.game.clone(), failed_concepts);
        if self.games.recent_failures.len() > MAX_RECENT_GAMES {
            self.games.recent_failures.pop_first();
        }
        for puzzle in &game.drills {
            self.games.mistakes.entry(puzzle.id.clone()).or_default();
        }
    }

    pub fn has_reviewed(&self, game_id: &str) -> bool {
        self.games.reviewed_ids.contains(game_id)
    }

    /// Returns the concept with the most failures in recent games, among those not attempted in the last 16 hours.
    pub fn recommend_from_games(&self, now: u64) -> Option<Recommendation> {
        let is_eligible =
            |&concept: &usize| now.saturating_sub(self.states[concept].last_attempt_time) > MIN_REVIEW_INTERVAL_MS;
        let candidates = (0..self.states.len()).rev().filter(is_eligible);
        let concept = candidates.max_by_key(|concept| self.games.count_failures(*concept))?;
        let failure_count = self.games.count_failures(concept);
        let game_count = self.games.recent_failures.len();
        let reason = RecommendationReason::FailedInRecentGames { failure_count, game_count };
        (failure_count >= MIN_FAILURE_COUNT).then(|| self.create_game_recommendation(concept, reason))
    }

    /// Lists the concepts that were missed or allowed in `game`.
    pub fn list_game_recommendations(&self, game: &ReviewSummary) -> impl Iterator<Item = Recommendation> {
        (0..self.concepts.len())
            .filter(|concept| count_game_failures(game, &self.concepts[*concept]) > 0)
            .map(|concept| self.create_game_recommendation(concept, RecommendationReason::FailedInGame))
    }

    fn create_game_recommendation(&self, concept: usize, reason: RecommendationReason) -> Recommendation {
        let is_learned = self.has_finished_concept(concept) || self.compute_mastery()[concept] >= MASTERY_THRESHOLD;
        Recommendation { concept, activity: if is_learned { Activity::Practice } else { Activity::Lesson }, reason }
    }

    /// Lists the puzzle ids of the mistakes that are due for review, and then of the unattempted ones, latest first.
    pub fn list_due_mistakes(&self, now: u64) -> Vec<&str> {
        let mistakes = &self.games.mistakes;
        let due = mistakes.iter().filter(|(_, memory)| memory.is_some_and(|memory| memory.is_due(now)));
        let unattempted = mistakes.iter().rev().filter(|(_, memory)| memory.is_none());
        due.chain(unattempted).map(|(id, _)| id.as_str()).collect()
    }
}
