mod common;

use common::tabiya;
use serde_json::json;

const SCHOLARS_MATE: &str = "1. e4 e5 2. Bc4 { My plan. } Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";

#[test]
fn review_json_explains_blunder_and_classifies_mate_as_find() {
    let game = &tabiya(&["review", "-", "--json"], SCHOLARS_MATE).json()[0];
    let (blunder, mate) = (&game["moves"][5], &game["moves"][6]);
    assert_eq!(
        (&blunder["ply"], &blunder["class"], &blunder["reason"]["mate"]),
        (&json!(6), &json!("blunder"), &json!(1))
    );
    assert_eq!(mate["class"], "find");
    assert!(game["accuracy"]["white"].as_f64() > game["accuracy"]["black"].as_f64());
}

#[test]
fn review_keeps_comments_and_is_idempotent() {
    let annotated = tabiya(&["review", "-"], SCHOLARS_MATE).out;
    assert!(annotated.contains("My plan.") && annotated.contains("$4") && annotated.contains("%eval"), "{annotated}");
    assert_eq!(tabiya(&["review", "-"], annotated.clone()).out, annotated);
}

#[test]
fn review_classifies_missed_mate_and_forced_move() {
    let moves = &tabiya(&["review", "-", "--json"], "[FEN \"7k/R7/8/8/8/8/8/1R4K1 w\"]\n1. Kg2 Kg8 2. Rb8# 1-0").json()
        [0]["moves"];
    assert_eq!([0, 1, 2].map(|ply| moves[ply]["class"].as_str().unwrap()), ["missed-mate", "forced", "best"]);
    assert_eq!((&moves[0]["reason"]["kind"], &moves[0]["reason"]["line"]), (&json!("misses"), &json!(["b1b8"])));
}
