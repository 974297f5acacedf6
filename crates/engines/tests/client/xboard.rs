use tabiya_chess::Color;
use tabiya_engines::{
    AnalysisEvent, ClientPolicy, EngineError, Limit, ProtocolKind, Score, SearchOutcome,
    testing::{MockEngine, MockStep, run_to_completion},
};

use crate::support::{ClientFixture, create_match_policy, create_request, format_best_move};

const THINKING_LINE: &str = "4 -900 3 900 e2e4 e7e5";

fn create_fixture(engine: MockEngine) -> ClientFixture {
    ClientFixture::new(engine, ProtocolKind::XBoard, create_match_policy())
}

fn get_outcome(output: &str, policy: ClientPolicy) -> Result<SearchOutcome, EngineError> {
    let engine = MockEngine::xboard("ping=1").reply("go", &format!("{THINKING_LINE}\n{output}"));
    ClientFixture::new(engine, ProtocolKind::XBoard, policy).search("", Limit::Depth(4)).map(|result| result.outcome)
}

#[test]
fn resignation_and_claims_end_search_without_move() {
    for policy in [ClientPolicy::Analysis, create_match_policy()] {
        assert_eq!(get_outcome("resign", policy), Ok(SearchOutcome::Resigned));
        assert_eq!(get_outcome("0-1 {White resigns}", policy), Ok(SearchOutcome::Resigned));
        assert_eq!(get_outcome("1-0 {I win}", policy), Ok(SearchOutcome::ResultClaimed { winner: Some(Color::White) }));
        assert_eq!(get_outcome("1/2-1/2 {Repetition}", policy), Ok(SearchOutcome::ResultClaimed { winner: None }));
    }
}

#[test]
fn error_is_fatal_unless_command_is_optional() {
    let policy = create_match_policy();
    assert!(matches!(get_outcome("Error (unknown command): go", policy), Err(EngineError::CommandRejected { .. })));
    assert_eq!(get_outcome("Illegal move: e7e5", policy), Err(EngineError::MoveRejected { text: "e7e5".to_owned() }));
    let output = "Error (unknown command): sd 4\nIllegal move: time 60000\nmove e2e4";
    assert!(matches!(get_outcome(output, policy), Ok(SearchOutcome::Move(_))));
}

#[test]
fn new_is_sent_once_per_game_and_result_precedes_quit() {
    let reply_with_next_move = |commands: &[String]| {
        let search_count = commands.iter().filter(|command| *command == "go").count();
        vec![MockStep::print(if search_count == 2 { "move g1f3" } else { "move e2e4" })]
    };
    let mut fixture = create_fixture(MockEngine::xboard("usermove=1").handle("go", reply_with_next_move));
    let limit = Limit::Clock { white: 61_000, black: 30_000, increment: 2_000 };
    fixture.search("", limit).unwrap();
    let setup = ["new", "force", "easy", "post", "level 0 1:01 2", "time 6100", "otim 3000", "go"].map(str::to_owned);
    assert!(fixture.launcher.take_sent_lines().ends_with(&setup));
    fixture.search("e4 e5", limit).unwrap();
    assert_eq!(fixture.launcher.take_sent_lines(), ["force", "usermove e7e5", "time 6100", "otim 3000", "go"]);
    fixture.client.end_game("1-0", "Black\n{resigns}");
    assert_eq!(fixture.launcher.take_sent_lines(), ["result 1-0 {Blackresigns}"]);
    fixture.search("", limit).unwrap();
    assert_eq!(fixture.launcher.take_sent_lines(), setup);
    drop(fixture.client);
    assert_eq!(fixture.launcher.take_sent_lines(), ["quit"]);
}

#[test]
fn claim_after_move_does_not_answer_next_search() {
    for features in ["ping=1", "ping=0"] {
        let mut fixture = create_fixture(MockEngine::xboard(features).reply("go", "move e2e4\n1/2-1/2 {Repetition}"));
        for _ in 0..2 {
            assert_eq!(format_best_move(&fixture.search("", Limit::Depth(2)).unwrap()), "e2e4", "{features}");
        }
    }
}

#[test]
fn short_move_time_is_sent_in_centiseconds() {
    let steps = vec![MockStep::Sleep { duration_ms: 900 }, MockStep::print("move e2e4")];
    let mut fixture = create_fixture(MockEngine::xboard("").script("go", steps));
    fixture.search("", Limit::Millis(100)).unwrap();
    assert!(fixture.launcher.take_sent_lines().ends_with(&["st 1", "time 10", "go"].map(str::to_owned)));
}

#[test]
fn depth_limit_is_lifted_for_next_search() {
    let mut fixture = create_fixture(MockEngine::xboard("").reply("go", "move e2e4"));
    for limit in [Limit::Depth(1), Limit::Millis(100), Limit::Millis(100)] {
        fixture.search("", limit).unwrap();
    }
    let sent_lines = fixture.launcher.take_sent_lines();
    assert_eq!(sent_lines.iter().filter(|line| line.starts_with("sd")).collect::<Vec<_>>(), ["sd 1", "sd 60"]);
}

#[test]
fn analysis_mode_honours_features() {
    let engine =
        MockEngine::xboard("usermove=1 san=1 ping=1 colors=0").reply("analyze", "4 100002 3 900 1... d5 2. d4");
    let mut fixture = ClientFixture::new(engine, ProtocolKind::XBoard, ClientPolicy::Analysis);
    let mut search = fixture.client.start_search(&fixture.launcher, create_request("Nf3", Limit::Infinite));
    let AnalysisEvent::Lines(lines) = run_to_completion(search.next_event()) else { panic!("expected lines") };
    assert_eq!((lines[0].score, lines[0].moves.len()), (Score::Mate(-2), 2));
    search.stop();
    assert!(matches!(run_to_completion(search.next_event()), AnalysisEvent::Finished(result) if result.lines == lines));
    let sent_lines = fixture.launcher.take_sent_lines();
    assert!(sent_lines.contains(&"rejected colors".to_owned()));
    assert!(sent_lines.ends_with(&["usermove Nf3", "ping 1", "analyze", "exit", "ping 2"].map(str::to_owned)));
}
