mod common;

use common::{MemoryHost, format_failure, run_scenario};
use pollster::block_on;
use proptest::prelude::*;
use tabiya_console::Console;

#[test]
fn function_names_from_the_paper_are_case_insensitive() {
    run_scenario(
        r#"
        expect module chesspiecemodule -function CONVERTSYMBOLICCHESSPIECETOABSTRACT -options K == King
        expect convertAbstractChessPieceToSymbolic black knight == n
        let x = getXFromChessPieceSymbolic g1
        let y = getYFromChessPieceSymbolic Ng1
        let first = board.create
        expect getChessPieceOnXY $y, $x == .
        board.initialize
        expect module ChessBoardModule -options "$y,$x" -component text -function getChessPieceOnXY == N
        let matrix = getBoardMatrix
        expect uciMoveToSymbolicMove g1f3 == Nf3
        expect symbolicMoveToAbstractMove Nf3 == knight g1 f3
        expect isValid e5 == false
        board.create
        setBoardMatrix $matrix
        setChessPieceOnXY 1, 4, .
        expect isValid Qh5 == true
        expect getActiveChessBoard $first contains PPPPPPPP
        expect perft 3 == 8902
        game.create
        for move in f3, e5, g4
          registerMove $move
        end
        expect checkEffect Qh4 == checkmate
        applySymbolicMoveToBoard Qh4
        expect checkEndOfGame == checkmate
        let record = log/pgn.convertToLoggingFormat
        expect $record contains 0-1
        takeBack
        expect search.mate 1 == Qh4#
        expect log/PGN.convertFromLoggingFormat $record contains 6Pq
        log/EPD.convertFromLoggingFormat 4k3/8/8/8/8/8/8/R3K3 w Q - bm O-O-O;
        expect log/epd.convertToLoggingFormat contains bm O-O-O
        expect checkEffect O-O-O == castling
        expect attackMap black contains d7
        expect match.elo 96, 111, 136 contains 40.70 ± 30.43
        "#,
    )
    .unwrap();
}

#[test]
fn error_reports_its_line_number() {
    assert_eq!(
        format_failure("# Count.\nrepeat 2\n  expect perft 1 < 20\nend"),
        "test, line 3: expected < 20, but it is 20"
    );
    assert_eq!(format_failure("print a\r\nfor x in a"), "test, line 2: this loop has no end");
    assert_eq!(format_failure("initialize"), "test, line 1: say which: board.initialize or game.initialize");
    assert!(format_failure("createNewEngineSession ./engine").contains("the engine ./engine failed"));
    assert!(format_failure("session/process.createNewEngineSession ./engine").contains("cannot start a process"));
    assert!(format_failure("set a = aa\nrepeat 99\nset a = $a$a\nend").contains("16 MB"));
    assert!(format_failure("repeat 4000000000\nend").contains("million steps"));
    assert!(format_failure(&"repeat 1\n".repeat(10_000)).contains("16 deep"));
}

#[test]
fn expanded_value_is_not_parsed_again() {
    assert_eq!(
        run_scenario("set a = “0, 4”\nprint $a $4\nlet moves = legalMoves\nfor m in $moves\nprint $m\nend").unwrap()
            [..2],
        ["0, 4 $4", "a3"]
    );
    assert!(run_scenario("set a = 0, 4\ngetChessPieceOnXY $a").is_err());
}

#[test]
fn completion_follows_the_declarations() {
    let host = MemoryHost::default();
    let console = Console::new(&host);
    assert_eq!(console.complete_line("module chessp"), (7, vec!["ChessPieceModule".to_owned()]));
    assert_eq!(console.complete_line("module log -component E").1, ["EPD"]);
    assert_eq!(console.complete_line("let n = perf").1, ["perft"]);
}

#[test]
fn the_reference_and_the_example_in_the_docs_are_current() {
    assert!(
        include_str!("../../../docs/modules.md") == tabiya_console::format_reference(),
        "run: tabiya console --reference > docs/modules.md"
    );
    let shown =
        include_str!("../../../docs/console.md").split("```rust\n").nth(1).unwrap().split("```").next().unwrap();
    assert!(include_str!("../examples/own_module.rs").contains(shown));
}

fn generate_line() -> impl Strategy<Value = String> {
    let host = MemoryHost::default();
    let mut words = Console::new(&host).complete_line("").1;
    // These are slow with large numbers.
    words.retain(|word| !["mate", "perft", "plan", "bestMove"].iter().any(|slow| word.ends_with(slow)));
    let option = r#"([0-9]|-1|e4|Nf3|K|p|\.|white|é|"|,|, |\$a| == | = | in | -function |8/8/8/8/8/8/8/KP6 w|4k3/8/8/8/8/8/8/4K3)"#;
    (proptest::sample::select(words), proptest::collection::vec(option, 0..6))
        .prop_map(|(word, options)| format!("{word} {}", options.concat()))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: proptest::test_runner::RngSeed::Fixed(10), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn random_lines_cause_no_panic_or_empty_error(lines in proptest::collection::vec(generate_line(), 1..30)) {
        let host = MemoryHost::default();
        let mut console = Console::new(&host);
        for line in lines {
            console.complete_line(&line);
            prop_assert_ne!(block_on(console.run_line(&line, None)).map_err(|error| error.to_string()), Err(String::new()));
        }
    }
}
