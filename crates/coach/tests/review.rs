use std::collections::BTreeSet;

use tabiya_chess::{Color, Tree, notation, pgn, prelude::*};
use tabiya_coach::{
    diagnosis::{Diagnosis, ErrorRate, ErrorTrend},
    review::{
        ClockBand, DEFAULT_NODE_BUDGET, ErrorCount, GameReview, MotifOutcome, MoveClass, OpeningNames, ReviewQueue,
        ReviewReport, ReviewSummary, StoredGameState, compute_game_id,
    },
};
use tabiya_engines::{Line, Score};
use tabiya_search::{AlphaBeta, Problem, Search, moves_to_win};

const GAME_PGN: &str = "[White \"A\"]\n[Date \"2026.03.01\"]\n\
    1. e4 {[%clk 0:03:00]} e5 {[%clk 0:00:40]} 2. Bc4 Nc6 {[%clk 0:00:20]} 3. Qh5 Nf6 4. Qxf7# 1-0";

fn review_with_alpha_beta(tree: &Tree) -> ReviewReport {
    let mut review = GameReview::new(tree, DEFAULT_NODE_BUDGET);
    while let Some(request) = review.get_next_request() {
        let result = AlphaBeta.run(&Problem::new(request.position(), 3_000));
        let score = moves_to_win(result.value).map_or(Score::Cp(result.value), Score::Mate);
        let score = score.for_side(request.position().turn());
        review.handle_line(Line { score, depth: 1, nodes: 0, moves: result.line });
    }
    review.build_report()
}

#[test]
fn blunder_is_allowed_for_one_side_and_found_for_the_other() {
    let game = pgn::read_all(GAME_PGN).remove(0).game;
    let report = review_with_alpha_beta(&game.tree);
    let [white, black] = [Color::White, Color::Black]
        .map(|color| ReviewSummary::new(compute_game_id(&game), &game, &report, color, String::new()));
    let list_mate_outcomes = |summary: &ReviewSummary| -> Vec<MotifOutcome> {
        summary.moments.iter().filter(|moment| moment.motif == "mate-in-one").map(|moment| moment.outcome).collect()
    };
    assert_eq!(list_mate_outcomes(&white), [MotifOutcome::Found]);
    assert_eq!(list_mate_outcomes(&black), [MotifOutcome::Allowed]);
    assert_eq!((white.title.as_str(), black.title.as_str()), ("Won as White", "Lost as Black against A"));
    assert_eq!(black.format_date().as_deref(), Some("2026-03-01"));
    let [(_, _), (band, rate)] = Diagnosis(std::slice::from_ref(&black)).compute_clock_rates()[..] else {
        panic!("expected two clock bands");
    };
    assert_eq!((band, rate.errors, rate.chances), (ClockBand::Under30Seconds, 1, 1));

    let (start, moves) = black.find_drill(5).unwrap().parse_moves().unwrap();
    assert_eq!(start.san(moves[0]), "Qh5");
    assert_ne!(moves[1], notation::read(&start.after(moves[0]), "Nf6").unwrap());
    assert_eq!(report.moves[6].as_ref().unwrap().class, MoveClass::Find);
    assert_eq!(compute_game_id(&game), compute_game_id(&pgn::read_all(&game.to_pgn())[0].game));
}

#[test]
fn annotate_tree_is_idempotent() {
    let mut game = pgn::read_all(GAME_PGN).remove(0).game;
    let report = review_with_alpha_beta(&game.tree);
    report.annotate_tree(&mut game.tree);
    let annotated = game.to_pgn();
    assert!(annotated.contains("$4") && annotated.contains("checkmate"));
    report.annotate_tree(&mut game.tree);
    assert_eq!(game.to_pgn(), annotated);
}

#[test]
fn opening_family_omits_code_and_variation() {
    let game = pgn::read_all(GAME_PGN).remove(0).game;
    let names = OpeningNames::parse_table(
        "rnbqkbnr/pppp1ppp/8/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR b KQkq -\tC23 Bishop's Opening: Main, Line\n",
    );
    assert_eq!(names.find_family(&game.tree), Some("Bishop's Opening"));
    assert_eq!(names.find_name(&game.tree, Tree::ROOT), None);
}

#[test]
fn interval_has_90_percent_coverage_with_overdispersed_errors() {
    let mut random = fastrand::Rng::with_seed(8);
    for spread in [0.0, 0.08] {
        let mut simulate_game = || {
            let probability = 0.1 + if random.bool() { spread } else { -spread };
            let error_count = (0..30).filter(|_| random.f64() < probability).count() as u32;
            ErrorCount { error_count, opportunity_count: 30 }
        };
        let covered_count = (0..1000)
            .map(|_| ErrorRate::from_games((0..25).map(|_| simulate_game())))
            .filter(|rate| (rate.lower_bound..rate.upper_bound).contains(&0.1))
            .count();
        assert!((870..=950).contains(&covered_count), "{covered_count} with a spread of {spread}");
    }
}

#[test]
fn trend_requires_a_significant_difference() {
    let compute_trend = |error_counts: &[u32]| {
        let create_summary = |error_count: &u32| {
            let mut summary = ReviewSummary::default();
            summary.phases[0] = ErrorCount { error_count: *error_count, opportunity_count: 30 };
            summary
        };
        Diagnosis(&error_counts.iter().map(create_summary).collect::<Vec<_>>()).compute_overall_trend().trend
    };
    assert_eq!(compute_trend(&[9, 9, 0, 0]), ErrorTrend::TooFewGames);
    assert_eq!(compute_trend(&[4, 3, 5, 4, 3, 4, 2, 4]), ErrorTrend::Unclear);
    assert_eq!(compute_trend(&[7, 6, 8, 7, 1, 2, 0, 1]), ErrorTrend::Falling);
}

#[test]
fn stored_game_is_duplicate_only_for_the_same_side_while_queued_or_logged() {
    let reviewed = StoredGameState { color: Color::White, is_queued: false, has_report: true };
    let queued = StoredGameState { is_queued: true, ..reviewed };
    assert!(reviewed.is_duplicate(Color::White, true) && queued.is_duplicate(Color::White, false));
    assert!(!reviewed.is_duplicate(Color::White, false) && !queued.is_duplicate(Color::Black, true));
    assert!(queued.accepts_report(Color::White));
    assert!(!queued.accepts_report(Color::Black) && !reviewed.accepts_report(Color::White));
}

#[test]
fn queue_reviews_each_game_once_under_random_interleavings() {
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut queue = ReviewQueue::<()>::default();
        let mut queued_ids: Vec<String> = (0..8).map(|index| index.to_string()).collect();
        let mut completed_ids = BTreeSet::new();
        // The game that each running worker has locked.
        let mut workers: Vec<Option<String>> = Vec::new();
        let mut is_finished = false;
        while !is_finished {
            if workers.is_empty() || random.usize(..8) == 0 {
                workers.resize(workers.len() + queue.resume_workers(random.usize(..10)), None);
            }
            assert!(workers.len() <= 4 && workers.len() == queue.get_status().worker_count);
            let index = random.usize(..workers.len());
            match workers[index].take() {
                None => {
                    workers[index] = queue.lock_next_game(&queued_ids);
                    if workers[index].is_none() {
                        workers.remove(index);
                        is_finished = queue.record_worker_exit(None);
                    }
                }
                Some(id) if random.usize(..6) == 0 => {
                    queue.unlock_game(&id);
                    workers.remove(index);
                    assert!(!queue.record_worker_exit(Some(())), "a failed queue is not finished");
                }
                Some(id) => {
                    assert!(!queue.lock_game(&id), "seed {seed}: game {id} is not locked");
                    queue.unlock_game(&id);
                    queue.record_completion();
                    queued_ids.retain(|other| *other != id);
                    assert!(completed_ids.insert(id), "seed {seed}: a game was reviewed twice");
                }
            }
        }
        assert_eq!((completed_ids.len(), workers.len()), (8, 0), "seed {seed}");
    }
}
