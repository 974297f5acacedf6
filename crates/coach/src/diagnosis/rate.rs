//! An error rate with its confidence interval.

use tabiya_messages::Localize;

use crate::review::ErrorCount;

/// The normal quantile of a two-sided 90% interval.
const Z_SCORE: f64 = 1.645;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ErrorRate {
    pub errors: u32,
    pub chances: u32,
    pub lower_bound: f64,
    pub upper_bound: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "review-trend")]
pub enum ErrorTrend {
    TooFewGames,
    /// The 90% interval of the difference contains zero.
    Unclear,
    Falling,
    Rising,
}

impl ErrorRate {
    /// Computes Wilson's interval from one count per game, widened by the overdispersion between games.
    pub fn from_games(games: impl IntoIterator<Item = ErrorCount>) -> ErrorRate {
        let games: Vec<ErrorCount> = games.into_iter().filter(|game| game.opportunity_count > 0).collect();
        let ErrorCount { error_count: errors, opportunity_count: chances } = games.iter().copied().sum();
        let rate = ErrorRate { errors, chances, lower_bound: 0.0, upper_bound: 1.0 };
        if chances == 0 {
            return rate;
        }
        let proportion = rate.get_proportion();
        let game_count = games.len() as f64;
        let sample_size = f64::from(chances);
        let squared_residuals: f64 = games
            .iter()
            .map(|game| (f64::from(game.error_count) - proportion * f64::from(game.opportunity_count)).powi(2))
            .sum();
        let binomial_variance = sample_size * proportion * (1.0 - proportion);
        // `max` discards the NaN that results from one game, or from a proportion of 0 or 1.
        let design_effect = (squared_residuals * game_count / (game_count - 1.0) / binomial_variance).max(1.0);
        let correction = Z_SCORE * Z_SCORE * design_effect.min(sample_size / game_count) / sample_size;
        let center = proportion + correction / 2.0;
        let half_width = (correction * (proportion * (1.0 - proportion) + correction / 4.0)).sqrt();
        ErrorRate {
            lower_bound: ((center - half_width) / (1.0 + correction)).max(0.0),
            upper_bound: (center + half_width) / (1.0 + correction),
            ..rate
        }
    }

    /// Returns 0 if `chances` is 0.
    pub fn get_proportion(self) -> f64 {
        f64::from(self.errors) / f64::from(self.chances.max(1))
    }

    /// Uses Newcombe's interval for the difference.
    pub(super) fn is_significantly_below(self, other: ErrorRate) -> bool {
        let margin = (self.upper_bound - self.get_proportion()).hypot(other.get_proportion() - other.lower_bound);
        other.get_proportion() - self.get_proportion() > margin
    }
}
