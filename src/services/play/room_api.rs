//! The HTTP requests to the rooms of `tabiya serve`.

use std::{cell::RefCell, collections::BTreeMap};

use gloo_net::http::Request;
use serde::{Serialize, de::DeserializeOwned};
use tabiya_play::room::{OpenRoomRequest, RoomCall, RoomError, RoomRequest, RoomResponse, RoomTerms};
use tabiya_storage::settings::ROOM_SECRET;
use web_sys::AbortSignal;

use crate::{
    platform::files,
    services::settings::{get_profile, read_setting, write_setting},
};

/// Longer than the server's long poll.
const REQUEST_TIMEOUT_MS: u32 = 30_000;

fn generate_secret() -> String {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).expect("every supported browser has crypto.getRandomValues");
    format!("{:032x}", u128::from_le_bytes(bytes))
}

/// Returns the secret that identifies the current profile in every room.
fn get_secret() -> String {
    // Keyed by profile. It keeps the secret until the tab closes if the settings cannot be stored.
    thread_local!(static SESSION_SECRETS: RefCell<BTreeMap<String, String>> = RefCell::default());
    read_setting(ROOM_SECRET).unwrap_or_else(|| {
        let secret = SESSION_SECRETS
            .with_borrow_mut(|secrets| secrets.entry(get_profile()).or_insert_with(generate_secret).clone());
        write_setting(ROOM_SECRET, &Some(secret.clone()));
        secret
    })
}

/// Returns `None` if no complete response arrives.
async fn post_json<T: DeserializeOwned>(path: &str, body: &impl Serialize) -> Option<Result<T, RoomError>> {
    let timeout = AbortSignal::timeout_with_u32(REQUEST_TIMEOUT_MS);
    let request = Request::post(path).abort_signal(Some(&timeout)).header("Content-Type", "application/json");
    let response = request.body(serde_json::to_string(body).ok()?).ok()?.send().await.ok()?;
    let text = response.text().await.ok()?;
    Some(if response.ok() {
        serde_json::from_str(&text).map_err(|_| RoomError::ServerUnavailable)
    } else {
        Err(serde_json::from_str(&text).unwrap_or(RoomError::ServerUnavailable))
    })
}

/// Returns the base of invitation links, or `None` if this site has no rooms.
pub async fn fetch_public_address() -> Option<String> {
    serde_json::from_str(&files::fetch_text("rooms").await.ok()?).ok()
}

/// Returns the name of the new room.
pub async fn open_room(terms: RoomTerms) -> Result<String, RoomError> {
    let request = OpenRoomRequest { secret: get_secret(), terms };
    post_json("rooms", &request).await.unwrap_or(Err(RoomError::ServerUnavailable))
}

/// Ignores `call.delay_ms`.
pub(super) async fn send_call(room_name: &str, call: &RoomCall) -> RoomResponse {
    let request = RoomRequest { secret: get_secret(), action: call.action.clone(), known_version: call.known_version };
    match post_json(&format!("rooms/{room_name}"), &request).await {
        Some(Ok(snapshot)) => RoomResponse::Snapshot(snapshot),
        Some(Err(error)) => RoomResponse::Rejected(error),
        None => RoomResponse::ConnectionLost,
    }
}
