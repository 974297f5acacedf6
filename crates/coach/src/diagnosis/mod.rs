//! Error rates across a player's games, with their confidence intervals.

mod rate;
mod statistics;

pub use rate::{ErrorRate, ErrorTrend};
pub use statistics::{Diagnosis, MotifDiagnosis, OpeningDiagnosis, TrendComparison};
