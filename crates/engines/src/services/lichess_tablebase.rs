use serde_json::Value;
use tabiya_chess::{Position, prelude::*};

use super::interface::{LookupService, ServiceDescription, create_response_error, encode_fen, parse_number};
use crate::{analysis::Line, error::EngineError, score::Score};

const MAX_PIECE_COUNT: usize = 7;
/// The score of a win that the fifty-move rule may turn into a draw. No certain result has this score.
const UNCERTAIN_WIN: Score = Score::Cp(1_000);

pub(super) struct LichessTablebase;

impl LookupService for LichessTablebase {
    fn get_description(&self) -> ServiceDescription {
        ServiceDescription {
            id: "lichess-tablebase",
            name: "Lichess tablebase",
            summary: "Perfect play with seven pieces or fewer.",
            address: "https://tablebase.lichess.org/standard",
        }
    }

    fn format_query(&self, position: &Position, _: usize) -> Option<String> {
        (position.board().occupied().count() <= MAX_PIECE_COUNT && position.castles().is_empty())
            .then(|| format!("fen={}", encode_fen(position)))
    }

    fn is_uncertain(&self, line: &Line) -> bool {
        line.score == UNCERTAIN_WIN || line.score == -UNCERTAIN_WIN
    }

    fn parse_response(&self, position: &Position, status: u16, body: &Value) -> Result<Vec<Line>, EngineError> {
        let parse_line = |entry: &Value| {
            // An entry is about the position after its move, from the opponent's side, with its mate in plies.
            let plies =
                parse_number(&entry["dtm"]).map(i32::saturating_abs).or((entry["checkmate"] == true).then_some(0));
            let score = match entry["category"].as_str()? {
                "syzygy-loss" | "maybe-loss" => UNCERTAIN_WIN,
                "syzygy-win" | "maybe-win" => -UNCERTAIN_WIN,
                "loss" => plies.map_or(Score::WON, |plies| Score::Mate(plies / 2 + 1)),
                "win" => plies.map_or(-Score::WON, |plies| Score::Mate(-(plies / 2) - 1)),
                "draw" | "cursed-win" | "blessed-loss" => Score::Cp(0),
                _ => return None,
            };
            Line::parse(position, score.for_side(position.turn()), 0, entry["uci"].as_str().into_iter())
        };
        match (status, body["moves"].as_array()) {
            (200, _) if body["category"] == "unknown" => Ok(vec![]),
            (200, Some(moves)) => Ok(moves.iter().filter_map(parse_line).collect()),
            _ => Err(create_response_error(status)),
        }
    }
}
