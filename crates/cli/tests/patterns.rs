mod common;

use common::tabiya;
use serde_json::json;

#[test]
fn find_gives_the_game_the_ply_and_the_squares() {
    let games = "1. d4 d5 *\n\n[FEN \"2r3k1/5ppp/8/3N4/8/8/5PPP/6K1 w\"]\n1. Ne7+ Kf8 *";
    let found = tabiya(&["find", "fork", "-", "--json"], games).json();
    assert_eq!((found.len(), &found[0]["game"], &found[0]["ply"]), (1, &json!(2), &json!(1)));
    assert_eq!(found[0]["squares"]["targets"], json!(["c8", "g8"]));
    assert!(tabiya(&["find", "frok", "-"], games).err.contains("did you mean \"fork\""));
}

#[test]
fn a_puzzle_is_tagged_and_a_bad_row_costs_no_other() {
    let file =
        "PuzzleId,FEN,Moves\r\nbad,8/8 w,e2e4 e7e5\r\nmate,2r3k1/5ppp/8/3N4/8/8/5PPP/6K1 w - - 0 1,d5b6 c8c1\r\n";
    let run = tabiya(&["puzzles", "tag", "-", "--json"], file);
    assert!(run.json()[0]["themes"].as_array().unwrap().contains(&json!("backRankMate")));
    assert!(run.code == 1 && run.err.contains("line 2"), "{}", run.err);
}

#[test]
fn why_explains_a_blunder_with_a_real_engine() {
    let told = &tabiya(&["why", "2r3k1/5ppp/8/3N4/8/8/5PPP/6K1 w", "Nb6", "--json"], "").json()[0]["reason"];
    assert_eq!((&told["kind"], &told["line"], &told["mate"]), (&json!("allows"), &json!(["c8c1"]), &json!(1)));
}
