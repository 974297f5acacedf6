//! Serves the engines named on the command line as UCI by HTTP GET. See `docs/engines.md`.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    thread,
    time::{Duration, Instant},
};

use axum::{
    Router,
    extract::{Path, Query, Request, State},
    http::{HeaderMap, HeaderValue, StatusCode, header},
    middleware::{self, Next},
    response::{IntoResponse, Response},
    routing::get,
};
use tabiya_engines::EngineError;

use super::engine_session::{ServedEngine, ServedSession};
use crate::engine::lock;

/// Each session is a process.
const MAX_SESSION_COUNT: usize = 8;
/// A closed page must not leave an engine searching for ever.
const IDLE_TIMEOUT: Duration = Duration::from_secs(30);

type QueryParameters = Query<Vec<(String, String)>>;
type SharedSession = Arc<Mutex<ServedSession>>;

#[derive(Debug, thiserror::Error)]
enum EngineRouteError {
    #[error("pages from that origin are not allowed: see --origin")]
    OriginNotAllowed,
    #[error("the token is wrong: open the address that tabiya serve printed")]
    InvalidToken,
    #[error("the session is missing")]
    MissingSessionParameter,
    #[error("there is no such engine")]
    UnknownEngine,
    #[error("the session has ended")]
    SessionEnded,
    #[error(transparent)]
    Engine(#[from] EngineError),
}

impl IntoResponse for EngineRouteError {
    fn into_response(self) -> Response {
        let status = match &self {
            EngineRouteError::OriginNotAllowed | EngineRouteError::InvalidToken => StatusCode::FORBIDDEN,
            EngineRouteError::MissingSessionParameter => StatusCode::BAD_REQUEST,
            EngineRouteError::UnknownEngine => StatusCode::NOT_FOUND,
            EngineRouteError::SessionEnded => StatusCode::GONE,
            EngineRouteError::Engine(error) if error.is_setup_failure() => StatusCode::SERVICE_UNAVAILABLE,
            EngineRouteError::Engine(_) => StatusCode::BAD_GATEWAY,
        };
        (status, self.to_string()).into_response()
    }
}

/// The engine's number, counted from 1, and the client's session id.
type SessionKey = (usize, String);

struct SessionEntry {
    last_used_at: Instant,
    session: SharedSession,
}

pub struct EngineService {
    engines: Vec<ServedEngine>,
    token: String,
    allowed_origins: Vec<String>,
    sessions: Mutex<HashMap<SessionKey, SessionEntry>>,
}

/// Returns the routes under `/engines`, and starts a thread that ends idle sessions.
pub fn create_routes(engines: Vec<ServedEngine>, token: String, allowed_origins: Vec<String>) -> Router {
    let service = Arc::new(EngineService { engines, token, allowed_origins, sessions: Mutex::default() });
    let expiring_service = service.clone();
    thread::spawn(move || {
        loop {
            thread::sleep(IDLE_TIMEOUT / 6);
            expiring_service.remove_idle_sessions();
        }
    });
    Router::new()
        .route("/engines", get(list_engines))
        .route("/engines/{number}", get(exchange_lines))
        .route_layer(middleware::from_fn_with_state(service.clone(), authorize_request))
        .with_state(service)
}

// Dropping a session waits for its process to exit, so each one is dropped after the lock is released.
impl EngineService {
    fn remove_idle_sessions(&self) {
        let is_idle = |_: &SessionKey, entry: &mut SessionEntry| entry.last_used_at.elapsed() >= IDLE_TIMEOUT;
        let idle_sessions: Vec<_> = lock(&self.sessions).extract_if(is_idle).collect();
        drop(idle_sessions);
    }

    fn remove_session(&self, key: &SessionKey) {
        let entry = lock(&self.sessions).remove(key);
        drop(entry);
    }

    /// Reloaded pages leave sessions behind, so at the limit the least recently used one is evicted.
    fn create_session(&self, key: &SessionKey) -> Result<(), EngineRouteError> {
        let engine = key.0.checked_sub(1).and_then(|index| self.engines.get(index));
        let session = Arc::new(Mutex::new(ServedSession::new(engine.ok_or(EngineRouteError::UnknownEngine)?)));
        let mut sessions = lock(&self.sessions);
        let replaced_entry = sessions.insert(key.clone(), SessionEntry { last_used_at: Instant::now(), session });
        let oldest_key = sessions.iter().min_by_key(|(_, entry)| entry.last_used_at).map(|(key, _)| key.clone());
        let evicted_entry = oldest_key.filter(|_| sessions.len() > MAX_SESSION_COUNT).map(|key| sessions.remove(&key));
        drop(sessions);
        drop((replaced_entry, evicted_entry));
        Ok(())
    }

    fn get_session(&self, key: &SessionKey) -> Result<SharedSession, EngineRouteError> {
        let mut sessions = lock(&self.sessions);
        let entry = sessions.get_mut(key).ok_or(EngineRouteError::SessionEnded)?;
        entry.last_used_at = Instant::now();
        Ok(entry.session.clone())
    }

    fn handle_lines(&self, key: &SessionKey, lines: &[String]) -> Result<String, EngineRouteError> {
        if lines.iter().any(|line| line == "quit") {
            self.remove_session(key);
            return Ok(String::new());
        }
        if lines.first().is_some_and(|line| line == "uci") {
            self.create_session(key)?;
        }
        let session = self.get_session(key)?;
        let replies = lock(&session).exchange_lines(lines).inspect_err(|_| self.remove_session(key))?;
        Ok(replies.into_iter().map(|line| line + "\n").collect())
    }
}

fn find_parameter<'a>(parameters: &'a [(String, String)], name: &str) -> Option<&'a str> {
    parameters.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
}

async fn authorize_request(
    State(service): State<Arc<EngineService>>,
    Query(parameters): QueryParameters,
    headers: HeaderMap,
    request: Request,
    next: Next,
) -> Response {
    let origin = headers.get(header::ORIGIN);
    if origin.is_some_and(|origin| !service.allowed_origins.iter().any(|allowed| origin == allowed)) {
        return EngineRouteError::OriginNotAllowed.into_response();
    }
    let token = find_parameter(&parameters, "token").unwrap_or_default();
    let mut response = if constant_time_eq::constant_time_eq(token.as_bytes(), service.token.as_bytes()) {
        next.run(request).await
    } else {
        EngineRouteError::InvalidToken.into_response()
    };
    response.headers_mut().extend(origin.map(|origin| (header::ACCESS_CONTROL_ALLOW_ORIGIN, origin.clone())));
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}

async fn list_engines(State(service): State<Arc<EngineService>>) -> String {
    service.engines.iter().map(|engine| format!("{}\n", engine.identity.name)).collect()
}

async fn exchange_lines(
    State(service): State<Arc<EngineService>>,
    Path(number): Path<usize>,
    Query(parameters): QueryParameters,
) -> Result<String, EngineRouteError> {
    let session_id = find_parameter(&parameters, "session").ok_or(EngineRouteError::MissingSessionParameter)?;
    let key = (number, session_id.to_owned());
    let lines: Vec<String> = parameters.into_iter().filter(|(key, _)| key == "send").map(|(_, line)| line).collect();
    let exchange = tokio::task::spawn_blocking(move || service.handle_lines(&key, &lines));
    exchange.await.unwrap_or(Err(EngineRouteError::SessionEnded))
}
