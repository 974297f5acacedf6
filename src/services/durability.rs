//! Requests persistent storage, and stores the answer.

use std::cell::Cell;

use leptos::{prelude::*, task::spawn_local};
use tabiya_storage::settings::{DURABILITY, Durability};
use wasm_bindgen_futures::JsFuture;

use super::settings::{read_setting, write_setting};

thread_local!(static IS_REQUESTED: Cell<bool> = const { Cell::new(false) });

/// WebKit's seven-day limit applies to every browser on iOS, even with persistent storage, but not to an installed app.
fn has_seven_day_limit() -> bool {
    let user_agent = window().navigator().user_agent().unwrap_or_default();
    let is_installed =
        window().match_media("(display-mode: standalone)").ok().flatten().is_some_and(|query| query.matches());
    user_agent.contains("AppleWebKit") && !user_agent.contains("Chrome/") && !is_installed
}

/// Call this when the user has made something worth keeping. It asks the browser at most once for each page load.
pub fn request_persistence() {
    if IS_REQUESTED.replace(true) {
        return;
    }
    let has_limit = has_seven_day_limit();
    let refused = if has_limit { Durability::SevenDays } else { Durability::BestEffort };
    // Firefox prompts the user, who may never answer.
    if read_setting(DURABILITY).is_none() {
        write_setting(DURABILITY, &Some(refused));
    }
    // The API is absent over plain HTTP.
    let manager = Some(window().navigator().storage()).filter(|manager| !manager.is_undefined());
    let Some(Ok(request)) = manager.map(|manager| manager.persist()) else { return };
    spawn_local(async move {
        let is_granted = JsFuture::from(request).await.is_ok_and(|answer| answer.is_truthy());
        write_setting(DURABILITY, &Some(if is_granted && !has_limit { Durability::Persistent } else { refused }));
    });
}
