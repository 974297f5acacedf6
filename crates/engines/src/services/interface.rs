//! What a look-up service implements.

use serde_json::Value;
use tabiya_chess::Position;

use crate::{
    analysis::Line,
    error::{EngineError, HttpError},
};

pub struct ServiceDescription {
    pub id: &'static str,
    pub name: &'static str,
    pub summary: &'static str,
    pub address: &'static str,
}

pub trait LookupService: Sync {
    fn get_description(&self) -> ServiceDescription;

    /// Returns the query string, or `None` if the service cannot know `position`.
    fn format_query(&self, position: &Position, line_count: usize) -> Option<String>;

    /// Returns the lines, best first, or none for an unknown position. `body` is null if the response was not JSON.
    ///
    /// For [`EngineError::RateLimited`], the caller chooses the delay.
    fn parse_response(&self, position: &Position, status: u16, body: &Value) -> Result<Vec<Line>, EngineError>;

    /// Returns `true` if the fifty-move rule may turn the result of `line` into a draw.
    fn is_uncertain(&self, _line: &Line) -> bool {
        false
    }
}

pub(super) fn encode_fen(position: &Position) -> String {
    position.fen().replace(' ', "%20")
}

/// Accepts a JSON number or a numeric string.
pub(super) fn parse_number(value: &Value) -> Option<i32> {
    value.as_i64().or_else(|| value.as_str()?.parse().ok())?.try_into().ok()
}

pub(super) fn create_response_error(status: u16) -> EngineError {
    if status == 200 { EngineError::MalformedResponse } else { HttpError::Status(status).into() }
}
