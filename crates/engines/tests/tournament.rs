//! Matches between mock engines, on a virtual clock.

use std::{
    cell::{Cell, RefCell},
    convert::Infallible,
    future::poll_fn,
    ops::ControlFlow,
    rc::Rc,
    task::{Context, Poll, Waker},
};

use tabiya_chess::{
    Color, Position, Tree, fen, notation,
    pgn::{self, Chunk, Game},
    prelude::*,
};
use tabiya_engines::{
    EngineError, EngineLauncher, Transport, TransportEvent,
    testing::{MockEngine, MockLauncher, MockStep, run_to_completion},
    tournament::{
        Opening, OpeningError, Participant, ParticipantError, SearchLimit, Tournament, TournamentError,
        TournamentGameResult, TournamentPlan, TournamentResults, append_openings,
    },
};

/// White mates with Ra8, and the game is drawn by the fifty-move rule after ten other plies.
const SHORT_GAME_FEN: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 90 60";
const PV_LINE: &str = "info depth 3 score cp 900 nodes 50 pv a1a8";
const CHESS960_BOOK: &str = include_str!("../../../tests/fixtures/chess960-book.epd");

fn parse_openings(text: &str) -> Result<Vec<Opening>, OpeningError> {
    let mut openings = Vec::new();
    append_openings(&mut openings, &Chunk { text: text.to_owned(), line: 1 }).map(|()| openings)
}

/// Returns `bestmove` with the first legal move that neither checks nor resets the fifty-move counter.
fn create_quiet_reply(commands: &[String]) -> MockStep {
    let setup = commands.iter().rev().find_map(|command| command.strip_prefix("position fen ")).unwrap();
    let (start, moves) = setup.split_once(" moves ").unwrap_or((setup, ""));
    let (position, _) = notation::replay(&fen::read(start).unwrap(), moves.split_whitespace()).unwrap();
    let legal_moves = position.legal_moves();
    let quiet_move =
        legal_moves.iter().find(|candidate| !candidate.is_zeroing() && !position.after(**candidate).is_check());
    MockStep::Print(format!("bestmove {}", position.uci(*quiet_move.unwrap_or(&legal_moves[0]))))
}

/// Runs `create_steps` on every search but the test search of `Participant::register`.
fn create_engine(name: &str, create_steps: impl Fn(&[String]) -> Vec<MockStep> + 'static) -> MockEngine {
    MockEngine::uci(name).handle("go", create_steps).reply("go depth 1", "bestmove e2e4")
}

fn create_slow_engine(name: &str, duration_ms: u64) -> MockEngine {
    create_engine(name, move |commands| vec![MockStep::Sleep { duration_ms }, create_quiet_reply(commands)])
}

fn create_scripted_engine(steps: Vec<MockStep>) -> MockEngine {
    create_engine("Subject", move |_| steps.clone())
}

fn create_xboard_engine(reply: &'static str) -> MockEngine {
    MockEngine::xboard("myname=\"Subject\" setboard=1 ping=1").handle("go", move |commands| {
        let is_test_search = commands.iter().any(|command| command == "sd 1");
        vec![MockStep::print(if is_test_search { "move e2e4" } else { reply })]
    })
}

/// Adds a checksum for the address `subject`.
struct TestLauncher {
    mocks: MockLauncher,
    checksum: Rc<Cell<Option<u32>>>,
}

impl TestLauncher {
    fn new(subject: MockEngine) -> TestLauncher {
        let mocks = MockLauncher::default().with_engine("subject", subject);
        TestLauncher {
            mocks: mocks.with_engine("opponent", create_slow_engine("Opponent", 0)),
            checksum: Rc::default(),
        }
    }

    /// The subject has White in the first game.
    fn create_plan(&self, game_count: u32, limit: SearchLimit) -> TournamentPlan {
        let register = |address| run_to_completion(Participant::register(self, address, Vec::new())).unwrap();
        let plan = TournamentPlan::new(vec![register("subject"), register("opponent")], game_count, limit);
        TournamentPlan { openings: parse_openings(SHORT_GAME_FEN).unwrap(), ..plan }
    }
}

impl EngineLauncher for TestLauncher {
    fn get_time_ms(&self) -> u64 {
        self.mocks.get_time_ms()
    }

    fn launch(&self, address: &str) -> Result<Box<dyn Transport>, EngineError> {
        self.mocks.launch(address)
    }

    fn compute_checksum(&self, address: &str, _: &[(String, String)]) -> Option<u32> {
        self.checksum.get().filter(|_| address == "subject")
    }
}

/// Calls `on_save` after each game. Returns the saved games, and the cause if the tournament stopped early.
fn play_games(
    launcher: &TestLauncher,
    tournament: &Tournament,
    on_save: impl Fn(),
) -> (Vec<Game>, Option<ParticipantError>) {
    let games = RefCell::new(Vec::new());
    let save_game = async |_, game: &Game, _: &TournamentGameResult| {
        games.borrow_mut().push(game.clone());
        on_save();
        Ok::<(), Infallible>(())
    };
    let error = match run_to_completion(tournament.run_worker(launcher, |_| ControlFlow::Continue(()), save_game)) {
        Ok(()) => None,
        Err(TournamentError::GameAborted { cause, .. }) => Some(cause),
    };
    (games.take(), error)
}

fn play_one_game(subject: MockEngine, limit: SearchLimit) -> Game {
    let launcher = TestLauncher::new(subject);
    let tournament = Tournament::new(launcher.create_plan(1, limit), TournamentResults::new());
    let (mut games, error) = play_games(&launcher, &tournament, || ());
    assert_eq!(error, None);
    games.remove(0)
}

fn count_plies(game: &Game) -> usize {
    game.tree.line_after(Tree::ROOT).count()
}

/// Reads the results back from PGN, as a reload does.
fn reload_results(games: &[Game]) -> TournamentResults {
    let reload_game = |game: &Game| {
        let game = pgn::read_all(&game.to_pgn()).remove(0).game;
        (game.tags.get("Round").unwrap().parse::<u32>().unwrap() - 1, TournamentGameResult::from_game(&game).unwrap())
    };
    games.iter().map(reload_game).collect()
}

#[track_caller]
fn assert_white_forfeits(game: &Game, termination: &str, expected_text: &str) {
    let result = TournamentGameResult::from_game(game).unwrap();
    assert_eq!((result.winner, game.tags.get("Termination")), (Some(Color::Black), Some(termination)), "{result:?}");
    assert!(result.is_forfeit && result.final_comment.contains(expected_text), "{result:?}");
}

#[test]
fn engine_that_prints_a_mating_pv_without_bestmove_forfeits() {
    let limits = [
        (SearchLimit::Depth(20), "abandoned", "no progress"),
        (SearchLimit::Nodes(1_000), "abandoned", "no progress"),
        (SearchLimit::Millis(100), "time forfeit", "limit of 100 ms"),
        (SearchLimit::Clock(1_000, 10), "time forfeit", "White ran out of time"),
    ];
    for (limit, termination, expected_text) in limits {
        for step in [MockStep::print(PV_LINE), MockStep::Repeat { line: PV_LINE.to_owned(), interval_ms: 100 }] {
            let game = play_one_game(create_scripted_engine(vec![step]), limit);
            assert_white_forfeits(&game, termination, expected_text);
            assert_eq!(count_plies(&game), 0);
        }
    }
}

#[test]
fn null_or_illegal_bestmove_forfeits_and_is_not_replaced_by_the_pv() {
    for (reply, termination) in [("bestmove (none)", "abandoned"), ("bestmove e1e8", "rules infraction")] {
        let engine = create_scripted_engine(vec![MockStep::print(PV_LINE), MockStep::print(reply)]);
        let game = play_one_game(engine, SearchLimit::Depth(5));
        assert_white_forfeits(&game, termination, "White's engine failed");
        assert_eq!(count_plies(&game), 0);
    }
}

#[test]
fn silent_depth_search_is_never_stopped() {
    for (duration_ms, stall_timeout_ms) in [(30_000, None), (600_000, Some(900_000))] {
        let launcher = TestLauncher::new(create_slow_engine("Subject", duration_ms));
        let mut tournament = Tournament::new(launcher.create_plan(1, SearchLimit::Depth(20)), TournamentResults::new());
        tournament.tolerances.stall_timeout_ms = stall_timeout_ms.unwrap_or(tournament.tolerances.stall_timeout_ms);
        let (games, _) = play_games(&launcher, &tournament, || ());
        assert_eq!((games[0].result(), games[0].tags.get("Termination")), ("1/2-1/2", None));
        assert!(!launcher.mocks.take_sent_lines().contains(&"stop".to_owned()));
    }
}

#[test]
fn move_time_is_enforced() {
    for (limit_ms, duration_ms) in [(3, 300), (10, 1_000), (1_000, 1_400), (1_000, 100_000)] {
        let game = play_one_game(create_slow_engine("Subject", duration_ms), SearchLimit::Millis(limit_ms));
        assert_white_forfeits(&game, "time forfeit", &format!("limit of {limit_ms} ms"));
    }
    let game = play_one_game(create_slow_engine("Subject", 1_140), SearchLimit::Millis(1_000));
    assert_eq!(game.result(), "1/2-1/2");
}

#[test]
fn late_mating_move_is_not_played() {
    for limit in [SearchLimit::Millis(10), SearchLimit::Clock(500, 0)] {
        let steps = vec![MockStep::Sleep { duration_ms: 563 }, MockStep::print("bestmove a1a8")];
        let game = play_one_game(create_scripted_engine(steps), limit);
        assert_white_forfeits(&game, "time forfeit", "Black wins");
        assert_eq!(count_plies(&game), 0);
    }
}

#[test]
fn first_moves_from_an_epd_opening_are_charged_to_the_clocks() {
    let launcher = TestLauncher::new(create_slow_engine("Subject", 700));
    launcher.mocks.set_engine("opponent", create_slow_engine("Opponent", 300));
    let tournament =
        Tournament::new(launcher.create_plan(1, SearchLimit::Clock(10_000, 100)), TournamentResults::new());
    play_games(&launcher, &tournament, || ());
    let sent_lines = launcher.mocks.take_sent_lines();
    let clocks: Vec<_> =
        sent_lines.iter().filter_map(|line| line.strip_prefix("go wtime ")?.split(" winc").next()).collect();
    assert_eq!(clocks[..3], ["10000 btime 10000", "9400 btime 10000", "9400 btime 9800"]);
}

#[test]
fn engine_that_ignores_the_node_limit_forfeits() {
    for (node_count, expected_result) in [(1_300, "1-0"), (500_000, "0-1")] {
        let reply = format!("info depth 9 score mate 1 nodes {node_count} pv a1a8\nbestmove a1a8");
        let game = play_one_game(create_scripted_engine(vec![MockStep::Print(reply)]), SearchLimit::Nodes(1_000));
        assert_eq!(game.result(), expected_result);
    }
}

#[test]
fn xboard_resignation_loses_without_a_forfeit() {
    for reply in ["3 900 0 50 a1a8\nresign", "0-1 {White resigns}"] {
        let game = play_one_game(create_xboard_engine(reply), SearchLimit::Depth(5));
        let result = TournamentGameResult::from_game(&game).unwrap();
        assert_eq!(result.final_comment, "White resigned. Black wins.");
        assert!(!result.is_forfeit && count_plies(&game) == 0);
    }
}

#[test]
fn xboard_false_claim_or_error_forfeits() {
    for (reply, termination, expected_text) in [
        ("1-0 {White mates}", "rules infraction", "claimed a result"),
        ("1/2-1/2 {Draw by repetition}", "rules infraction", "claimed a result"),
        ("Error (unknown command): go", "abandoned", "refused a command"),
    ] {
        assert_white_forfeits(
            &play_one_game(create_xboard_engine(reply), SearchLimit::Depth(5)),
            termination,
            expected_text,
        );
    }
}

#[test]
fn xboard_true_claim_after_the_move_is_not_carried_into_the_next_game() {
    let launcher = TestLauncher::new(create_xboard_engine("move a1a8\n1-0 {White mates}"));
    let tournament = Tournament::new(launcher.create_plan(3, SearchLimit::Depth(5)), TournamentResults::new());
    let (games, _) = play_games(&launcher, &tournament, || ());
    for game in [&games[0], &games[2]] {
        assert_eq!((game.result(), game.tags.get("Termination")), ("1-0", None));
    }
    assert!(launcher.mocks.take_sent_lines().contains(&"result 1-0 {Checkmate. White wins.}".to_owned()));
}

#[test]
fn failed_restart_stops_the_match_and_a_resumed_match_keeps_the_forfeit() {
    let launcher = TestLauncher::new(create_scripted_engine(vec![MockStep::crash()]));
    let plan = launcher.create_plan(4, SearchLimit::Depth(5));
    let break_startup =
        || launcher.mocks.set_engine("subject", MockEngine::default().script("uci", vec![MockStep::crash()]));
    let (games, error) = play_games(&launcher, &Tournament::new(plan.clone(), TournamentResults::new()), break_startup);
    assert_eq!(games.len(), 1);
    assert_eq!(error.unwrap().to_string(), "the engine Subject failed: it exited");

    launcher.mocks.set_engine("subject", create_slow_engine("Subject", 0));
    let resumed = Tournament::new(plan, reload_results(&games));
    let (later_games, error) = play_games(&launcher, &resumed, || ());
    assert_eq!((reload_results(&later_games).into_keys().collect(), error), (vec![1, 2, 3], None));
    let subject_row = resumed.compute_standings().rows.remove(1);
    assert_eq!((subject_row.name.as_str(), subject_row.forfeits, subject_row.draws), ("Subject", 1, 3));
}

#[test]
fn missing_chess960_support_stops_the_match_without_a_game() {
    let launcher = TestLauncher::new(create_slow_engine("Subject", 0));
    let plan = TournamentPlan {
        openings: parse_openings(CHESS960_BOOK).unwrap(),
        ..launcher.create_plan(2, SearchLimit::Depth(5))
    };
    let (games, error) = play_games(&launcher, &Tournament::new(plan, TournamentResults::new()), || ());
    assert!(games.is_empty());
    assert!(matches!(error, Some(ParticipantError::SetupFailed { cause: EngineError::Chess960Unsupported, .. })));
}

#[test]
fn persistent_eviction_stops_the_match_without_a_game() {
    let eviction = MockStep::Emit(TransportEvent::Closed(EngineError::SessionEvicted));
    let launcher = TestLauncher::new(create_scripted_engine(vec![eviction]));
    let tournament = Tournament::new(launcher.create_plan(16, SearchLimit::Depth(5)), TournamentResults::new());
    let (games, error) = play_games(&launcher, &tournament, || ());
    assert!(games.is_empty());
    assert!(error.unwrap().to_string().contains("session limit"));
}

#[test]
fn register_refuses_an_undeclared_option_or_a_value_out_of_range() {
    let launcher = TestLauncher::new(create_slow_engine("Subject", 0));
    let register = |name: &str, value: &str| {
        run_to_completion(Participant::register(&launcher, "subject", vec![(name.to_owned(), value.to_owned())]))
    };
    for (name, value) in [("Hash", "-16"), ("Hash", "65"), ("Hash", "many"), ("Hsah", "16")] {
        let error = register(name, value).unwrap_err();
        assert!(matches!(error, ParticipantError::SetupFailed { cause: EngineError::InvalidOption(_), .. }), "{error}");
        assert!(error.to_string().contains(name), "{error}");
    }
    assert!(register("hash", "64").is_ok());
}

#[test]
fn file_replaced_during_a_game_discards_that_game_and_changes_the_event() {
    let launcher = TestLauncher::new(create_slow_engine("Subject", 0));
    launcher.checksum.set(Some(1));
    let tournament = Tournament::new(launcher.create_plan(4, SearchLimit::Depth(5)), TournamentResults::new());
    let checksum = launcher.checksum.clone();
    let replace_file_in_second_game = move |commands: &[String]| {
        if commands.iter().filter(|command| *command == "ucinewgame").count() == 2 {
            checksum.set(Some(2));
        }
        vec![create_quiet_reply(commands)]
    };
    launcher.mocks.set_engine("subject", create_engine("Subject", replace_file_in_second_game));

    let (games, error) = play_games(&launcher, &tournament, || ());

    assert_eq!((games.len(), error), (1, Some(ParticipantError::BuildChanged { name: "Subject".to_owned() })));
    assert_ne!(launcher.create_plan(4, SearchLimit::Depth(5)).compute_event_name(), tournament.event_name);
}

#[test]
fn served_engine_with_another_build_or_name_plays_no_game() {
    let create_served_engine =
        |identity: &str| create_slow_engine("Subject", 0).reply("uci", &format!("{identity}\nuciok"));
    for identity in ["id name Subject\nid build 0000000b", "id name Subject 2\nid build 0000000a"] {
        let launcher = TestLauncher::new(create_served_engine("id name Subject\nid build 0000000a"));
        let tournament = Tournament::new(launcher.create_plan(2, SearchLimit::Depth(5)), TournamentResults::new());
        launcher.mocks.set_engine("subject", create_served_engine(identity));
        let (games, error) = play_games(&launcher, &tournament, || ());
        assert!(games.is_empty() && matches!(error, Some(ParticipantError::BuildChanged { .. })), "{identity}");
    }
}

#[test]
fn sprt_on_one_repeated_opening_ends_without_a_verdict() {
    let mate_if_white = |commands: &[String]| {
        let is_first_ply = commands[commands.len() - 2].ends_with(SHORT_GAME_FEN);
        vec![if is_first_ply { MockStep::print("bestmove a1a8") } else { create_quiet_reply(commands) }]
    };
    let launcher = TestLauncher::new(create_engine("Subject", mate_if_white));
    let plan = TournamentPlan { sprt: "0,100".parse().ok(), ..launcher.create_plan(100_000, SearchLimit::Depth(5)) };
    let tournament = Tournament::new(plan.clone(), TournamentResults::new());
    let (games, _) = play_games(&launcher, &tournament, || ());

    let standings = tournament.compute_standings();
    assert_eq!((standings.played_count, standings.repeated_count), (22, 20));
    assert_eq!((standings.pairs, standings.verdict), (Some([0, 0, 0, 1, 0]), None));
    assert!(standings.is_finished() && standings.to_string().contains("Use more openings"));
    assert_eq!(Tournament::new(plan, reload_results(&games)).compute_standings(), standings);
}

#[test]
fn epd_book_keeps_chess960_castling_and_drops_stale_standard_rights() {
    for (record, expected_rights) in [
        (CHESS960_BOOK, "GBgb"),
        ("1r2k1r1/pppppppp/8/8/4P3/8/PPPP1PPP/1R2K1R1 b KQq - id \"middlegame\";", "GBb"),
        ("r3k2r/8/8/8/8/8/8/R3K2R w KQkq -", "KQkq"),
        ("r3k2r/8/8/8/8/8/8/R4RK1 w KQkq -", "kq"),
    ] {
        let opening = parse_openings(record).unwrap().remove(0);
        assert_eq!(opening.fen.split(' ').nth(2), Some(expected_rights), "{record}");
    }
    let openings = parse_openings("1. e4 e5 *\n\n1. d4 *\n").unwrap();
    assert_eq!(openings[1], Opening { fen: Position::default().fen(), moves: vec!["d2d4".to_owned()] });
    let finished_game = format!("{SHORT_GAME_FEN}\nR5k1/5ppp/8/8/8/8/8/4K3 b - -");
    assert_eq!(parse_openings(&finished_game), Err(OpeningError::Unplayable { game_number: 2 }));
}

/// Suspends once, so that other workers run.
async fn yield_now() {
    let mut has_yielded = false;
    poll_fn(|_| if std::mem::replace(&mut has_yielded, true) { Poll::Ready(()) } else { Poll::Pending }).await;
}

#[test]
fn every_game_is_saved_once_under_random_evictions_pauses_and_failed_saves() {
    const GAME_COUNT: u32 = 8;
    let mut run_count = 0;
    for seed in 0..25 {
        let random = Rc::new(RefCell::new(fastrand::Rng::with_seed(seed)));
        let draw_number = move |bound: usize| random.borrow_mut().usize(..bound);
        let launcher = TestLauncher::new(create_engine("Subject", {
            let draw_number = draw_number.clone();
            move |commands| match draw_number(10) {
                0 => vec![MockStep::Emit(TransportEvent::Closed(EngineError::SessionEvicted))],
                _ => vec![create_quiet_reply(commands)],
            }
        }));
        let plan = launcher.create_plan(GAME_COUNT, SearchLimit::Depth(5));
        let saved_games = RefCell::new(Vec::new());
        let save_game = async |_, game: &Game, _: &TournamentGameResult| {
            yield_now().await;
            if draw_number(10) == 0 {
                return Err(std::fmt::Error);
            }
            saved_games.borrow_mut().push(game.clone());
            Ok(())
        };
        while saved_games.borrow().len() < GAME_COUNT as usize {
            run_count += 1;
            let tournament = Tournament::new(plan.clone(), reload_results(&saved_games.borrow()));
            let was_interrupted = Cell::new(false);
            let on_position = |_: &Game| {
                let is_paused = draw_number(100) == 0;
                was_interrupted.set(was_interrupted.get() || is_paused);
                if is_paused { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            let mut workers: Vec<_> =
                (0..3).map(|_| Box::pin(tournament.run_worker(&launcher, &on_position, &save_game))).collect();
            while !workers.is_empty() {
                let index = draw_number(workers.len());
                if let Poll::Ready(outcome) = workers[index].as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                    was_interrupted.set(was_interrupted.get() || outcome.is_err());
                    drop(workers.remove(index));
                }
            }
            let standings = tournament.compute_standings();
            assert_eq!(standings.played_count as usize, saved_games.borrow().len(), "seed {seed}");
            assert!(standings.is_finished() || was_interrupted.get(), "seed {seed}");
        }
        let results = reload_results(&saved_games.borrow());
        assert!(results.keys().copied().eq(0..GAME_COUNT), "seed {seed}");
        assert!(results.values().all(|result| result.winner.is_none() && !result.is_forfeit), "seed {seed}");
    }
    assert!(run_count > 50, "{run_count}");
}
