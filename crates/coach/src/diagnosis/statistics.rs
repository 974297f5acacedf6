//! Groups a player's errors by motif, phase, clock, opening and date.

use std::{cmp::Reverse, collections::BTreeMap};

use super::rate::{ErrorRate, ErrorTrend};
use crate::review::{ClockBand, ErrorCount, GamePhase, MotifOutcome, ReviewSummary};

/// The minimum number of games in each half of a trend comparison.
const MIN_TREND_GAMES: usize = 4;
const MAX_OPENINGS: usize = 6;

/// A player's games, oldest first.
#[derive(Clone, Copy)]
pub struct Diagnosis<'a>(pub &'a [ReviewSummary]);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TrendComparison {
    pub older: ErrorRate,
    pub newer: ErrorRate,
    pub trend: ErrorTrend,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MotifDiagnosis {
    /// Out of the chances to use the motifs.
    pub missed: ErrorRate,
    /// Out of all moves that were not forced.
    pub allowed: ErrorRate,
    /// The trend of missed and allowed motifs per move.
    pub trend: ErrorTrend,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OpeningDiagnosis<'a> {
    pub name: &'a str,
    pub game_count: usize,
    /// Over the whole of each game.
    pub rate: ErrorRate,
}

fn count_occurrences(game: &ReviewSummary, motifs: &[String], outcome: MotifOutcome) -> u32 {
    game.moments.iter().filter(|moment| moment.outcome == outcome && motifs.contains(&moment.motif)).count() as u32
}

impl<'a> Diagnosis<'a> {
    fn compute_rate(self, count_errors: impl Fn(&ReviewSummary) -> ErrorCount) -> ErrorRate {
        ErrorRate::from_games(self.0.iter().map(count_errors))
    }

    fn compare_halves(self, count_errors: impl Fn(&ReviewSummary) -> ErrorCount) -> TrendComparison {
        let (older_games, newer_games) = self.0.split_at(self.0.len() / 2);
        let older = Diagnosis(older_games).compute_rate(&count_errors);
        let newer = Diagnosis(newer_games).compute_rate(&count_errors);
        let trend = if older_games.len() < MIN_TREND_GAMES {
            ErrorTrend::TooFewGames
        } else if newer.is_significantly_below(older) {
            ErrorTrend::Falling
        } else if older.is_significantly_below(newer) {
            ErrorTrend::Rising
        } else {
            ErrorTrend::Unclear
        };
        TrendComparison { older, newer, trend }
    }

    /// Returns the rate of mistakes and blunders.
    pub fn compute_overall_rate(self) -> ErrorRate {
        self.compute_rate(ReviewSummary::count_errors)
    }

    /// Compares the overall rate in the older half of the games with that in the newer half.
    pub fn compute_overall_trend(self) -> TrendComparison {
        self.compare_halves(ReviewSummary::count_errors)
    }

    pub fn diagnose_motifs(self, motifs: &[String]) -> MotifDiagnosis {
        let count = |game: &ReviewSummary, outcome| count_occurrences(game, motifs, outcome);
        let missed = self.compute_rate(|game| {
            let error_count = count(game, MotifOutcome::Missed);
            ErrorCount { error_count, opportunity_count: error_count + count(game, MotifOutcome::Found) }
        });
        let allowed = self
            .compute_rate(|game| ErrorCount { error_count: count(game, MotifOutcome::Allowed), ..game.count_errors() });
        let comparison = self.compare_halves(|game| {
            let ErrorCount { opportunity_count, .. } = game.count_errors();
            let error_count = count(game, MotifOutcome::Missed) + count(game, MotifOutcome::Allowed);
            ErrorCount { error_count: error_count.min(opportunity_count), opportunity_count }
        });
        MotifDiagnosis { missed, allowed, trend: comparison.trend }
    }

    /// Diagnoses each group whose motifs occurred in a game, sorted by descending number of errors.
    pub fn rank_motif_groups<'m, T>(
        self,
        groups: impl IntoIterator<Item = (T, &'m [String])>,
    ) -> Vec<(T, MotifDiagnosis)> {
        let mut rows: Vec<_> =
            groups.into_iter().map(|(group, motifs)| (group, self.diagnose_motifs(motifs))).collect();
        rows.retain(|(_, row)| row.missed.chances + row.allowed.errors > 0);
        rows.sort_by_key(|(_, row)| Reverse(row.missed.errors + row.allowed.errors));
        rows
    }

    /// Omits phases that have no moves.
    pub fn compute_phase_rates(self) -> Vec<(GamePhase, ErrorRate)> {
        let rates = GamePhase::ALL.map(|phase| (phase, self.compute_rate(|game| game.phases[phase as usize])));
        rates.into_iter().filter(|(_, rate)| rate.chances > 0).collect()
    }

    /// Omits bands that have no moves.
    pub fn compute_clock_rates(self) -> Vec<(ClockBand, ErrorRate)> {
        let rates = ClockBand::ALL.map(|band| (band, self.compute_rate(|game| game.clocks[band as usize])));
        rates.into_iter().filter(|(_, rate)| rate.chances > 0).collect()
    }

    /// Returns up to `MAX_OPENINGS` openings, sorted by descending number of games.
    pub fn compute_opening_rates(self) -> Vec<OpeningDiagnosis<'a>> {
        let mut games_by_opening = BTreeMap::<&str, Vec<ErrorCount>>::new();
        for game in self.0.iter().filter(|game| !game.opening.is_empty()) {
            games_by_opening.entry(&game.opening).or_default().push(game.count_errors());
        }
        let mut openings: Vec<_> = games_by_opening
            .into_iter()
            .map(|(name, games)| OpeningDiagnosis { name, game_count: games.len(), rate: ErrorRate::from_games(games) })
            .collect();
        openings.sort_by_key(|opening| Reverse(opening.game_count));
        openings.truncate(MAX_OPENINGS);
        openings
    }
}
