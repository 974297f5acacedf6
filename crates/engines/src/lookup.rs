//! The client of a look-up service: one request at a time, debounced, cached, and within the service's rate limit.

use tabiya_chess::Position;

use crate::{
    analysis::{AnalysisEvent, Line, SearchResult},
    error::{EngineError, HttpError},
    http::HttpResponse,
    request::Request,
    score::Score,
    services::LookupService,
};

/// A position is fetched only after it has been requested for this long, so stepping through a game costs no requests.
const DEBOUNCE_MS: u64 = 400;
/// The interval between requests. It doubles with each rate-limit response.
const MIN_INTERVAL_MS: u64 = 500;
const MAX_INTERVAL_MS: u64 = 8_000;
/// The delays after consecutive rate-limit responses. The later ones are for an exhausted daily quota.
const BACKOFF_MS: [u64; 4] = [60_000, 600_000, 3_600_000, 21_600_000];
const MAX_CACHE_ENTRY_COUNT: usize = 300;
const CACHE_LIFETIME_MS: u64 = 7 * 24 * 3_600_000;
const MAX_CACHED_LINE_COUNT: usize = 5;
const MAX_CACHED_PLY_COUNT: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct CachedLine {
    pub score: Score,
    pub depth: u32,
    /// In UCI notation, separated by spaces.
    pub moves: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CachedLookup {
    pub url: String,
    pub fetched_at_ms: u64,
    /// Empty for a position that the service does not know.
    pub lines: Vec<CachedLine>,
}

/// What a host stores between visits. Times are milliseconds since 1970.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LookupState {
    /// Oldest first.
    pub cache: Vec<CachedLookup>,
    pub blocked_until_ms: u64,
    /// The number of rate-limit responses since the last successful one.
    pub rate_limit_count: u32,
}

#[derive(Debug, PartialEq)]
pub enum LookupAction {
    /// Call [`LookupClient::poll`] again after this time.
    Wait { duration_ms: u64 },
    /// Fetch this URL, and pass the result to [`LookupClient::handle_response`] before any other call.
    Fetch(String),
    /// The request has ended with this event.
    Complete(AnalysisEvent),
}

pub struct LookupClient {
    service: &'static dyn LookupService,
    address: String,
    state: LookupState,
    pending_request: Option<Request>,
    requested_at_ms: u64,
    next_fetch_at_ms: u64,
    interval_ms: u64,
}

impl LookupClient {
    pub fn new(service: &'static dyn LookupService, address: String, state: LookupState) -> LookupClient {
        LookupClient {
            service,
            address,
            state,
            pending_request: None,
            requested_at_ms: 0,
            next_fetch_at_ms: 0,
            interval_ms: MIN_INTERVAL_MS,
        }
    }

    pub fn get_state(&self) -> &LookupState {
        &self.state
    }

    /// Replaces the pending request. `None` cancels it.
    pub fn set_request(&mut self, request: Option<Request>, now_ms: u64) {
        self.pending_request = request;
        self.requested_at_ms = now_ms;
    }

    /// Returns `None` if no request is pending.
    pub fn poll(&mut self, now_ms: u64) -> Option<LookupAction> {
        let request = self.pending_request.as_ref()?;
        let event = if let Some(result) = SearchResult::from_terminal_position(request.position()) {
            AnalysisEvent::Finished(result)
        } else if let Some(url) = self.format_url(request) {
            let is_fresh = |entry: &&CachedLookup| now_ms.abs_diff(entry.fetched_at_ms) < CACHE_LIFETIME_MS;
            let retry_after_ms = self.state.blocked_until_ms.saturating_sub(now_ms);
            if let Some(entry) = self.state.cache.iter().filter(is_fresh).find(|entry| entry.url == url) {
                create_final_event(request, decode_lines(request.position(), &entry.lines))
            } else if (1..=BACKOFF_MS[BACKOFF_MS.len() - 1]).contains(&retry_after_ms) {
                // A longer delay means that the clock was set back.
                AnalysisEvent::Failed(EngineError::RateLimited { retry_after_ms })
            } else {
                let due_ms = self.next_fetch_at_ms.max(self.requested_at_ms + DEBOUNCE_MS);
                return Some(match due_ms.saturating_sub(now_ms) {
                    duration_ms @ 1..=MAX_INTERVAL_MS => LookupAction::Wait { duration_ms },
                    _ => LookupAction::Fetch(url),
                });
            }
        } else {
            AnalysisEvent::Failed(EngineError::PositionUnknown)
        };
        self.pending_request = None;
        Some(LookupAction::Complete(event))
    }

    /// Ends the pending request with the result of [`LookupAction::Fetch`]. The state may have changed.
    pub fn handle_response(&mut self, response: Result<HttpResponse, HttpError>, now_ms: u64) -> Option<AnalysisEvent> {
        let request = self.pending_request.take()?;
        let lines = response.map_err(EngineError::from).and_then(|HttpResponse { status, body }| match status {
            429 => Err(EngineError::RateLimited { retry_after_ms: 0 }),
            _ => self.service.parse_response(
                request.position(),
                status,
                &serde_json::from_str(&body).unwrap_or_default(),
            ),
        });
        let event = match lines {
            Ok(lines) => {
                self.state.rate_limit_count = 0;
                self.cache_lines(&request, &lines, now_ms);
                create_final_event(&request, lines)
            }
            Err(EngineError::RateLimited { .. }) => {
                let retry_after_ms = BACKOFF_MS[(self.state.rate_limit_count as usize).min(BACKOFF_MS.len() - 1)];
                self.state.rate_limit_count = self.state.rate_limit_count.saturating_add(1);
                self.state.blocked_until_ms = now_ms + retry_after_ms;
                self.interval_ms = (2 * self.interval_ms).min(MAX_INTERVAL_MS);
                AnalysisEvent::Failed(EngineError::RateLimited { retry_after_ms })
            }
            Err(error) => AnalysisEvent::Failed(error),
        };
        self.next_fetch_at_ms = now_ms + self.interval_ms;
        Some(event)
    }

    fn format_url(&self, request: &Request) -> Option<String> {
        Some(format!("{}?{}", self.address, self.service.format_query(request.position(), request.lines)?))
    }

    fn cache_lines(&mut self, request: &Request, lines: &[Line], now_ms: u64) {
        let Some(url) = self.format_url(request) else { return };
        let encode_line = |line: &Line| {
            let moves: Vec<String> =
                line.moves.iter().take(MAX_CACHED_PLY_COUNT).map(|m| request.position().uci(*m)).collect();
            CachedLine { score: line.score, depth: line.depth, moves: moves.join(" ") }
        };
        let lines = lines.iter().take(MAX_CACHED_LINE_COUNT).map(encode_line).collect();
        let cache = &mut self.state.cache;
        cache.retain(|entry| entry.url != url && now_ms.abs_diff(entry.fetched_at_ms) < CACHE_LIFETIME_MS);
        cache.push(CachedLookup { url, fetched_at_ms: now_ms, lines });
        cache.drain(..cache.len().saturating_sub(MAX_CACHE_ENTRY_COUNT));
    }
}

fn decode_lines(position: &Position, lines: &[CachedLine]) -> Vec<Line> {
    lines.iter().filter_map(|line| Line::parse(position, line.score, line.depth, line.moves.split(' '))).collect()
}

fn create_final_event(request: &Request, mut lines: Vec<Line>) -> AnalysisEvent {
    lines.truncate(request.lines);
    match lines.first() {
        Some(best_line) => AnalysisEvent::Finished(SearchResult::new(Some(best_line.moves[0]), lines)),
        None => AnalysisEvent::Failed(EngineError::PositionUnknown),
    }
}
