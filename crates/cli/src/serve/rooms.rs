//! The HTTP interface of the rooms. A request either applies an action, or long-polls for the next change.

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use axum::{
    Json, Router,
    extract::{DefaultBodyLimit, Path, State},
    http::StatusCode,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use tabiya_play::room::{OpenRoomRequest, RoomError, RoomRegistry, RoomRequest, RoomSnapshot};
use tokio::sync::Notify;

use crate::engine::lock;

const POLL_TIMEOUT_MS: u64 = 20_000;
const MAX_BODY_SIZE: usize = 1024;

struct RoomErrorResponse(RoomError);

impl From<RoomError> for RoomErrorResponse {
    fn from(error: RoomError) -> RoomErrorResponse {
        RoomErrorResponse(error)
    }
}

impl IntoResponse for RoomErrorResponse {
    fn into_response(self) -> Response {
        let status = match self.0 {
            RoomError::NotFound => StatusCode::NOT_FOUND,
            RoomError::ServerFull | RoomError::ServerUnavailable => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::CONFLICT,
        };
        (status, Json(self.0)).into_response()
    }
}

struct RoomService {
    public_address: String,
    started_at: Instant,
    registry: Mutex<RoomRegistry>,
    room_changed: Notify,
}

impl RoomService {
    fn get_time_ms(&self) -> u64 {
        self.started_at.elapsed().as_millis() as u64
    }
}

/// `public_address` is the base of invitation links.
pub fn create_room_router(public_address: String) -> Router {
    let service = RoomService {
        public_address,
        started_at: Instant::now(),
        registry: Mutex::default(),
        room_changed: Notify::new(),
    };
    Router::new()
        .route("/rooms", get(get_public_address).post(open_room))
        .route("/rooms/{name}", post(handle_room_request))
        .layer(DefaultBodyLimit::max(MAX_BODY_SIZE))
        .with_state(Arc::new(service))
}

async fn get_public_address(State(service): State<Arc<RoomService>>) -> Json<String> {
    Json(service.public_address.clone())
}

async fn open_room(
    State(service): State<Arc<RoomService>>,
    Json(request): Json<OpenRoomRequest>,
) -> Result<Json<String>, RoomErrorResponse> {
    let random_value = getrandom::u64().map_err(|_| RoomError::ServerUnavailable)?;
    Ok(Json(lock(&service.registry).open_room(request, random_value, service.get_time_ms())?))
}

async fn handle_room_request(
    State(service): State<Arc<RoomService>>,
    Path(name): Path<String>,
    Json(request): Json<RoomRequest>,
) -> Result<Json<RoomSnapshot>, RoomErrorResponse> {
    let received_at = service.get_time_ms();
    lock(&service.registry).access_room(&name, received_at)?.handle_request(&request, received_at)?;
    if request.known_version.is_none() {
        service.room_changed.notify_waiters();
    }
    loop {
        // Created before the snapshot, so that no change between the two is missed.
        let room_changed = service.room_changed.notified();
        let wait_ms = {
            let mut registry = lock(&service.registry);
            let now = service.get_time_ms();
            let room = registry.access_room(&name, now)?;
            let snapshot = room.create_snapshot(&request.secret, now);
            match (received_at + POLL_TIMEOUT_MS).checked_sub(now) {
                Some(remaining_ms) if request.known_version == Some(snapshot.version) => {
                    remaining_ms.min(room.get_ms_until_flag(now).unwrap_or(remaining_ms))
                }
                _ => return Ok(Json(snapshot)),
            }
        };
        _ = tokio::time::timeout(Duration::from_millis(wait_ms + 1), room_changed).await;
    }
}
