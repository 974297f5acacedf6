mod common;

use common::tabiya;
use serde_json::json;

const FORK: &str = "2r3k1/5ppp/8/3N4/8/7P/5PP1/6K1 w - - bm Ne7+; id \"fork\";\n";

#[test]
fn solve_runs_a_suite_with_our_engines_and_with_others() {
    for with in [["--with", "planner"], ["--with", "alpha-beta"], ["--engine", "stockfish"]] {
        let found = &tabiya(&["solve", "-", with[0], with[1], "--nodes", "1000", "--json"], FORK).json()[0];
        assert_eq!((&found["id"], &found["move"], &found["solved"]), (&json!("fork"), &json!("d5e7"), &json!(true)));
    }
    assert!(tabiya(&["solve", "-", "--with", "magic"], FORK).err.contains("choose one of planner"));
}

#[test]
fn our_engines_speak_uci() {
    for name in ["planner", "human-1600"] {
        let engine = format!("{} uci {name} --seed 1", env!("CARGO_BIN_EXE_tabiya"));
        let run = tabiya(&["analyse", "6k1/5ppp/8/8/8/8/8/R3K3 w", "--engine", &engine, "--time", "200", "--json"], "");
        assert_eq!(run.json()[0]["best"], "a1a8", "{name}");
    }
}

#[test]
fn mate_gives_every_key_and_its_defences() {
    let keys = &tabiya(&["mate", "7k/8/8/8/8/8/R7/1R4K1 w", "2", "--json"], "").json()[0]["keys"];
    assert_eq!(keys.as_array().unwrap().len(), 2);
    assert_eq!(keys[0]["defences"], json!([{ "move": "h8g8", "answer": "a2a8" }]));
}

#[test]
fn predict_gives_a_move_for_each_ply() {
    let found = tabiya(&["predict", "-", "--json"], "[WhiteElo \"1500\"]\n1. e4 d5 2. exd5 Qxd5 *").json();
    assert_eq!(found[3], json!({ "game": 1, "ply": 4, "played": "d8d5", "predicted": "d8d5" }));
}

#[test]
fn a_stronger_opponent_wins_a_match() {
    let games =
        tabiya(&["pgn", "-", "--json"], tabiya(&["selfplay", "human-1200", "human-400", "--games", "10"], "").out)
            .json();
    let won = |game: &&serde_json::Value| {
        game["tags"]["Result"] == if game["tags"]["White"] == "human-1200" { "1-0" } else { "0-1" }
    };
    assert!(games.iter().filter(won).count() >= 8);
}

#[test]
fn solve_judges_dm_and_excludes_records_without_an_answer() {
    let ladder = "7k/8/8/8/8/8/R7/1R4K1 w - -";
    let suite = format!("{ladder} dm 2;\n{ladder} dm 1;\n{ladder} id \"open\";\n");
    let run = tabiya(&["solve", "-", "--with", "mate-prover", "--json"], suite);
    let verdicts: Vec<_> = run.json().iter().map(|record| record["solved"].as_bool()).collect();
    assert_eq!(verdicts, [Some(true), Some(false), None]);
    assert!(run.code == 0 && run.err.contains("1 of 2 solved") && run.err.contains("1 left out"), "{}", run.err);
}
