//! chess.com's API of monthly game archives.

use serde_json::Value;

use super::response::{SiteGame, SiteRequest};

const BASE_URL: &str = "https://api.chess.com/pub/player";
/// The delay after each consecutive 429.
pub(super) const RETRY_DELAYS_MS: &[u64] = &[2_000, 5_000, 15_000, 60_000];

/// Requests the games of `month`, such as "2027/01", or the list of archives if it is `None`.
pub(super) fn create_request(name: &str, month: Option<&str>) -> SiteRequest {
    let url = format!("{BASE_URL}/{name}/games/{}", month.unwrap_or("archives"));
    SiteRequest { url, headers: vec![("Accept", "*/*".to_owned())] }
}

/// Returns the months from `first_month` on, oldest first, or `None` if `body` is malformed.
pub(super) fn parse_months(body: &str, first_month: &str) -> Option<Vec<String>> {
    let response: Value = serde_json::from_str(body).ok()?;
    // Only the month is taken from each URL, so that a response cannot redirect the next request.
    let months =
        response["archives"].as_array()?.iter().filter_map(|url| Some(url.as_str()?.rsplit_once("/games/")?.1));
    let is_month = |month: &&str| month.bytes().all(|byte| byte == b'/' || byte.is_ascii_digit());
    Some(months.filter(is_month).filter(|month| *month >= first_month).map(str::to_owned).collect())
}

/// Returns the games, latest first, or `None` if `body` is malformed or truncated.
pub(super) fn parse_games(body: &str) -> Option<Vec<SiteGame>> {
    let response: Value = serde_json::from_str(body).ok()?;
    let parse_game = |game: &Value| SiteGame::from_json(game, "rules", game["end_time"].as_u64()?.saturating_mul(1000));
    response["games"].as_array()?.iter().rev().map(parse_game).collect()
}
