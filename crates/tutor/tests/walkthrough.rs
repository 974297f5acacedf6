use std::collections::BTreeSet;

use tabiya_chess::{Color, pgn, prelude::*};
use tabiya_coach::review::{DEFAULT_NODE_BUDGET, GameReview};
use tabiya_engines::{Line, Score};
use tabiya_search::{AlphaBeta, Problem, Search, moves_to_win};
use tabiya_tutor::{
    judge::Verdict,
    session::walkthrough::{KeyMomentPosition, Walkthrough, WalkthroughEffect, WalkthroughEvent, WalkthroughPhase},
};

const ONE_BLUNDER: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";
const TWO_BLUNDERS: &str = "1. e4 e5 2. Bc4 Ba3 3. Nxa3 Nc6 4. Qh5 Nf6 5. Qxf7# 1-0";

/// Reviews `movetext` with the built-in alpha-beta search, for Black.
fn create_walkthrough(movetext: &str) -> Walkthrough {
    let game = pgn::read_all(movetext).remove(0).game;
    let mut review = GameReview::new(&game.tree, DEFAULT_NODE_BUDGET);
    while let Some(request) = review.get_next_request() {
        let result = AlphaBeta.run(&Problem::new(request.position(), 3_000));
        let score = moves_to_win(result.value).map_or(Score::Cp(result.value), Score::Mate);
        let score = score.for_side(request.position().turn());
        review.handle_line(Line { score, depth: 1, nodes: 0, moves: result.line });
    }
    Walkthrough::new("game".to_owned(), &game, &review.build_report(), Color::Black)
}

/// Returns whether the attempt is recorded as solved, or `None` if it is not recorded.
fn submit_attempt(walkthrough: &mut Walkthrough, verdict: Verdict, hint_count: u32) -> Option<bool> {
    match walkthrough.handle_event(WalkthroughEvent::Attempt { step_index: 0, verdict, hint_count })? {
        WalkthroughEffect::RecordDrill(attempt) => Some(attempt.solved),
        effect => panic!("expected RecordDrill, got {effect:?}"),
    }
}

#[test]
fn blunder_has_an_exercise_and_then_an_explanation() {
    let mut walkthrough = create_walkthrough(ONE_BLUNDER);
    walkthrough.handle_event(WalkthroughEvent::Start);
    for (step_index, expects_exercise) in [(0, true), (1, false)] {
        assert_eq!(walkthrough.get_current_step().unwrap().is_exercise(), expects_exercise);
        assert_eq!(walkthrough.get_current_moment(), Some(KeyMomentPosition { number: 1, ply: 5 }));
        walkthrough.handle_event(WalkthroughEvent::Advance { step_index });
    }
    assert_eq!(walkthrough.get_phase(), WalkthroughPhase::Completed);
}

#[test]
fn only_the_first_scored_attempt_of_a_pass_is_recorded() {
    let mut walkthrough = create_walkthrough(ONE_BLUNDER);
    for (verdict, hint_count, expects_solved) in
        [(Verdict::Wrong, 0, false), (Verdict::Solves, 1, false), (Verdict::Solves, 0, true)]
    {
        walkthrough.handle_event(WalkthroughEvent::Start);
        assert_eq!(submit_attempt(&mut walkthrough, Verdict::Good, 0), None);
        assert!(walkthrough.get_hint_key().is_some());
        assert_eq!(submit_attempt(&mut walkthrough, verdict, hint_count), Some(expects_solved));
        assert_eq!(submit_attempt(&mut walkthrough, Verdict::Solves, 0), None);
        assert!(walkthrough.get_hint_key().is_none());
        walkthrough.handle_event(WalkthroughEvent::ShowSummary);
    }
}

#[test]
fn game_without_key_moments_stays_on_its_summary() {
    let mut walkthrough = create_walkthrough("1. e4 *");
    assert!(walkthrough.handle_event(WalkthroughEvent::Start).is_none());
    assert_eq!(walkthrough.get_phase(), WalkthroughPhase::Summary);
}

#[test]
fn random_events_skip_no_step_and_record_no_drill_twice() {
    let initial = create_walkthrough(TWO_BLUNDERS);
    assert_eq!((initial.get_moment_count(), initial.get_summary().drills.len()), (2, 2));
    for seed in 0..100 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut walkthrough = initial.clone();
        let mut recorded_plies = BTreeSet::new();
        for _ in 0..200 {
            let previous_index = walkthrough.get_step_index();
            let step_index = random.usize(..5);
            let verdict = [Verdict::Solves, Verdict::Good, Verdict::Wrong][random.usize(..3)];
            let event = match random.usize(..20) {
                0 => WalkthroughEvent::ShowSummary,
                1..4 => WalkthroughEvent::Start,
                4..10 => WalkthroughEvent::Advance { step_index },
                _ => WalkthroughEvent::Attempt { step_index, verdict, hint_count: random.u32(..2) },
            };
            let is_current = previous_index == Some(step_index);
            match walkthrough.handle_event(event) {
                Some(WalkthroughEffect::BeginStep(_)) if previous_index.is_none() => {
                    assert_eq!((event, walkthrough.get_step_index()), (WalkthroughEvent::Start, Some(0)));
                    recorded_plies.clear();
                }
                Some(WalkthroughEffect::BeginStep(_)) => {
                    assert!(is_current && walkthrough.get_step_index() == Some(step_index + 1), "seed {seed}");
                }
                Some(WalkthroughEffect::RecordDrill(attempt)) => {
                    let ply = walkthrough.get_current_moment().unwrap().ply;
                    assert_eq!(attempt.puzzle.id, format!("own-game-{ply}"));
                    assert!(is_current && verdict != Verdict::Good && recorded_plies.insert(ply), "seed {seed}");
                }
                None if walkthrough.get_step_index() != previous_index => {
                    let is_after_last_step = is_current && step_index == 3;
                    assert!(event == WalkthroughEvent::ShowSummary || is_after_last_step, "seed {seed}");
                }
                None => {}
            }
        }
    }
}
