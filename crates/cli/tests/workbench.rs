//! The console and the terminal lesson, end to end.

mod common;

use std::fs;

use common::{Run, tabiya};

const LESSON: &str = r#"+++
format = 1
id = "own"
title = "Own"
+++

## Win the rook {#rook}

Fork them.

```exercise
fen = "2r3k1/5ppp/8/3N4/8/8/5PPP/6K1 w - - 0 1"
line = "1. Ne7+"
```
"#;

fn run_console(lines: &[&str]) -> Run {
    tabiya(&["console"], lines.join("\n"))
}

#[test]
fn console_starts_a_process_with_either_protocol() {
    for (program, protocol) in [("stockfish", "UCI"), ("fairymax", "XBoard")] {
        let run = run_console(&[
            &format!(
                "module ChessEngineSessionModule -component ChessEngineAsProcess -function createNewEngineSession -options \"{program}\""
            ),
            &format!("module ChessEngineCommunicationModule -component {protocol} -function setProtocol -options 1"),
            "setPositionFen 1, r5k1/8/8/8/8/8/5PPP/6K1 b - - 0 1",
            "getMoveCalculations 1, depth 4",
            "quit",
            "print never",
        ]);
        assert!(
            run.code == 0 && run.out.contains("bestmove a8a1") && !run.out.contains("never"),
            "{}{}",
            run.out,
            run.err
        );
    }
}

#[test]
fn scenario_takes_parameters_and_reports_the_failing_line() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("count.scenario");
    fs::write(&path, "default depth = 1\n\nexpect perft $depth == 400\nprint passed\n").unwrap();
    assert_eq!(tabiya(&["console", path.to_str().unwrap(), "depth=2"], "").out, "passed\n");
    let failed = tabiya(&["console", path.to_str().unwrap()], "");
    assert!(failed.code == 1 && failed.err.contains("line 3"), "{}", failed.err);
}

#[test]
fn games_to_quiz_scenario_writes_a_playable_quiz() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("quiz.md");
    let quiz = path.to_str().unwrap();
    let generation = tabiya(&["console", "games-to-quiz", &format!("out={quiz}")], "");
    assert_eq!(generation.code, 0, "{}", generation.err);
    let checked = tabiya(&["lessons", "check", quiz, "--json"], "").json();
    let exercises = checked[0]["exercises"].as_array().unwrap();
    let moves = exercises.iter().flat_map(|it| it["solution"].as_array().unwrap());
    let typed: Vec<&str> = moves.map(|it| it.as_str().unwrap()).collect();
    let lesson_run = tabiya(&["learn", quiz], typed.join("\n"));
    assert!(
        lesson_run.out.contains(&format!("{0} of {0} at the first try. You passed.", exercises.len())),
        "{}",
        lesson_run.out
    );
}

#[test]
fn learn_explains_illegal_and_wrong_moves() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("fork.md");
    fs::write(&path, LESSON).unwrap();
    let run = tabiya(&["learn", path.to_str().unwrap()], "Nd6\nNb6\nNe7+\n");
    for expected_text in ["knight", "Not quite.", "Rc1#", "Correct.", "0 of 1 at the first try"] {
        assert!(run.out.contains(expected_text), "{expected_text}: {}{}", run.out, run.err);
    }
}
