//! Elo, the likelihood of superiority and the SPRT, computed as fastchess does.

use std::{
    f64::consts::{LN_10, SQRT_2},
    str::FromStr,
};

use serde::Serialize;
use tabiya_chess::create_excerpt;
use thiserror::Error;

/// The 97.5% quantile of the standard normal distribution.
const Z_95: f64 = 1.959_964;
const NORMALISED_ELO_SCALE: f64 = 800.0 / LN_10;
/// ln(0.95 / 0.05): an SPRT ends when the magnitude of its log-likelihood ratio reaches this value.
pub const LLR_BOUND: f64 = 2.944_438_979;
/// Replaces a count of zero, for which the likelihood is undefined.
const MIN_COUNT: f64 = 0.001;
const MAX_ELO_BOUND: f64 = 1000.0;

/// A sequential probability ratio test on the first engine's lead, with both error rates at 5%.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    pub lower_elo: f64,
    pub upper_elo: f64,
    /// The bounds are in logistic Elo instead of normalised Elo.
    pub is_logistic: bool,
}

#[derive(Clone, Debug, Error, PartialEq)]
#[error("\"{text}\" is not two Elo bounds, the lower first, such as 0,5")]
pub struct InvalidSprtBounds {
    pub text: String,
}

/// Parses normalised bounds such as `0,5`.
impl FromStr for Sprt {
    type Err = InvalidSprtBounds;

    fn from_str(text: &str) -> Result<Sprt, InvalidSprtBounds> {
        match text.split([',', ' ']).filter(|field| !field.is_empty()).map(str::parse).collect::<Vec<_>>()[..] {
            [Ok(lower_elo), Ok(upper_elo)]
                if -MAX_ELO_BOUND <= lower_elo && lower_elo < upper_elo && upper_elo <= MAX_ELO_BOUND =>
            {
                Ok(Sprt { lower_elo, upper_elo, is_logistic: false })
            }
            _ => Err(InvalidSprtBounds { text: create_excerpt(text) }),
        }
    }
}

/// Sample counts by ascending score: three for games (lost, drawn, won), or five for pairs of games.
#[derive(Clone, Copy)]
pub struct ScoreHistogram<'a>(pub &'a [u32]);

/// Errors are the half-widths of 95% confidence intervals.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct EloEstimate {
    pub score: f64,
    pub elo: f64,
    /// Infinite if the interval includes a perfect score.
    pub error: f64,
    pub normalised: f64,
    pub normalised_error: f64,
    /// The likelihood of superiority.
    pub los: f64,
}

fn convert_score_to_elo(score: f64) -> f64 {
    // Adding zero turns -0.0 into 0.0.
    -400.0 * (1.0 / score.clamp(0.0, 1.0) - 1.0).log10() + 0.0
}

/// Returns `bin_count` scores that are evenly spaced from 0 to 1.
fn iter_bin_scores(bin_count: usize) -> impl Iterator<Item = f64> {
    (0..bin_count).map(move |index| index as f64 / (bin_count - 1) as f64)
}

fn compute_mean_and_variance(probabilities: &[f64]) -> (f64, f64) {
    let iter_bins = || iter_bin_scores(probabilities.len()).zip(probabilities);
    let mean: f64 = iter_bins().map(|(score, probability)| score * probability).sum();
    (mean, iter_bins().map(|(score, probability)| probability * (score - mean).powi(2)).sum())
}

/// Returns the maximum-likelihood distribution under which `get_offset` of a bin's score has a mean of zero.
fn fit_distribution(frequencies: &[f64], get_offset: impl Fn(f64) -> f64) -> Vec<f64> {
    let offsets: Vec<f64> = iter_bin_scores(frequencies.len()).map(get_offset).collect();
    let iter_probabilities = |multiplier: f64| {
        frequencies.iter().zip(&offsets).map(move |(frequency, offset)| frequency / (1.0 + multiplier * offset))
    };
    // Bisects for the Lagrange multiplier.
    let mut low = -1.0 / offsets.iter().copied().fold(f64::MIN, f64::max);
    let mut high = -1.0 / offsets.iter().copied().fold(f64::MAX, f64::min);
    for _ in 0..100 {
        let middle = (low + high) / 2.0;
        if iter_probabilities(middle).zip(&offsets).map(|(probability, offset)| probability * offset).sum::<f64>() > 0.0
        {
            low = middle;
        } else {
            high = middle;
        }
    }
    iter_probabilities((low + high) / 2.0).collect()
}

impl ScoreHistogram<'_> {
    fn count_games_per_sample(self) -> f64 {
        (self.0.len() / 2) as f64
    }

    /// Returns each bin's relative frequency and the sample count, with every count raised to `min_count`.
    fn compute_frequencies(self, min_count: f64) -> (Vec<f64>, f64) {
        let counts = self.0.iter().map(|count| f64::from(*count).max(min_count));
        let sample_count: f64 = counts.clone().sum();
        (counts.map(|count| count / sample_count).collect(), sample_count)
    }

    /// Returns `None` if there is no sample, or if one side has every point.
    pub fn estimate_elo(self) -> Option<EloEstimate> {
        let (frequencies, sample_count) = self.compute_frequencies(0.0);
        let (score, variance) =
            Some(compute_mean_and_variance(&frequencies)).filter(|(score, _)| *score > 0.0 && *score < 1.0)?;
        let standard_error = (variance / sample_count).sqrt();
        let lead = score - 0.5;
        let divide_lead = |divisor: f64| if lead == 0.0 { 0.0 } else { lead / divisor };
        let interval_width =
            convert_score_to_elo(score + Z_95 * standard_error) - convert_score_to_elo(score - Z_95 * standard_error);
        Some(EloEstimate {
            score,
            elo: convert_score_to_elo(score),
            // Samples that are all equal give no estimate of the variance.
            error: if variance > 0.0 { interval_width / 2.0 } else { f64::INFINITY },
            normalised: NORMALISED_ELO_SCALE * divide_lead((self.count_games_per_sample() * variance).sqrt()),
            normalised_error: NORMALISED_ELO_SCALE * Z_95 / (self.count_games_per_sample() * sample_count).sqrt(),
            los: (1.0 + libm::erf(divide_lead(standard_error * SQRT_2))) / 2.0,
        })
    }

    /// The constraint depends on the distribution's own moments, so it is solved by fixed-point iteration.
    fn fit_normalised_elo(self, frequencies: &[f64], elo: f64) -> Vec<f64> {
        let lead = self.count_games_per_sample().sqrt() * elo / NORMALISED_ELO_SCALE;
        let mut probabilities = vec![1.0 / frequencies.len() as f64; frequencies.len()];
        for _ in 0..10 {
            let (mean, variance) = compute_mean_and_variance(&probabilities);
            probabilities = fit_distribution(frequencies, |score| {
                score - 0.5 - lead * variance.sqrt() * (1.0 + (score - mean).powi(2) / variance) / 2.0
            });
        }
        probabilities
    }

    /// Returns the log-likelihood ratio of the upper bound to the lower bound.
    pub fn compute_llr(self, sprt: Sprt) -> f64 {
        let (frequencies, sample_count) = self.compute_frequencies(MIN_COUNT);
        let [lower, upper] = [sprt.lower_elo, sprt.upper_elo].map(|elo| {
            if sprt.is_logistic {
                fit_distribution(&frequencies, |score| score - 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)))
            } else {
                self.fit_normalised_elo(&frequencies, elo)
            }
        });
        let log_ratios = upper.iter().zip(lower).map(|(upper, lower)| (upper / lower).ln());
        sample_count * frequencies.iter().zip(log_ratios).map(|(frequency, ratio)| frequency * ratio).sum::<f64>()
    }
}
