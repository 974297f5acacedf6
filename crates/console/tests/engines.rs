mod common;

use common::MemoryHost;
use tabiya_console::ConsoleError;
use tabiya_engines::{
    EngineError,
    testing::{MockEngine, MockStep},
};

/// Only Ra7 and Rb7 mate in two.
const LADDER: &str = "7k/8/8/8/8/8/R7/1R4K1 w - -";

/// The engine `mock` plays e4 in the initial position, and otherwise prints `reply`.
fn create_host(reply: &'static str) -> MemoryHost {
    let engine = MockEngine::uci("Mock").handle("go", move |sent_lines| {
        let position = sent_lines.iter().rfind(|line| line.starts_with("position")).unwrap();
        let is_initial = position == "position startpos" || position.ends_with("RNBQKBNR w KQkq - 0 1");
        vec![MockStep::print(if is_initial { "bestmove e2e4" } else { reply })]
    });
    let host = MemoryHost::default();
    host.launcher.set_engine("mock", engine);
    host
}

#[test]
fn suite_judges_dm_and_excludes_records_without_an_answer() {
    let host = create_host("bestmove a2a7");
    host.add_file(
        "suite.epd",
        format!("{LADDER} dm 2;\n{LADDER} dm 1; id \"short\";\n{LADDER} id \"open\";\n{LADDER} bm Ra7;\n"),
    );
    assert_eq!(host.run_scenario("assess.suite suite.epd, mock").unwrap(), ["Mock misses short with Ra7", "2"]);
    assert_eq!(host.warnings.take(), ["suite.epd: 1 of 4 left out: no bm, am or dm"]);
}

#[test]
fn suite_is_validated_before_the_engine_starts() {
    let host = create_host("bestmove a2a7");
    for (operations, expected) in
        [("", "no position in suite.epd has an answer"), ("dm two;", "position 2: dm is \"two\"")]
    {
        host.add_file("suite.epd", format!("{LADDER}\n{LADDER} {operations}\n"));
        let error = host.run_scenario("assess.suite suite.epd, mock").unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    assert_eq!(host.launcher.get_launch_count(), 0);
}

#[test]
fn session_mixes_raw_lines_with_protocol_commands() {
    let host = create_host("info depth 3 score mate 2 pv a2a7 h8g8 b1b8\nbestmove a2a7");
    let output = host.run_scenario(&format!(
        "let id = createNewEngineSession mock\ngetChessEngine $id\nwriteLineToEngine $id, isready\nreadLineFromEngine $id\n\
         setProtocol $id\ncheckIsReady $id\nsetNewGame $id\nsetPositionFen $id, {LADDER}\ngetMoveCalculations $id, depth 3\n\
         getChessEngine $id\nengine.quit $id"
    ));
    assert_eq!(
        output.unwrap(),
        [
            "mock (ChessEngineAsBuiltIn)",
            "readyok",
            "Mock speaks UCI",
            "true",
            "bestmove a2a7 score #2 depth 3 pv a2a7 h8g8 b1b8",
            "mock (ChessEngineAsBuiltIn), Mock in UCI"
        ]
    );
    assert_eq!(host.launcher.get_launch_count(), 1);
    assert!(host.launcher.take_sent_lines().ends_with(&["quit".to_owned()]));
}

#[test]
fn engine_that_hangs_after_a_pv_gives_no_move() {
    let host = create_host("info depth 1 score cp 900 pv a2a7");
    let error = host
        .run_scenario(&format!(
            "createNewEngineSession mock\nsetPositionFen 1, {LADDER}\ngetMoveCalculations 1, depth 20"
        ))
        .unwrap_err();
    assert!(
        matches!(error.get_root_cause(), ConsoleError::Engine { cause: EngineError::SearchStalled { .. }, .. }),
        "{error}"
    );
}

#[test]
fn game_run_repeats_the_prompt_after_an_illegal_move_and_stops_on_request() {
    let host = create_host("bestmove e7e5");
    host.input_lines.borrow_mut().extend(["e5", "e4", "stop"].map(String::from));
    let output = host.run_scenario("game.run you, mock\nlog/pgn.convertToLoggingFormat").unwrap();
    assert!(output[1].starts_with("cannot play \"e5\""), "{output:?}");
    let pgn = output.last().unwrap();
    assert!(pgn.contains("[White \"You\"]\n[Black \"Mock\"]") && pgn.ends_with("1. e4 e5 *"), "{pgn}");
}
