//! A simulated learner's true skills. They grow with practice, and are never forgotten.

use std::f64::consts::LN_10;

use fastrand::Rng;
use serde::Serialize;

use crate::concepts::Concepts;

/// A concept is truly mastered when this share of typical exercises would be solved.
const TRUE_MASTERY: f64 = 0.75;
/// The probability that a learner who lacks a concept also lacks one that depends on it.
const GAP_PROPAGATION: f64 = 0.9;
/// The probability of solving a question that belongs to no concept. It is the target of rated practice.
const DEFAULT_SOLVE_PROBABILITY: f64 = 2.0 / 3.0;

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum LearningModel {
    /// The log-odds grow with each exercise, more slowly while a prerequisite is weak. Exercises vary in difficulty.
    Gradual,
    /// Errors fall as a power of practice, and an exercise also fails on an error in any prerequisite.
    PowerLaw,
}

pub(super) struct SimulatedStudent<'a> {
    model: LearningModel,
    concepts: &'a Concepts,
    /// For each concept, the practice so far, in exercises.
    practice: Vec<f64>,
    learning_speed: f64,
    random: Rng,
}

/// Returns whether each concept is unknown. `unknown_share` of them are.
fn generate_gaps(concepts: &Concepts, unknown_share: f64, random: &mut Rng) -> Vec<bool> {
    let expected_count = (unknown_share * concepts.len() as f64).round() as usize;
    let count_gaps = |gaps: &[bool]| gaps.iter().filter(|is_unknown| **is_unknown).count();
    let mut gaps = vec![false; concepts.len()];
    while count_gaps(&gaps) < expected_count {
        let root = random.usize(..concepts.len());
        let is_unknown = |index: usize| {
            gaps[index]
                || index == root
                || (concepts[index].ancestors.contains(&root) && random.f64() < GAP_PROPAGATION)
        };
        let extended: Vec<bool> = (0..concepts.len()).map(is_unknown).collect();
        if count_gaps(&extended) <= expected_count {
            gaps = extended;
        }
    }
    gaps
}

impl SimulatedStudent<'_> {
    pub fn new(model: LearningModel, concepts: &Concepts, unknown_share: f64, seed: u64) -> SimulatedStudent<'_> {
        let mut random = Rng::with_seed(seed);
        let gaps = generate_gaps(concepts, unknown_share, &mut random);
        let generate_practice = |is_unknown| if is_unknown { random.f64() } else { 10.0 + 10.0 * random.f64() };
        let practice = gaps.into_iter().map(generate_practice).collect();
        SimulatedStudent { model, concepts, practice, learning_speed: 0.7 + 0.6 * random.f64(), random }
    }

    /// `difficulty` is in log-odds, relative to a typical exercise.
    fn compute_skill(&self, concept: usize, difficulty: f64) -> f64 {
        match self.model {
            LearningModel::Gradual => 0.95 / (1.0 + (1.4 + difficulty - 0.4 * self.practice[concept]).exp()),
            LearningModel::PowerLaw => 1.0 - 0.85 * (1.0 + self.practice[concept] / 6.0).powf(-1.7),
        }
    }

    pub fn has_mastered(&self, concept: usize) -> bool {
        self.compute_skill(concept, 0.0) >= TRUE_MASTERY
    }

    /// Returns whether the answer is correct. The learner gains practice only if `is_practice`, and not from a test.
    ///
    /// `puzzle_rating` changes the odds by Elo's curve, from its difference to the concept's typical rating.
    pub fn answer_question(&mut self, concept: Option<usize>, puzzle_rating: Option<u32>, is_practice: bool) -> bool {
        let Some(concept) = concept else { return self.random.f64() < DEFAULT_SOLVE_PROBABILITY };
        let definition = &self.concepts[concept];
        let difficulty = 2.0 * self.random.f64() - 1.0;
        let get_readiness = |parent: &usize| (self.compute_skill(*parent, 0.0) / TRUE_MASTERY).min(1.0);
        let readiness: f64 = definition.parents.iter().map(get_readiness).product();
        let (mut probability, gain) = match self.model {
            LearningModel::Gradual => (self.compute_skill(concept, difficulty), readiness),
            LearningModel::PowerLaw => (self.compute_skill(concept, 0.0) * readiness.sqrt(), 1.0),
        };
        if let (Some(rating), Some((_, typical_rating))) = (puzzle_rating, &definition.puzzles) {
            let odds_ratio = ((f64::from(rating) - f64::from(*typical_rating)) * LN_10 / 400.0).exp();
            probability /= probability + (1.0 - probability) * odds_ratio;
        }
        if is_practice {
            self.practice[concept] += self.learning_speed * gain;
        }
        self.random.f64() < probability
    }
}
