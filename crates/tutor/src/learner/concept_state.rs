//! Bayesian knowledge tracing for one concept.

use super::memory::MemoryState;

/// The probability that a known concept is forgotten between two answers.
const FORGETTING_RATE: f64 = 0.01;

/// What one kind of observation shows about a concept.
#[derive(Clone, Copy, Debug)]
pub struct Evidence {
    /// The probability of a correct answer if the concept is unknown.
    pub correct_if_unknown: f64,
    pub correct_if_known: f64,
    /// The probability that an unknown concept is learned from the exercise.
    pub learning_rate: f64,
    pub is_instruction: bool,
}

impl Evidence {
    /// A lesson names the concept and guides the learner, so a correct answer is weaker evidence than in a test.
    pub const LESSON: Evidence =
        Evidence { correct_if_unknown: 0.45, correct_if_known: 0.88, learning_rate: 0.13, is_instruction: true };
    pub const TEST: Evidence =
        Evidence { correct_if_unknown: 0.25, correct_if_known: 0.88, learning_rate: 0.11, is_instruction: false };
    /// A game in which the concept occurred. It is correct only if every occurrence was, so both probabilities are low.
    pub const GAME: Evidence =
        Evidence { correct_if_unknown: 0.3, correct_if_known: 0.55, learning_rate: 0.0, is_instruction: false };

    /// Returns `false` for a wrong answer that is common even when the concept is known.
    pub(super) fn is_informative(self, is_correct: bool) -> bool {
        is_correct || self.correct_if_known > 0.7
    }
}

/// The likelihood of the answers so far, jointly with the concept being unknown now, or known now.
#[derive(Clone, Copy, Debug)]
pub(super) struct Likelihoods {
    pub unknown: f64,
    pub known: f64,
}

#[derive(Clone, Debug)]
pub(super) struct ConceptState {
    pub initially_unknown: Likelihoods,
    pub initially_known: Likelihoods,
    /// One bit for each informative answer, set if it was wrong. The latest is the least significant.
    pub recent_misses: u8,
    pub attempt_count: u32,
    pub last_attempt_time: u64,
    pub is_taught: bool,
    pub memory: Option<MemoryState>,
}

impl Default for ConceptState {
    fn default() -> ConceptState {
        ConceptState {
            initially_unknown: Likelihoods { unknown: 1.0, known: 0.0 },
            initially_known: Likelihoods { unknown: 0.0, known: 1.0 },
            recent_misses: 0,
            attempt_count: 0,
            last_attempt_time: 0,
            is_taught: false,
            memory: None,
        }
    }
}

impl ConceptState {
    pub fn record_answer(&mut self, evidence: Evidence, is_correct: bool, time: u64) {
        self.update_likelihoods(evidence, is_correct);
        if evidence.is_informative(is_correct) {
            self.recent_misses = self.recent_misses << 1 | u8::from(!is_correct);
        }
        self.attempt_count += 1;
        self.last_attempt_time = time;
        self.is_taught |= evidence.is_instruction;
    }

    pub fn update_likelihoods(&mut self, evidence: Evidence, is_correct: bool) {
        let [if_unknown, if_known] = [evidence.correct_if_unknown, evidence.correct_if_known]
            .map(|probability| if is_correct { probability } else { 1.0 - probability });
        let mut total = 0.0;
        for Likelihoods { unknown, known } in [&mut self.initially_unknown, &mut self.initially_known] {
            let transition = *unknown * if_unknown * evidence.learning_rate - *known * if_known * FORGETTING_RATE;
            *unknown = *unknown * if_unknown - transition;
            *known = *known * if_known + transition;
            total = total + *unknown + *known;
        }
        for Likelihoods { unknown, known } in [&mut self.initially_unknown, &mut self.initially_known] {
            *unknown /= total;
            *known /= total;
        }
    }

    pub fn is_last_answer_wrong(&self) -> bool {
        self.recent_misses & 1 == 1
    }

    /// Whether two of the last three answers were wrong, on a concept that has been taught or practised.
    pub fn is_struggling(&self) -> bool {
        (self.is_taught || self.attempt_count >= 3) && (self.recent_misses & 0b111).count_ones() >= 2
    }

    /// `prior` is the probability that the concept was known before the first answer.
    pub fn compute_likelihood(&self, prior: f64) -> f64 {
        let [if_unknown, if_known] = [self.initially_unknown, self.initially_known].map(|row| row.unknown + row.known);
        (1.0 - prior) * if_unknown + prior * if_known
    }

    pub fn compute_mastery(&self, prior: f64) -> f64 {
        ((1.0 - prior) * self.initially_unknown.known + prior * self.initially_known.known)
            / self.compute_likelihood(prior)
    }
}
