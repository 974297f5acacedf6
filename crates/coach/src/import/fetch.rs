//! The state machine that fetches games, one request at a time. The caller sends the requests and supplies the time.

use super::{
    chess_com,
    error::FetchError,
    lichess,
    response::{SiteGame, SiteRequest, SiteResponse},
    source::{ChessSite, GameSource, SyncCursor},
};

/// A retry time that is further ahead than this was stored while the device's clock was wrong, and is ignored.
const MAX_RETRY_DELAY_MS: u64 = 120_000;
/// The interval at which a wait's countdown is updated.
const COUNTDOWN_INTERVAL_MS: u64 = 5_000;

#[derive(Clone, Debug, Default)]
pub struct FetchOptions {
    pub max_games: usize,
    pub stored_cursor: Option<SyncCursor>,
    /// Whether the profile has a reviewed or queued game. If not, `stored_cursor` is stale and is ignored.
    pub has_games: bool,
    /// A Lichess token, or empty. It is never sent to another site.
    pub token: String,
    /// The stored [`GameFetch::get_retry_time_ms`] of the last fetch from the same site.
    pub retry_time_ms: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FetchStep {
    /// Send the request, and pass the result to [`GameFetch::handle_response`].
    Send(SiteRequest),
    /// Sleep for `duration_ms`. `remaining_seconds` is the rest of the whole wait, rounded up for display.
    Wait {
        duration_ms: u64,
        remaining_seconds: u64,
    },
    Finished,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FetchedGames {
    /// The PGN of each game, latest first.
    pub games: Vec<String>,
    /// The number of games skipped because they are not standard chess.
    pub variant_count: usize,
    /// The cursor to store once `games` are stored.
    pub cursor: SyncCursor,
}

pub struct GameFetch {
    source: GameSource,
    max_games: usize,
    token: String,
    initial_cursor: SyncCursor,
    /// On chess.com, the months left to fetch, oldest first; `None` until the list of archives is received.
    pending_months: Option<Vec<String>>,
    /// The number of consecutive 429 responses.
    retry_count: usize,
    retry_time_ms: u64,
    is_finished: bool,
    may_need_token: bool,
    result: FetchedGames,
}

impl GameFetch {
    pub fn new(source: GameSource, options: FetchOptions) -> Result<GameFetch, FetchError> {
        let token = options.token.trim().to_owned();
        if source.get_site() == ChessSite::Lichess && !lichess::is_valid_token(&token) {
            return Err(FetchError::InvalidToken);
        }
        let cursor = options.stored_cursor.filter(|_| options.has_games).unwrap_or_default();
        Ok(GameFetch {
            source,
            max_games: options.max_games,
            token,
            initial_cursor: cursor.clone(),
            pending_months: None,
            retry_count: 0,
            retry_time_ms: options.retry_time_ms,
            is_finished: false,
            may_need_token: false,
            result: FetchedGames { cursor, ..FetchedGames::default() },
        })
    }

    pub fn get_next_step(&self, now_ms: u64) -> FetchStep {
        if self.is_finished {
            return FetchStep::Finished;
        }
        if let remaining_ms @ 1..=MAX_RETRY_DELAY_MS = self.retry_time_ms.saturating_sub(now_ms) {
            return FetchStep::Wait {
                duration_ms: remaining_ms.min(COUNTDOWN_INTERVAL_MS),
                remaining_seconds: remaining_ms.next_multiple_of(COUNTDOWN_INTERVAL_MS) / 1000,
            };
        }
        FetchStep::Send(match &self.source {
            GameSource::Player { site: ChessSite::Lichess, name } => {
                lichess::create_player_request(name, self.max_games, self.initial_cursor.latest, &self.token)
            }
            GameSource::Player { site: ChessSite::ChessCom, name } => {
                let month = self.pending_months.as_ref().and_then(|months| months.last());
                chess_com::create_request(name, month.map(String::as_str))
            }
            GameSource::LichessGame { id } => lichess::create_game_request(id, &self.token),
        })
    }

    /// Takes the response to the last request, or `None` after a network error. An error changes no fetched game.
    pub fn handle_response(&mut self, response: Option<SiteResponse<'_>>, now_ms: u64) -> Result<(), FetchError> {
        if self.is_finished {
            return Ok(());
        }
        let site = self.source.get_site();
        let is_lichess_player = matches!(self.source, GameSource::Player { site: ChessSite::Lichess, .. });
        // A browser may report Lichess's 401, 403 or 404 as a network error.
        self.may_need_token =
            is_lichess_player && response.is_none_or(|response| matches!(response.status, 401 | 403 | 404));
        let SiteResponse { status, body } = response.ok_or(FetchError::Unreachable { site })?;
        match (status, self.source.get_player().map(str::to_owned)) {
            (200, _) => {
                self.retry_count = 0;
                self.parse_body(body).ok_or(FetchError::MalformedResponse { site })
            }
            (429, _) => self.schedule_retry(now_ms),
            // A listed month may have no archive.
            (404 | 410, _) if self.pending_months.is_some() => {
                self.add_games(Vec::new());
                Ok(())
            }
            (401 | 403, _) if is_lichess_player => Err(FetchError::TokenRejected),
            (404, Some(name)) if is_lichess_player => Err(FetchError::LichessPlayerNotFound { name }),
            (404 | 410, Some(name)) => Err(FetchError::PlayerNotFound { site, name }),
            (404, None) => Err(FetchError::GameNotFound),
            _ => Err(FetchError::UnexpectedStatus { site, status }),
        }
    }

    /// Returns the Unix time before which the site must not be requested. The caller stores it across reloads.
    pub fn get_retry_time_ms(&self) -> u64 {
        self.retry_time_ms
    }

    /// Returns whether a Lichess token might fix the last error.
    pub fn may_need_token(&self) -> bool {
        self.may_need_token
    }

    pub fn into_games(self) -> FetchedGames {
        self.result
    }

    fn schedule_retry(&mut self, now_ms: u64) -> Result<(), FetchError> {
        let site = self.source.get_site();
        let delays_ms = match site {
            ChessSite::Lichess => lichess::RETRY_DELAYS_MS,
            ChessSite::ChessCom => chess_com::RETRY_DELAYS_MS,
        };
        self.retry_time_ms = now_ms + delays_ms.get(self.retry_count).ok_or(FetchError::RateLimited { site })?;
        self.retry_count += 1;
        Ok(())
    }

    fn parse_body(&mut self, body: &str) -> Option<()> {
        match (self.source.get_site(), &self.pending_months) {
            (ChessSite::Lichess, _) => self.add_games(lichess::parse_games(body)?),
            (ChessSite::ChessCom, Some(_)) => self.add_games(chess_com::parse_games(body)?),
            (ChessSite::ChessCom, None) => {
                let months = chess_com::parse_months(body, &self.initial_cursor.month)?;
                if let Some(latest_month) = months.iter().max() {
                    self.result.cursor.month.clone_from(latest_month);
                }
                self.is_finished = months.is_empty();
                self.pending_months = Some(months);
            }
        }
        Some(())
    }

    /// Adds the games that are after the cursor, and advances to the next month.
    fn add_games(&mut self, games: Vec<SiteGame>) {
        for game in games {
            if game.time_ms > self.initial_cursor.latest && self.result.games.len() < self.max_games {
                self.result.cursor.latest = self.result.cursor.latest.max(game.time_ms);
                if game.is_standard {
                    self.result.games.extend(game.pgn);
                } else {
                    self.result.variant_count += 1;
                }
            }
        }
        if let Some(months) = &mut self.pending_months {
            months.pop();
        }
        self.is_finished =
            self.pending_months.as_ref().is_none_or(Vec::is_empty) || self.result.games.len() >= self.max_games;
    }
}
