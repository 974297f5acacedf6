//! A Bayesian estimate of a player's level, by item response theory, on the scale of puzzle ratings.

use std::f64::consts::{LN_10, PI};

use tabiya_puzzles::Puzzle;

/// The z-score of a two-sided 90% interval.
const INTERVAL_Z_SCORE: f64 = 1.645;
const VARIANCE_PER_PUZZLE: f64 = 10.0 * 10.0;
const VARIANCE_PER_DAY: f64 = 12.0 * 12.0;

/// A normal distribution over the level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LevelEstimate {
    pub rating: f64,
    pub deviation: f64,
}

/// A rating and its 90% interval, each rounded to the nearest ten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RatingInterval {
    pub low: u32,
    pub rating: u32,
    pub high: u32,
}

impl Default for LevelEstimate {
    /// The prior distribution.
    fn default() -> LevelEstimate {
        LevelEstimate { rating: 1500.0, deviation: 550.0 }
    }
}

/// Returns the probability that a player of `rating` solves `puzzle`.
/// The error of the puzzle's rating flattens the Elo curve, as in Glicko.
pub fn compute_solve_probability(rating: f64, puzzle: &Puzzle) -> f64 {
    let slope = LN_10 / 400.0;
    let flattening = (1.0 + 3.0 * (slope * puzzle.get_rating_error() / PI).powi(2)).sqrt();
    1.0 / (1.0 + (slope * (f64::from(puzzle.rating) - rating) / flattening).exp())
}

impl LevelEstimate {
    /// Applies Bayes's rule on a grid, and returns the normal distribution with the posterior's mean and variance.
    #[must_use]
    pub fn apply_answer(self, puzzle: &Puzzle, is_solved: bool) -> LevelEstimate {
        let mut weight_sum = 0.0;
        let mut first_moment = 0.0;
        let mut second_moment = 0.0;
        for z_score in (-6..=6).map(|index| 0.8 * f64::from(index)) {
            let probability = compute_solve_probability(self.rating + z_score * self.deviation, puzzle);
            let weight = (-z_score * z_score / 2.0).exp() * if is_solved { probability } else { 1.0 - probability };
            weight_sum += weight;
            first_moment += weight * z_score;
            second_moment += weight * z_score * z_score;
        }
        if !weight_sum.is_normal() {
            return self;
        }
        let mean = first_moment / weight_sum;
        LevelEstimate {
            rating: self.rating + mean * self.deviation,
            deviation: self.deviation * (second_moment / weight_sum - mean * mean).sqrt(),
        }
    }

    /// Adds the drift of one puzzle and of `day_count` days to the variance, up to the prior's.
    #[must_use]
    pub fn apply_elapsed_days(self, day_count: f64) -> LevelEstimate {
        let variance = self.deviation.powi(2) + VARIANCE_PER_PUZZLE + VARIANCE_PER_DAY * day_count;
        LevelEstimate { deviation: variance.sqrt().min(LevelEstimate::default().deviation), ..self }
    }

    /// Returns half the width of the 90% interval.
    pub fn get_margin(self) -> f64 {
        INTERVAL_Z_SCORE * self.deviation
    }

    pub fn get_rounded_interval(self) -> RatingInterval {
        let round_rating = |offset: f64| ((self.rating + offset) / 10.0).round() as u32 * 10;
        RatingInterval {
            low: round_rating(-self.get_margin()),
            rating: round_rating(0.0),
            high: round_rating(self.get_margin()),
        }
    }
}
