mod common;

use std::collections::BTreeMap;

use common::{corpus, tabiya};
use serde_json::Value;

#[test]
fn every_fen_case_gives_its_result() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../../../tests/fixtures/fen.json")).unwrap();
    for case in cases {
        let run = tabiya(&["fen", case["input"].as_str().unwrap()], "");
        match case["fen"].as_str() {
            Some(fen) => assert_eq!((run.code, run.out.trim()), (0, fen)),
            None => assert!(
                run.code == 1 && (run.err.contains("not to move is in check") || run.err.contains("pawn on a8"))
            ),
        }
    }
}

#[test]
fn a_bad_line_is_named_and_costs_no_other() {
    let run = tabiya(&["fen", "-"], "4k3/8/8/8/8/8/8/4K3\r\nnonsense\r\n4k3/8/8/8/8/8/8/3K4 b\r\n");
    assert_eq!((run.code, run.out.lines().count()), (1, 2));
    assert!(run.err.contains("line 2"));
    assert_eq!(tabiya(&["perft", "-"], "").code, 2);
}

#[test]
fn perft_counts_the_first_moves() {
    assert_eq!(tabiya(&["perft", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", "4"], "").out, "197281\n");
}

/// Each position of the suites at its greatest depth within this many nodes.
const NODES: u64 = 100_000;

#[test]
fn perft_agrees_with_the_published_suites() {
    let Some(folder) = corpus("formats/perft") else { return };
    let mut deepest: BTreeMap<String, (String, u64)> = BTreeMap::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let mut fen = String::new();
        for part in std::fs::read_to_string(entry.unwrap().path()).unwrap().split([';', '\n', '\0']).map(str::trim) {
            if let Some((depth, nodes)) =
                part.strip_prefix("perft ").or(part.strip_prefix('D')).and_then(|rest| rest.split_once(' '))
            {
                let count = (depth.to_owned(), nodes.trim().parse().unwrap());
                if count.1 <= NODES || !deepest.contains_key(&fen) {
                    deepest.insert(fen.clone(), count);
                }
            } else if part.contains('/') && !part.starts_with('#') {
                fen = part.trim_start_matches("epd ").to_owned();
            }
        }
    }
    assert!(deepest.len() > 14_000);
    for depth in (1..=9).map(|depth| depth.to_string()) {
        let cases: Vec<_> = deepest.iter().filter(|(_, count)| count.0 == depth).collect();
        let run = tabiya(&["perft", "-", &depth], cases.iter().map(|(fen, _)| format!("{fen}\n")).collect::<String>());
        assert_eq!(run.out.lines().count(), cases.len(), "{}", run.err);
        cases
            .iter()
            .zip(run.out.lines())
            .for_each(|((fen, count), nodes)| assert_eq!(nodes, count.1.to_string(), "{fen}"));
    }
}
