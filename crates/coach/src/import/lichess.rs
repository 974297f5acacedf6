//! Lichess's game export API.

use serde_json::Value;

use super::response::{SiteGame, SiteRequest};

const BASE_URL: &str = "https://lichess.org";
const EXPORT_OPTIONS: &str = "pgnInJson=true&clocks=true&opening=true&evals=false";
/// The delay after each consecutive 429. Lichess requires at least a minute.
pub(super) const RETRY_DELAYS_MS: &[u64] = &[60_000, 120_000];

pub(super) fn is_valid_token(token: &str) -> bool {
    token.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

fn create_request(url: String, content_type: &str, token: &str) -> SiteRequest {
    let mut headers = vec![("Accept", content_type.to_owned())];
    if !token.is_empty() {
        headers.push(("Authorization", format!("Bearer {token}")));
    }
    SiteRequest { url, headers }
}

/// Requests the latest games after `cursor_time_ms`, which is 0 for a first fetch.
pub(super) fn create_player_request(name: &str, max_games: usize, cursor_time_ms: u64, token: &str) -> SiteRequest {
    let since = if cursor_time_ms > 0 { format!("&since={}", cursor_time_ms.saturating_add(1)) } else { String::new() };
    let url = format!("{BASE_URL}/api/games/user/{name}?max={max_games}&{EXPORT_OPTIONS}{since}");
    create_request(url, "application/x-ndjson", token)
}

pub(super) fn create_game_request(id: &str, token: &str) -> SiteRequest {
    create_request(format!("{BASE_URL}/game/export/{id}?{EXPORT_OPTIONS}"), "application/json", token)
}

/// Returns the games, latest first, or `None` if `body` is malformed or truncated.
pub(super) fn parse_games(body: &str) -> Option<Vec<SiteGame>> {
    let parse_game = |game: Value| SiteGame::from_json(&game, "variant", game["createdAt"].as_u64()?);
    serde_json::Deserializer::from_str(body).into_iter().map(|game| parse_game(game.ok()?)).collect()
}
