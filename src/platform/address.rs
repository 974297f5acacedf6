//! The address bar.

use leptos::prelude::*;
use wasm_bindgen::JsValue;

use crate::route::Route;

pub fn get_route() -> Route {
    let location = window().location();
    Route::parse(&location.search().unwrap_or_default(), &location.hash().unwrap_or_default())
}

/// Opens a page, as a click on its link would.
pub fn navigate(route: &Route) {
    _ = window().location().set_hash(&route.href());
}

/// Adds an address to the history without opening its page, with something for it to find in [`get_state`].
pub fn push_route(route: &Route, state: &str) {
    _ = window()
        .history()
        .and_then(|history| history.push_state_with_url(&JsValue::from(state), "", Some(&create_link(route))));
}

/// The same, and opens the page.
pub fn navigate_with_state(route: &Route, state: &str) {
    push_route(route, state);
    _ = web_sys::Event::new("hashchange").and_then(|event| window().dispatch_event(&event));
}

/// The whole address of a page, to send to someone.
pub fn create_link(route: &Route) -> String {
    let here = window().location().href().unwrap_or_default();
    format!("{}{route}", here.split(['?', '#']).next().unwrap_or_default())
}

/// Changes the address without leaving the page, and keeps `state` for Reload and Back.
/// Returns false when the browser refuses, as it does after many changes in a row.
pub fn replace_route(route: &Route, state: &str) -> bool {
    let link = create_link(route);
    let replaced =
        window().history().and_then(|history| history.replace_state_with_url(&JsValue::from(state), "", Some(&link)));
    replaced.is_ok() && window().location().href().is_ok_and(|here| here == link)
}

/// What [`replace_route`] stored with this address.
pub fn get_state() -> Option<String> {
    window().history().ok()?.state().ok()?.as_string()
}
