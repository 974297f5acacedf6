use tabiya_chess::{notation, pgn};
use tabiya_search::suite::{AnswerKey, SuiteRecordError, SuiteVerdict};

/// Only Ra7 and Rb7 mate in two.
const LADDER: &str = "7k/8/8/8/8/8/R7/1R4K1 w - -";

fn parse_key(operations: &str) -> Result<Option<AnswerKey>, SuiteRecordError> {
    AnswerKey::from_record(&pgn::read_all(&format!("{LADDER} {operations}"))[0].game)
}

#[test]
fn judge_move_applies_bm_am_and_dm() {
    let position = tabiya_chess::fen::read(LADDER).unwrap();
    for (operations, answer, expected) in [
        ("dm 2;", "Ra7", SuiteVerdict::Solved),
        ("dm 2;", "Rb7", SuiteVerdict::Solved),
        ("dm 2;", "Kf1", SuiteVerdict::Missed),
        ("dm 3;", "Ra7", SuiteVerdict::Solved),
        ("dm 1;", "Ra7", SuiteVerdict::Missed),
        ("dm 2; am Rb7;", "Rb7", SuiteVerdict::Missed),
        ("bm Ra7; dm 2;", "Rb7", SuiteVerdict::Missed),
        ("bm Ra7 Rb7;", "Rb7", SuiteVerdict::Solved),
        ("am Rb7;", "Kf1", SuiteVerdict::Solved),
    ] {
        let key = parse_key(operations).unwrap().unwrap();
        assert_eq!(key.judge_move(notation::read(&position, answer).ok()), expected, "{operations} {answer}");
        assert_eq!(key.judge_move(None), SuiteVerdict::Missed, "{operations}");
    }
}

#[test]
fn from_record_returns_none_without_an_answer() {
    for operations in ["", "id \"dm 2\";", "bm;", "ce 100;"] {
        assert!(parse_key(operations).unwrap().is_none(), "{operations}");
    }
}

#[test]
fn from_record_rejects_invalid_operands() {
    for operations in ["dm 0;", "dm -2;", "dm two;"] {
        assert!(matches!(parse_key(operations), Err(SuiteRecordError::InvalidMateLength { .. })), "{operations}");
    }
    assert!(matches!(parse_key("am Qd4;"), Err(SuiteRecordError::InvalidMove { .. })));
}
