use serde_json::Value;
use tabiya_chess::Position;

use super::interface::{LookupService, ServiceDescription, create_response_error, encode_fen, parse_number};
use crate::{analysis::Line, error::EngineError, score::Score};

pub(super) struct LichessCloud;

impl LookupService for LichessCloud {
    fn get_description(&self) -> ServiceDescription {
        ServiceDescription {
            id: "lichess-cloud",
            name: "Lichess cloud",
            summary: "Deep analysis of positions that others have studied.",
            address: "https://lichess.org/api/cloud-eval",
        }
    }

    fn format_query(&self, position: &Position, line_count: usize) -> Option<String> {
        let variant = if position.is_chess960() { "&variant=chess960" } else { "" };
        Some(format!("fen={}&multiPv={}{variant}", encode_fen(position), line_count.min(5)))
    }

    fn parse_response(&self, position: &Position, status: u16, body: &Value) -> Result<Vec<Line>, EngineError> {
        let parse_line = |pv: &Value| {
            // These scores are White's already.
            let score = parse_number(&pv["cp"]).map(Score::Cp).or(parse_number(&pv["mate"]).map(Score::Mate))?;
            Line::parse(position, score, parse_number(&body["depth"])?.unsigned_abs(), pv["moves"].as_str()?.split(' '))
        };
        match (status, body["pvs"].as_array()) {
            (404, _) => Ok(vec![]),
            (200, Some(pvs)) => Ok(pvs.iter().map_while(parse_line).collect()),
            _ => Err(create_response_error(status)),
        }
    }
}
