//! `tabiya match` with real processes. The rules are tested on a virtual clock in the engines crate.

mod common;

use std::{
    fs,
    process::{Command, Stdio},
    time::Duration,
};

use common::{GOLDEN_MATCH, Sandbox, list_rounds, tabiya};

const FAULTY_ENGINE: &str = include_str!("../../../tests/fixtures/unruly-engine.sh");
const MOCK_MATCH: &str = "match 'sh mock.sh' ./engine.sh --openings openings.pgn --jobs 1 --pgn new.pgn";

/// Writes `mock.sh`: the golden engine, with an `EvalFile` option, which runs `script` before each search of a game.
fn create_sandbox(script: &str) -> Sandbox {
    let sandbox = Sandbox::with_golden_files();
    let engine = sandbox
        .read_text("engine.sh")
        .replace("id name Scripted", "id name Mock\\noption name EvalFile type string default none")
        .replace("    go*)", &format!("    'go depth 1') echo bestmove e2e4 ;;\n    go*) {script}\n"));
    sandbox.write_file("mock.sh", engine);
    sandbox
}

fn read_sorted_rounds(sandbox: &Sandbox, name: &str) -> Vec<String> {
    let mut rounds = sandbox.read_tags(name, "Round");
    rounds.sort_by_key(|round| round.parse::<u32>().unwrap());
    rounds
}

#[test]
fn killed_match_resumes_with_no_game_lost_or_duplicated() {
    let sandbox = Sandbox::new();
    let path = sandbox.get_path("match.pgn");
    let path = path.to_str().unwrap();
    let arguments = ["match", "stockfish", "alpha-beta", "--games", "24", "--nodes", "300", "--pgn", path, "--json"];
    let read_file = || fs::read_to_string(path).unwrap_or_default();
    let mut child = Command::new(env!("CARGO_BIN_EXE_tabiya")).args(arguments).stderr(Stdio::null()).spawn().unwrap();
    while read_file().matches("[Event").count() < 4 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    // Simulates a kill in the middle of a write.
    let partial_text = read_file();
    fs::write(path, &partial_text[..partial_text.len() - 30]).unwrap();

    let resumed = tabiya(&arguments, "");

    assert!(resumed.err.starts_with("Resuming after") && !resumed.err.contains("by failing"), "{}", resumed.err);
    assert_eq!(resumed.json()[0]["played"], 24);
    let final_text = read_file();
    assert!(final_text.starts_with(&partial_text[..partial_text.rfind("[Event").unwrap()]));
    assert_eq!(read_sorted_rounds(&sandbox, "match.pgn"), list_rounds(24));
    assert_eq!(tabiya(&arguments, "").json(), resumed.json());
    assert_eq!(read_file(), final_text);
}

#[test]
fn engine_that_crashes_hangs_or_moves_illegally_forfeits_each_game() {
    for fault in ["dies", "hangs", "cheats"] {
        let engine = format!("bash ../../tests/fixtures/unruly-engine.sh {fault}");
        let run = tabiya(&["match", &engine, "alpha-beta", "--clock", "0.5", "--jobs", "1", "--json"], "");
        assert_eq!(run.code, 0, "{fault}: {}", run.err);
        let row = &run.json()[0]["rows"][1];
        assert_eq!((&row["name"], &row["forfeits"]), (&"Unruly".into(), &2.into()), "{fault}: {}", run.err);
    }
}

#[test]
fn xboard_engine_plays_a_match() {
    let run = tabiya(&["match", "fairymax", "human-400", "--depth", "2", "--json"], "");
    let row = &run.json()[0]["rows"][0];
    assert!(row["name"].as_str().unwrap().starts_with("Fairy") && row["losses"] == 0, "{}", run.err);
}

#[test]
fn rebuilt_engine_starts_a_new_event_and_forfeits_are_reported_after_a_resume() {
    let sandbox = Sandbox::new();
    let run_match = |crash_text: &str| {
        sandbox.write_file("dev.sh", FAULTY_ENGINE.replace("exit 1", &format!("echo {crash_text} >&2; exit 3")));
        sandbox.run("match 'bash dev.sh dies' alpha-beta --pgn test.pgn").err
    };
    let first_run = run_match("no king");
    assert!(first_run.contains("(exit status: 3) after saying \"no king\""), "{first_run}");
    let second_run = run_match("no king");
    assert!(second_run.starts_with("Resuming after 2 games"), "{second_run}");
    assert!(second_run.contains("Unruly lost 2 games by failing"), "{second_run}");
    assert!(run_match("no queen").contains("so this is a new event.\nGame "));
    assert_eq!(read_sorted_rounds(&sandbox, "test.pgn"), ["1", "1", "2", "2"]);
}

#[test]
fn engine_that_exceeds_its_limit_forfeits() {
    let repeat_pv = "while echo info depth 2 score cp 0 pv $move; do sleep 0.1; done";
    for (script, limit, termination) in
        [("sleep 1", "--time 10", "time forfeit"), (repeat_pv, "--depth 20 --stall-timeout 1", "abandoned")]
    {
        let sandbox = create_sandbox(script);
        let run = sandbox.run(&format!("{MOCK_MATCH} --games 1 {limit}"));
        assert!(run.err.contains("Mock lost 1 game by failing"), "{}", run.err);
        assert_eq!(sandbox.read_tags("new.pgn", "Termination"), [termination]);
    }
}

#[test]
fn invalid_option_is_refused_before_the_first_game() {
    let sandbox = create_sandbox("");
    for (option, expected_text) in [("1:Hash=-16", "-16"), ("2:EvalFile=x", "EvalFile"), ("3:Hash=1", "from 1 to 2")] {
        let run = sandbox.run(&format!("{MOCK_MATCH} --option {option}"));
        assert!(run.code == 1 && run.err.contains(expected_text), "{}", run.err);
        assert!(!sandbox.get_path("new.pgn").exists());
    }
}

#[test]
fn engine_without_chess960_stops_the_match_without_a_game() {
    let sandbox = create_sandbox("");
    sandbox.write_file("openings.pgn", include_str!("../../../tests/fixtures/chess960-book.epd"));
    let run = sandbox.run(MOCK_MATCH);
    assert!(run.code == 1 && run.err.contains("Mock failed: it does not play Chess960"), "{}", run.err);
    assert_eq!(sandbox.read_text("new.pgn"), "");
}

#[test]
fn file_changed_during_a_match_stops_it_until_the_file_is_restored() {
    for name in ["net.bin", "mock.sh"] {
        let sandbox = create_sandbox(&format!("if [ -s new.pgn ] && mkdir changed; then echo >> {name}; fi"));
        sandbox.write_file("net.bin", "weights");
        let original_content = sandbox.read_bytes(name);
        let command = format!("{MOCK_MATCH} --games 4 --option 1:EvalFile=net.bin");

        let run = sandbox.run(&command);
        assert!(
            run.code == 1 && run.err.contains("game 2 was not counted, because the engine Mock has changed"),
            "{}",
            run.err
        );

        sandbox.write_file(name, original_content);
        assert_eq!(sandbox.run(&command).code, 0);
        assert_eq!(sandbox.read_tags("new.pgn", "Round"), list_rounds(4));
        sandbox.write_file("net.bin", "other weights");
        assert!(sandbox.run(&command).err.contains("so this is a new event"));
    }
}

#[test]
fn released_journal_with_an_option_file_resumes_until_the_file_changes() {
    let sandbox = create_sandbox("");
    let run_match =
        |game_count: u32| sandbox.run(&format!("{MOCK_MATCH} --games {game_count} --option 1:EvalFile=net.bin")).err;
    // While the file is absent, the checksums are those that release 0.1.0 computes.
    run_match(2);
    sandbox.write_file("net.bin", "weights");
    assert!(run_match(4).starts_with("Resuming after 2 games"));
    assert!(run_match(4).starts_with("Resuming after 4 games"));
    sandbox.write_file("net.bin", "other weights");
    assert!(run_match(4).contains("so this is a new event"));
}

#[test]
fn repeated_games_are_not_samples_across_a_resume() {
    let sandbox = Sandbox::with_golden_files();
    let standings = sandbox.run(&format!("{GOLDEN_MATCH} --pgn match.pgn --json")).json().remove(0);
    assert_eq!((&standings["played"], &standings["repeated"]), (&12.into(), &4.into()));
    assert_eq!(standings["pairs"], serde_json::json!([0, 0, 4, 0, 0]));
}
