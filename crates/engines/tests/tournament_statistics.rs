//! Pairings, standings and statistics, from given results.

use std::collections::BTreeSet;

use tabiya_chess::Color;
use tabiya_engines::{
    EngineSpec,
    tournament::{
        Participant, SearchLimit, Sprt, Standings, TournamentGameResult, TournamentPlan, TournamentResults,
        statistics::ScoreHistogram,
    },
};

const WHITE_WINS: Option<Color> = Some(Color::White);
const BLACK_WINS: Option<Color> = Some(Color::Black);

#[track_caller]
fn assert_near<const N: usize>(actual: [f64; N], expected: [f64; N]) {
    assert!(actual.iter().zip(expected).all(|(actual, expected)| (actual - expected).abs() < 0.03), "{actual:?}");
}

fn create_plan(participant_count: usize, games_per_pair: u32) -> TournamentPlan {
    let participant = Participant { name: "Twin".into(), spec: EngineSpec::uci("planner"), build: None };
    TournamentPlan::new(vec![participant; participant_count], games_per_pair, SearchLimit::Nodes(1))
}

fn create_result(winner: Option<Color>, fingerprint: u32) -> TournamentGameResult {
    TournamentGameResult { winner, is_forfeit: false, final_comment: String::new(), fingerprint: fingerprint.into() }
}

/// The expected values are fastchess's.
#[test]
fn elo_and_llr_match_the_reference() {
    let compute_figures = |counts: &[u32]| {
        let estimate = ScoreHistogram(counts).estimate_elo().unwrap();
        [estimate.elo, estimate.error, estimate.normalised, estimate.normalised_error, 100.0 * estimate.los]
    };
    assert_near(compute_figures(&[96, 111, 136]), [40.70, 30.43, 49.77, 36.77, 99.60]);
    assert_near(compute_figures(&[332, 433, 457 + 41, 333, 334]), [-8.64, 10.33, -9.17, 10.96, 5.05]);
    let compute_llr = |counts: &[u32], lower_elo, upper_elo, is_logistic| {
        ScoreHistogram(counts).compute_llr(Sprt { lower_elo, upper_elo, is_logistic })
    };
    let actual = [
        compute_llr(&[10650, 20431, 10871], -1.75, 0.25, false),
        compute_llr(&[365, 16618, 36029 + 200, 16974, 390], 0.0, 2.0, false),
        compute_llr(&[0, 0, 0, 0, 5550], 0.0, 5.0, false),
        compute_llr(&[223, 9863, 20279 + 1000, 10037, 246], 0.5, 2.5, true),
    ];
    assert_near(actual, [2.30, 2.25, 111.82, -3.07]);
    assert_eq!(ScoreHistogram(&[0, 0, 0]).estimate_elo(), None);
    assert_eq!(ScoreHistogram(&[0, 0, 9]).estimate_elo(), None);
}

#[test]
fn each_pair_plays_each_opening_once_with_each_color() {
    for (is_gauntlet, expected_count) in [(false, 40), (true, 16)] {
        let plan = TournamentPlan { is_gauntlet, ..create_plan(5, 4) };
        let pairings = (0..plan.count_games()).map(|index| plan.get_pairing(index));
        let games: BTreeSet<_> = pairings.map(|pairing| (pairing.round_index, pairing.white, pairing.black)).collect();
        assert_eq!(games.len(), expected_count);
        assert!(games.iter().all(|&(round_index, white, black)| games.contains(&(round_index, black, white))));
    }
}

#[test]
fn pair_is_a_sample_only_when_both_games_are_finished() {
    let winners = [(0, BLACK_WINS), (1, WHITE_WINS), (2, None), (3, WHITE_WINS), (5, BLACK_WINS)];
    let results = winners.map(|(index, winner)| (index, create_result(winner, index)));
    let standings = Standings::new(&create_plan(2, 8), &results.into());
    assert_eq!(standings.pairs, Some([1, 1, 0, 0, 0]));
    assert_eq!((standings.rows[0].name.as_str(), standings.rows[0].points), ("Twin #2", 3.5));
    assert_eq!(standings.rows[1].against[0], (1.5, 5));
}

#[test]
fn repeated_games_score_points_but_leave_the_estimates_unchanged() {
    for participant_count in [2, 3] {
        let plan = create_plan(participant_count, 80);
        let distinct_count = plan.count_games() / 10;
        let compute_standings = |game_count: u32| {
            let create_entry = |index: u32| {
                let source_index = index % distinct_count;
                let winner = [WHITE_WINS, BLACK_WINS, None, None, WHITE_WINS][source_index as usize % 5];
                (index, create_result(winner, source_index))
            };
            Standings::new(&plan, &(0..game_count).map(create_entry).collect::<TournamentResults>())
        };
        let distinct = compute_standings(distinct_count);
        let repeated = compute_standings(10 * distinct_count);
        assert_eq!((distinct.repeated_count, repeated.repeated_count), (0, 9 * distinct_count));
        assert_eq!(repeated.pairs, distinct.pairs);
        for (repeated_row, distinct_row) in repeated.rows.iter().zip(&distinct.rows) {
            assert!(distinct_row.estimate.is_some());
            assert_eq!(repeated_row.estimate, distinct_row.estimate);
            assert_eq!(repeated_row.points, 10.0 * distinct_row.points);
        }
    }
}
