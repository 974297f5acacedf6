use serde_json::Value;
use tabiya_chess::{Position, prelude::*};

use super::interface::{LookupService, ServiceDescription, create_response_error, encode_fen, parse_number};
use crate::{analysis::Line, error::EngineError, score::Score};

pub(super) struct ChessDb;

/// Beyond 10,000 a score holds a distance, in plies, to mate or to a tablebase result.
fn decode_score(value: i32) -> Score {
    match value.saturating_abs() {
        size @ 25_001..30_000 => Score::Mate(value.signum() * (30_001 - size) / 2),
        20_001.. => Score::Cp(value.signum() * 20_000),
        // A win that the fifty-move rule spoils.
        10_001.. => Score::Cp(0),
        _ => Score::Cp(value),
    }
}

impl LookupService for ChessDb {
    fn get_description(&self) -> ServiceDescription {
        ServiceDescription {
            id: "chessdb",
            name: "chessdb",
            summary: "A shared book of scored moves. It may queue what you ask for its own analysis.",
            address: "https://www.chessdb.cn/cdb.php",
        }
    }

    fn format_query(&self, position: &Position, line_count: usize) -> Option<String> {
        // Asking it not to learn from the query hides all but the best moves' scores.
        Some(format!("action=queryall&json=1&learn={}&board={}", u8::from(line_count > 1), encode_fen(position)))
    }

    fn parse_response(&self, position: &Position, status: u16, body: &Value) -> Result<Vec<Line>, EngineError> {
        let parse_line = |entry: &Value| {
            Line::parse(
                position,
                decode_score(parse_number(&entry["score"])?).for_side(position.turn()),
                0,
                entry["uci"].as_str().into_iter(),
            )
        };
        match (body["status"].as_str(), body["moves"].as_array()) {
            (Some("ok"), Some(moves)) => Ok(moves.iter().filter_map(parse_line).collect()),
            (Some("unknown" | "checkmate" | "stalemate" | "invalid board"), _) => Ok(vec![]),
            (Some("rate limit exceeded"), _) => Err(EngineError::RateLimited { retry_after_ms: 0 }),
            _ => Err(create_response_error(status)),
        }
    }
}
