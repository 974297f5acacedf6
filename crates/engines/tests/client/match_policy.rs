use tabiya_chess::fen;
use tabiya_engines::{
    EngineClient, EngineError, EngineLauncher, Limit, OptionError, ProtocolKind, Request, TransportEvent,
    testing::{MockEngine, MockLauncher, MockStep, run_to_completion},
};

use crate::support::{ADDRESS, ClientFixture, INFO_LINE, create_match_policy, format_best_move};

const LIMITS: [Limit; 4] =
    [Limit::Depth(20), Limit::Nodes(1_000), Limit::Millis(100), Limit::Clock { white: 900, black: 5, increment: 0 }];

fn create_fixture(search_steps: Vec<MockStep>) -> ClientFixture {
    ClientFixture::new(MockEngine::uci("Mock").script("go", search_steps), ProtocolKind::Uci, create_match_policy())
}

fn connect(engine: MockEngine, options: &[(&str, &str)]) -> Result<EngineClient, EngineError> {
    let options = options.iter().map(|(name, value)| ((*name).to_owned(), (*value).to_owned())).collect();
    let launcher = MockLauncher::default().with_engine(ADDRESS, engine);
    run_to_completion(EngineClient::connect(&launcher, ADDRESS, options, create_match_policy()))
}

#[test]
fn search_fails_if_engine_hangs_after_pv_or_repeats_it() {
    for limit in LIMITS {
        for step in [MockStep::print(INFO_LINE), MockStep::Repeat { line: INFO_LINE.to_owned(), interval_ms: 50 }] {
            let mut fixture = create_fixture(vec![step]);
            let error = fixture.search("", limit).unwrap_err();
            assert!(matches!(error, EngineError::SearchStalled { .. } | EngineError::TimeOverrun { .. }), "{error:?}");
            assert!(!error.is_setup_failure());
            assert!(fixture.launcher.get_time_ms() <= 60_000, "{limit:?}");
            assert!(!fixture.launcher.take_sent_lines().contains(&"stop".to_owned()));
        }
    }
}

#[test]
fn search_times_out_if_output_never_pauses() {
    let steps =
        vec![MockStep::Sleep { duration_ms: 550 }, MockStep::Repeat { line: INFO_LINE.to_owned(), interval_ms: 0 }];
    assert!(matches!(create_fixture(steps).search("", Limit::Millis(100)), Err(EngineError::TimeOverrun { .. })));
}

#[test]
fn search_never_substitutes_pv_move() {
    let mut fixture = create_fixture(vec![MockStep::print(INFO_LINE), MockStep::print("bestmove (none)")]);
    assert_eq!(fixture.search("", Limit::Depth(5)), Err(EngineError::NoMove));
}

#[test]
fn quiet_search_by_depth_is_not_stopped() {
    let mut fixture = create_fixture(vec![MockStep::Sleep { duration_ms: 45_000 }, MockStep::print("bestmove d2d4")]);
    let result = fixture.search("", Limit::Depth(20)).unwrap();
    assert_eq!((format_best_move(&result).as_str(), result.elapsed_ms), ("d2d4", 45_000));
    assert!(!fixture.launcher.take_sent_lines().contains(&"stop".to_owned()));
}

#[test]
fn stall_timeout_grows_with_iteration_time() {
    let mut steps = Vec::new();
    for (depth, duration_ms) in [(18, 50_000), (19, 150_000), (20, 900_000)] {
        steps.extend([MockStep::Sleep { duration_ms }, MockStep::Print(format!("info depth {depth}"))]);
    }
    steps.push(MockStep::print("bestmove e2e4"));
    assert_eq!(create_fixture(steps).search("", Limit::Depth(20)).unwrap().elapsed_ms, 1_100_000);
}

#[test]
fn move_time_is_enforced_with_margin() {
    let search = |duration_ms| {
        create_fixture(vec![MockStep::Sleep { duration_ms }, MockStep::print("bestmove e2e4")])
            .search("", Limit::Millis(10))
    };
    assert_eq!(search(400).unwrap().elapsed_ms, 400);
    assert_eq!(search(1_000), Err(EngineError::TimeOverrun { limit_ms: 10, elapsed_ms: 415 }));
}

#[test]
fn crash_and_illegal_move_are_engine_faults() {
    let mut fixture = create_fixture(vec![MockStep::crash()]);
    assert_eq!(fixture.search("", Limit::Depth(5)), Err(EngineError::Exited { status: None, stderr: None }));
    assert_eq!(fixture.launcher.get_launch_count(), 1);

    let error = create_fixture(vec![MockStep::print("bestmove e1e8")]).search("", Limit::Depth(5)).unwrap_err();
    assert_eq!(error, EngineError::IllegalMove { text: "e1e8".to_owned() });
    assert!(!error.is_setup_failure());
}

#[test]
fn crash_between_moves_fails_next_search_only() {
    let mut fixture = create_fixture(vec![MockStep::print("bestmove e2e4"), MockStep::crash()]);
    fixture.search("", Limit::Depth(5)).unwrap();
    run_to_completion(fixture.client.discard_buffered_output(&fixture.launcher));
    assert!(matches!(fixture.search("", Limit::Depth(5)), Err(EngineError::Exited { .. })));
    assert!(fixture.search("", Limit::Depth(5)).is_ok());
}

#[test]
fn environment_failures_are_setup_failures() {
    let eviction = MockStep::Emit(TransportEvent::Closed(EngineError::SessionEvicted));
    let chess960 =
        Request::new(0, &fen::read("2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 1").unwrap(), &[], Limit::Depth(5)).unwrap();
    let search_with =
        |engine| ClientFixture::new(engine, ProtocolKind::Uci, create_match_policy()).search("", Limit::Depth(5));
    let errors = [
        create_fixture(vec![eviction]).search("", Limit::Depth(5)),
        create_fixture(vec![]).run_request(chess960),
        search_with(MockEngine::default()),
        search_with(MockEngine::uci("Mock").script("isready", vec![MockStep::crash()])),
    ]
    .map(Result::unwrap_err);
    assert!(errors.iter().all(EngineError::is_setup_failure));
    assert!(matches!(
        errors,
        [
            EngineError::SessionEvicted,
            EngineError::Chess960Unsupported,
            EngineError::HandshakeTimeout,
            EngineError::StartupFailed(_)
        ]
    ));
    let launcher = MockLauncher::default();
    let connection = run_to_completion(EngineClient::connect(&launcher, ADDRESS, Vec::new(), create_match_policy()));
    assert!(matches!(connection, Err(EngineError::LaunchFailed { .. })));
}

#[test]
fn connect_rejects_undeclared_and_out_of_range_options() {
    let get_error = |name, value| match connect(MockEngine::uci("Mock"), &[(name, value)]) {
        Err(EngineError::InvalidOption(error)) => Some(error),
        result => result.map(|_| None).unwrap(),
    };
    assert_eq!(get_error("hash", "32"), None);
    assert_eq!(
        get_error("Hash", "-16"),
        Some(OptionError::OutOfRange { name: "Hash".into(), value: -16, min: 1, max: 64 })
    );
    assert_eq!(get_error("Hash", "big"), Some(OptionError::InvalidValue { name: "Hash".into(), value: "big".into() }));
    assert_eq!(get_error("Hush", "1"), Some(OptionError::Undeclared { name: "Hush".into() }));
}

#[test]
fn connect_detects_protocol_and_name() {
    let client = connect(MockEngine::xboard("myname=\"A b\"").reply("go", "move e2e4"), &[]).unwrap();
    assert_eq!((client.get_spec().protocol, client.get_name().as_str()), (ProtocolKind::XBoard, "A b"));
    let client = connect(MockEngine::uci("Mock").reply("uci", "id build 00c0ffee\nuciok"), &[]).unwrap();
    assert_eq!((client.get_protocol(), client.get_name().as_str()), (Some(ProtocolKind::Uci), ADDRESS));
    assert_eq!(client.get_identity().build, Some(0xc0_ffee));
}
