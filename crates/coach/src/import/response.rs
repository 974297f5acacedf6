//! The requests and responses that the site modules share.

use serde_json::Value;

/// An HTTP GET request.
#[derive(Clone, Debug, PartialEq)]
pub struct SiteRequest {
    pub url: String,
    pub headers: Vec<(&'static str, String)>,
}

#[derive(Clone, Copy, Debug)]
pub struct SiteResponse<'a> {
    pub status: u16,
    pub body: &'a str,
}

/// A game in a response.
pub(super) struct SiteGame {
    pub(super) time_ms: u64,
    pub(super) is_standard: bool,
    pub(super) pgn: Option<String>,
}

impl SiteGame {
    /// `variant_field` is the name of the JSON field that holds the variant.
    pub(super) fn from_json(game: &Value, variant_field: &str, time_ms: u64) -> Option<SiteGame> {
        let is_standard = matches!(game[variant_field].as_str()?, "standard" | "fromPosition" | "chess");
        Some(SiteGame { time_ms, is_standard, pgn: game["pgn"].as_str().map(str::to_owned) })
    }
}
