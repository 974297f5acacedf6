//! Measures the accuracy of an assessment on simulated learners whose levels are known.

use std::{convert::Infallible, f64::consts::TAU};

use fastrand::Rng;
use tabiya_puzzles::{Puzzle, bank::PuzzleBank};

use super::{method::AssessmentMethod, session::AssessmentSession};

/// The simulated learners' ratings are evenly spaced in this range.
pub const SIMULATED_RATING_RANGE: [u32; 2] = [600, 2400];

#[derive(Clone, Copy, Debug)]
pub struct AssessmentAccuracy {
    /// The root-mean-square error of the estimated rating.
    pub rms_error: f64,
    /// The fraction of 90% intervals that contain the true rating.
    pub coverage: f64,
    pub mean_question_count: f64,
}

pub fn simulate_assessment(method: &AssessmentMethod, bank: &PuzzleBank, learner_count: u32) -> AssessmentAccuracy {
    let [min_rating, max_rating] = SIMULATED_RATING_RANGE.map(f64::from);
    let mut squared_error_sum = 0.0;
    let mut covered_count = 0.0;
    let mut question_count = 0.0;
    for index in 0..learner_count {
        let mut random = Rng::with_seed(index.into());
        let true_rating = min_rating + (max_rating - min_rating) * (f64::from(index) + 0.5) / f64::from(learner_count);
        // Each learner has a different quiz id, so that a fixed test is averaged over many selections of puzzles.
        let id = index.to_string();
        let mut session = AssessmentSession::new(method, &id, &id);
        let Ok(()) =
            session.run_with_bank(bank, |puzzle| Ok::<_, Infallible>(sample_answer(true_rating, puzzle, &mut random)));
        let level = session.estimate_level();
        let error = level.rating - true_rating;
        squared_error_sum += error.powi(2);
        covered_count += f64::from(error.abs() <= level.get_margin());
        question_count += session.count_asked() as f64;
    }
    let learner_count = f64::from(learner_count);
    AssessmentAccuracy {
        rms_error: (squared_error_sum / learner_count).sqrt(),
        coverage: covered_count / learner_count,
        mean_question_count: question_count / learner_count,
    }
}

/// Samples from the Elo curve, after adding a normal error of the expected size to the puzzle's rating.
fn sample_answer(learner_rating: f64, puzzle: &Puzzle, random: &mut Rng) -> bool {
    let z_score = (-2.0 * (1.0 - random.f64()).ln()).sqrt() * (TAU * random.f64()).cos();
    let puzzle_rating = f64::from(puzzle.rating) + z_score * puzzle.get_rating_error();
    random.f64() < 1.0 / (1.0 + 10_f64.powf((puzzle_rating - learner_rating) / 400.0))
}
