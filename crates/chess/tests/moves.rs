use serde_json::Value;
use tabiya_chess::{Position, Tree, fen, movetext, notation};

fn parse_or_explain(fen: &str, text: &str) -> String {
    let position = fen::read_teaching(fen).unwrap();
    notation::read_typed(&position, text).map_or_else(|error| error.to_string(), |m| position.san(m))
}

#[test]
fn read_typed_accepts_common_notations() {
    let fen = "r3k3/1P6/8/3pP3/2n5/1P1B4/8/4K1NR w Kq d6 0 1";
    for (san, spellings) in [
        ("Nf3", "Nf3 nf3 NF3 g1f3 Ng1-f3 G1F3 ♘f3 12.Nf3 Nf3!"),
        ("bxc4", "bxc4 bc4 b3c4 B3C4"),
        ("Bxc4", "Bxc4 Bc4 BXC4 d3c4"),
        ("Be4", "be4"),
        ("exd6", "exd6 ed6 exd6e.p. e5d6"),
        ("bxa8=N", "bxa8=N ba8n b7a8n bxa8(N)"),
    ] {
        spellings.split(' ').for_each(|text| assert_eq!(parse_or_explain(fen, text), san, "{text}"));
    }
    for text in ["O-O", "0-0", "o-o", "OO", "O–O", "e1g1", "e1h1", "Kg1"] {
        assert_eq!(parse_or_explain("4k3/8/8/8/8/8/8/4K2R w K", text), "O-O");
    }
    assert_eq!(parse_or_explain("k7/8/8/8/8/8/8/K3R3 w", "e1h1"), "Rh1");
    assert_eq!(parse_or_explain("4k3/8/8/8/8/8/8/1N2KN2 w", "Nd2"), "that could be Nbd2 or Nfd2");
}

#[test]
fn an_illegal_move_is_explained() {
    for (fen, text, expected) in [
        ("4k3/8/8/8/1b6/8/3N4/4K3 w", "Nf3", "would be in check from the bishop on b4"),
        ("4k3/8/8/8/1b6/8/7P/4K3 w", "h3", "still be in check from the bishop"),
        ("8/8/8/8/8/4k3/8/4K3 w", "Ke2", "kings may never touch"),
        ("8/8/8/K2pP2r/8/8/8/7k w - d6", "exd6", "in check from the rook on h5"),
        ("8/8/8/8/p7/8/P7/R7 w", "Ra5", "pawn on a2 is in the way"),
        ("8/8/8/8/8/8/P7/R7 w", "Ra2", "your own pawn"),
        ("8/8/8/8/8/8/8/2B5 w", "Bc2", "only along diagonals"),
        ("8/8/8/8/8/p7/P7/8 w", "a4", "captures only diagonally"),
        ("8/8/8/8/8/P7/8/8 w", "a5", "very first move"),
        ("8/8/8/8/8/P7/8/8 w", "axb4", "only when it captures"),
        ("8/8/8/8/8/P7/8/8 w", "Qa4", "no queen"),
        ("4k3/8/8/8/8/8/8/4K2R w -", "O-O", "never moved"),
        ("4k3/8/8/8/8/8/8/4KB1R w K", "e1g1", "bishop on f1 is in the way"),
        ("4kr2/8/8/8/8/8/8/4K2R w K", "O-O", "through check: the rook on f8 attacks f1"),
        ("4k1r1/8/8/8/8/8/8/4K2R w K", "O-O", "would be in check from the rook on g8"),
        ("3kr3/8/8/8/8/8/8/4K2R w K", "O-O", "while your king is in check"),
        ("4k3/p7/8/8/8/8/8/4K3 w", "a7a6", "White's turn"),
    ] {
        assert!(parse_or_explain(fen, text).contains(expected), "{fen} {text}: {}", parse_or_explain(fen, text));
    }
}

#[test]
fn status_matches_rule_fixtures() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../../../tests/fixtures/rules.json")).unwrap();
    for case in cases {
        let moves: Vec<&str> = case["moves"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
        let tree = movetext::read(fen::read(case["fen"].as_str().unwrap()).unwrap(), &moves.join(" ")).unwrap();
        assert_eq!(serde_json::json!(tree.status(tree.end_of(Tree::ROOT))), case["status"], "{}", case["name"]);
    }
}

#[test]
fn solo_position_keeps_the_turn() {
    let tree = movetext::read(fen::read_teaching("8/8/8/8/p7/8/8/R7 w").unwrap().solo(), "Rxa4 Rh4").unwrap();
    assert_eq!(movetext::write(&tree), "1. Rxa4 2. Rh4");
}

#[test]
fn invalid_movetext_token_is_reported() {
    let deep = format!("e4 {}", "(d4 ".repeat(10_000));
    for (text, cause) in [
        ("1. e4 hello", "\"hello\" at move 1"),
        ("1. e4 {oops", "never closed"),
        ("1. e4 (d4", "never closed"),
        ("1. e4 ) e5", "no variation to close"),
        ("(d4) e4", "must follow"),
        ("1. e4 1-0 e5", "follow the result"),
        ("1. e4 $999", "$999"),
        (&deep, "nested more than"),
    ] {
        let error = movetext::read(Position::default(), text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
