use serde_json::Value;
use tabiya_chess::{Position, create_excerpt};

use super::interface::{LookupService, ServiceDescription, create_response_error, encode_fen, parse_number};
use crate::{analysis::Line, error::EngineError, score::Score};

const DEPTH: u32 = 15;

pub(super) struct StockfishOnline;

impl LookupService for StockfishOnline {
    fn get_description(&self) -> ServiceDescription {
        ServiceDescription {
            id: "stockfish-online",
            name: "stockfish.online",
            summary: "One line from Stockfish on someone else's computer.",
            address: "https://stockfish.online/api/s/v2.php",
        }
    }

    fn format_query(&self, position: &Position, _: usize) -> Option<String> {
        (!position.is_chess960()).then(|| format!("fen={}&depth={DEPTH}", encode_fen(position)))
    }

    fn parse_response(&self, position: &Position, status: u16, body: &Value) -> Result<Vec<Line>, EngineError> {
        if let Some(message) = body["data"].as_str().or(body["error"].as_str()).filter(|_| body["success"] != true) {
            return Err(EngineError::ServiceRefused { message: create_excerpt(message) });
        }
        let parse_line = || {
            // The evaluation is White's, in pawns.
            let pawns = || Some(Score::Cp((body["evaluation"].as_f64()? * 100.0).round() as i32));
            let score = parse_number(&body["mate"]).map(Score::Mate).or_else(pawns)?;
            let best = body["bestmove"].as_str()?.split(' ').nth(1)?;
            let moves = body["continuation"].as_str().filter(|moves| moves.starts_with(best)).unwrap_or(best);
            Line::parse(position, score, DEPTH, moves.split(' '))
        };
        parse_line().map_or_else(|| Err(create_response_error(status)), |line| Ok(vec![line]))
    }
}
