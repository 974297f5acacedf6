mod common;

use common::{corpus, tabiya};
use serde_json::{Map, Value};

const CASES: &str = "../../tests/fixtures/pgn";

#[test]
fn every_case_is_read_as_its_author_meant() {
    let cases: Map<String, Value> =
        serde_json::from_slice(&std::fs::read(format!("{CASES}/expected.json")).unwrap()).unwrap();
    for (name, case) in cases {
        let run = tabiya(&["pgn", "--json", &format!("{CASES}/{name}.pgn")], "");
        if let Some(named) = case["error"].as_str().or(case["or_error"].as_str().filter(|_| run.code != 0)) {
            assert!(
                run.code == 1 && run.err.contains(named) && run.err.contains("game 1, line"),
                "{name}: {}",
                run.err
            );
        } else {
            assert_eq!((run.code, run.err.as_str()), (0, ""), "{name}");
        }
        if run.code == 0 || case["error"].is_string() {
            let facts = |game: &Value, white: &Value| (game["plies"].clone(), game["fen"].clone(), white.clone());
            let read: Vec<_> = run.json().iter().map(|game| facts(game, &game["tags"]["White"])).collect();
            assert_eq!(
                read,
                case["games"].as_array().unwrap().iter().map(|game| facts(game, &game["white"])).collect::<Vec<_>>(),
                "{name}"
            );
        }
    }
}

#[test]
fn stray_text_is_reported_and_an_empty_file_refused() {
    let run = tabiya(&["pgn", "-"], "Sent from my phone\n\n[Event \"a\"]\n1. e4 *");
    assert!(run.code == 0 && run.err.contains("Sent from my phone") && run.out.ends_with("1. e4 *\n\n"));
    assert_eq!(tabiya(&["pgn", "--check", "-"], "").code, 1);
}

#[test]
fn real_games_and_suites_survive_a_round_trip() {
    let Some(folder) = corpus("") else { return };
    let exports =
        walkdir::WalkDir::new(folder.join("games/exports")).into_iter().map(|entry| entry.unwrap().into_path());
    for path in exports
        .filter(|path| path.extension().is_some_and(|end| end == "pgn"))
        .chain([folder.join("games/lichess-chess960.pgn.zst")])
    {
        let path = path.to_str().unwrap();
        let once = tabiya(&["pgn", path], "");
        assert_eq!((once.code, once.err.as_str()), (0, ""));
        assert!(tabiya(&["pgn", "-"], once.out.clone()).out == once.out, "{path}");
        let ends = |games: Vec<Value>| games.iter().map(|game| game["fen"].clone()).collect::<Vec<_>>();
        assert_eq!(
            ends(tabiya(&["pgn", "--json", "-"], once.out).json()),
            ends(tabiya(&["pgn", "--json", path], "").json())
        );
    }
    let suite = std::fs::read_to_string(folder.join("formats/epd/wac300.epd")).unwrap();
    let through_pgn = tabiya(&["epd", "-"], tabiya(&["pgn", "-"], suite.clone()).out).out;
    assert_eq!(through_pgn.lines().collect::<Vec<_>>(), suite.lines().collect::<Vec<_>>());
}
