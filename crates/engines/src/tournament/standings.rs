//! A tournament's cross-table and statistics.

use std::{collections::BTreeSet, fmt};

use serde::Serialize;
use tabiya_chess::Color;

use super::{
    plan::{Pairing, TournamentPlan},
    result::TournamentResults,
    statistics::{EloEstimate, LLR_BOUND, ScoreHistogram},
};

/// An SPRT ends without a verdict after a run of repeated games that spans its openings, and is at least this long.
const MIN_REPEATED_RUN_LENGTH: usize = 20;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StandingsRow {
    pub name: String,
    pub points: f64,
    pub games: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// The number of its losses that were forfeits.
    pub forfeits: u32,
    /// Against all its opponents, without repeated games. With two participants, a sample is a pair of games.
    pub estimate: Option<EloEstimate>,
    /// Its points and its number of games against each row.
    pub against: Vec<(f64, u32)>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standings {
    #[serde(rename = "played")]
    pub played_count: u32,
    #[serde(rename = "total")]
    pub total_count: u32,
    /// The games that have the players and the moves of an earlier game. They score points, but are not samples.
    #[serde(rename = "repeated")]
    pub repeated_count: u32,
    /// In descending order of points per game.
    pub rows: Vec<StandingsRow>,
    /// The name of the first participant, to which `pairs` and `llr` refer.
    #[serde(rename = "first")]
    pub first_name: String,
    /// With two participants, the number of pairs of games in which the first scored 0, ½, 1, 1½ and 2.
    pub pairs: Option<[u32; 5]>,
    pub llr: Option<f64>,
    /// Whether the SPRT accepted the upper bound, or `None` if it has no verdict.
    pub verdict: Option<bool>,
    /// The SPRT cannot reach a verdict, since its openings yield only repeated games.
    #[serde(rename = "exhausted")]
    pub is_book_exhausted: bool,
}

/// Game counts, indexed by the half-points that were scored.
type GameHistogram = [u32; 3];

#[derive(Clone)]
struct ParticipantTotals {
    by_opponent: Vec<GameHistogram>,
    all_games: GameHistogram,
    distinct_games: GameHistogram,
    forfeit_count: u32,
}

fn compute_points_and_games([losses, draws, wins]: GameHistogram) -> (f64, u32) {
    (f64::from(wins) + f64::from(draws) / 2.0, wins + draws + losses)
}

fn compute_points_per_game(histogram: GameHistogram) -> f64 {
    let (points, game_count) = compute_points_and_games(histogram);
    points / f64::from(game_count.max(1))
}

/// Returns each participant's totals, and the indexes of the repeated games.
fn sum_results(plan: &TournamentPlan, results: &TournamentResults) -> (Vec<ParticipantTotals>, BTreeSet<u32>) {
    let participant_count = plan.participants.len();
    let pairs = plan.list_pairs();
    let empty_totals = ParticipantTotals {
        by_opponent: vec![[0; 3]; participant_count],
        all_games: [0; 3],
        distinct_games: [0; 3],
        forfeit_count: 0,
    };
    let mut totals = vec![empty_totals; participant_count];
    let mut distinct_games = BTreeSet::new();
    let mut repeated_indexes = BTreeSet::new();
    for (&game_index, result) in results {
        let Pairing { white, black, .. } = Pairing::new(&pairs, game_index);
        let is_distinct = distinct_games.insert((result.fingerprint, white, black));
        if !is_distinct {
            repeated_indexes.insert(game_index);
        }
        for (color, player, opponent) in [(Color::White, white, black), (Color::Black, black, white)] {
            let half_points = result.count_half_points(color);
            let totals = &mut totals[player];
            totals.by_opponent[opponent][half_points] += 1;
            totals.all_games[half_points] += 1;
            totals.distinct_games[half_points] += u32::from(is_distinct);
            totals.forfeit_count += u32::from(result.is_forfeit && half_points == 0);
        }
    }
    (totals, repeated_indexes)
}

/// Counts the complete pairs of a two-engine match in which neither game is repeated.
fn count_pairs(results: &TournamentResults, repeated_indexes: &BTreeSet<u32>) -> [u32; 5] {
    let mut histogram = [0; 5];
    for (&index, first_game) in results.iter().filter(|(index, _)| index.is_multiple_of(2)) {
        if let Some(second_game) = results.get(&(index + 1))
            && repeated_indexes.range(index..=index + 1).next().is_none()
        {
            histogram[first_game.count_half_points(Color::White) + second_game.count_half_points(Color::Black)] += 1;
        }
    }
    histogram
}

impl StandingsRow {
    pub fn format_elo(&self) -> String {
        match self.estimate {
            Some(EloEstimate { elo, error, .. }) if error.is_finite() => format!("{elo:+.0} ± {error:.0}"),
            Some(EloEstimate { elo, .. }) => format!("{elo:+.0} ± ?"),
            None => "–".to_owned(),
        }
    }

    pub fn format_los(&self) -> String {
        let estimate = self.estimate.filter(|estimate| estimate.error.is_finite());
        estimate.map_or("–".to_owned(), |estimate| format!("{:.1}%", 100.0 * estimate.los))
    }
}

impl Standings {
    pub fn new(plan: &TournamentPlan, results: &TournamentResults) -> Standings {
        let (totals, repeated_indexes) = sum_results(plan, results);
        let pairs = (totals.len() == 2).then(|| count_pairs(results, &repeated_indexes));
        let mut ranking: Vec<usize> = (0..totals.len()).collect();
        ranking.sort_by(|left, right| {
            compute_points_per_game(totals[*right].all_games)
                .total_cmp(&compute_points_per_game(totals[*left].all_games))
        });
        let create_row = |&index: &usize| {
            let ParticipantTotals { by_opponent, all_games, distinct_games, forfeit_count } = &totals[index];
            let mut samples = pairs.map_or(distinct_games.to_vec(), Vec::from);
            if pairs.is_some() && index == 1 {
                samples.reverse();
            }
            let (points, games) = compute_points_and_games(*all_games);
            let [losses, draws, wins] = *all_games;
            StandingsRow {
                name: plan.participants[index].name.clone(),
                points,
                games,
                wins,
                draws,
                losses,
                forfeits: *forfeit_count,
                estimate: ScoreHistogram(&samples).estimate_elo(),
                against: ranking.iter().map(|opponent| compute_points_and_games(by_opponent[*opponent])).collect(),
            }
        };
        let sprt_pairs = plan.sprt.zip(pairs.filter(|pairs| *pairs != [0; 5]));
        let llr = sprt_pairs.map(|(sprt, pairs)| ScoreHistogram(&pairs).compute_llr(sprt));
        let verdict = llr.filter(|llr| llr.abs() >= LLR_BOUND).map(|llr| llr > 0.0);
        let repeated_run_length = results.keys().rev().take_while(|index| repeated_indexes.contains(index)).count();
        Standings {
            played_count: results.len() as u32,
            total_count: plan.count_games(),
            repeated_count: repeated_indexes.len() as u32,
            rows: ranking.iter().map(create_row).collect(),
            first_name: plan.participants[0].name.clone(),
            pairs,
            llr,
            verdict,
            is_book_exhausted: plan.sprt.is_some()
                && verdict.is_none()
                && repeated_run_length >= MIN_REPEATED_RUN_LENGTH.max(2 * plan.openings.len()),
        }
    }

    /// Returns true if no further game is to be played.
    pub fn is_finished(&self) -> bool {
        self.played_count >= self.total_count || self.verdict.is_some() || self.is_book_exhausted
    }

    fn format_cross_table_cells(&self, cells: impl Iterator<Item = String>) -> String {
        cells.filter(|_| self.rows.len() > 2).map(|cell| format!("{cell:>7}")).collect()
    }

    fn write_table(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.rows.iter().map(|row| row.name.chars().count()).fold("Engine".len(), usize::max);
        let headers = self.format_cross_table_cells((1..=self.rows.len()).map(|rank| rank.to_string()));
        writeln!(
            formatter,
            "   {:width$} {:>7} {:>6} {:>14} {:>12} {:>7}{headers}",
            "Engine", "Points", "Games", "Won-drawn-lost", "Elo", "LOS"
        )?;
        for (rank, row) in (1..).zip(&self.rows) {
            let StandingsRow { name, points, games, wins, draws, losses, against, .. } = row;
            let cells = self.format_cross_table_cells(
                against.iter().map(|(points, games)| if *games == 0 { "·".to_owned() } else { points.to_string() }),
            );
            let outcomes = format!("{wins}-{draws}-{losses}");
            writeln!(
                formatter,
                "{rank:>2} {name:width$} {points:>7} {games:>6} {outcomes:>14} {:>12} {:>7}{cells}",
                row.format_elo(),
                row.format_los()
            )?;
        }
        Ok(())
    }
}

/// The plain-text report of the CLI and the console.
impl fmt::Display for Standings {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Standings { played_count, total_count, repeated_count, first_name, .. } = self;
        self.write_table(formatter)?;
        write!(formatter, "{played_count} of {total_count} games.")?;
        if let Some(pairs) = self.pairs {
            write!(formatter, " Pairs in which {first_name} scored 0, ½, 1, 1½ and 2: {pairs:?}.")?;
        }
        if *repeated_count > 0 {
            write!(formatter, "\nRepeats of an earlier game, excluded from Elo, LOS and SPRT: {repeated_count}.")?;
        }
        if let Some(llr) = self.llr {
            let verdict = match self.verdict {
                Some(true) => "the upper bound (H1) is accepted",
                Some(false) => "the lower bound (H0) is accepted",
                None => "no verdict yet",
            };
            write!(formatter, "\nSPRT of the lead of {first_name}: LLR {llr:.2} of ±{LLR_BOUND:.2}, so {verdict}.")?;
        }
        if self.is_book_exhausted {
            write!(formatter, "\nThe test has stopped, because every opening repeats its games. Use more openings.")?;
        }
        Ok(())
    }
}
