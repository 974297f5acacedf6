//! What the app needs from the browser.

pub mod address;
pub mod files;
pub mod indexed_db;
pub mod lazy_assets;
pub mod local_storage;
pub mod sound;
pub mod tabs;
pub mod timer;
pub mod toml;
pub mod web;
pub mod worker;

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;

/// Milliseconds since 1970.
pub fn get_time_ms() -> u64 {
    js_sys::Date::now() as u64
}

/// Milliseconds since the page was loaded. A change of the device's clock does not affect it.
pub fn get_monotonic_time() -> u64 {
    window().performance().map_or(0, |performance| performance.now() as u64)
}

pub fn generate_random_u64() -> u64 {
    getrandom::u64().expect("every browser with WebAssembly has crypto.getRandomValues")
}

/// Sorts by time, and is unique across devices.
pub fn generate_unique_id() -> String {
    format!("{:011x}-{:016x}", get_time_ms(), generate_random_u64())
}

/// The local date, as 2027-01-31.
pub fn format_current_date() -> String {
    let date = js_sys::Date::new_0();
    format!("{}-{:02}-{:02}", date.get_full_year(), date.get_month() + 1, date.get_date())
}

/// The local time, as 09:05:00.
pub fn get_local_time() -> String {
    let date = js_sys::Date::new_0();
    format!("{:02}:{:02}:{:02}", date.get_hours(), date.get_minutes(), date.get_seconds())
}

/// A date as the user's language writes it.
pub fn format_local_date(at: u64) -> String {
    let language = window().navigator().language().unwrap_or_else(|| "en".to_owned());
    js_sys::Date::new(&(at as f64).into()).to_locale_date_string(&language, &wasm_bindgen::JsValue::UNDEFINED).into()
}

pub fn set_title(title: &str) {
    document().set_title(&format!("{title} · Tabiya"));
}

/// Returns whether the browser allowed it. Pages served over plain HTTP have no clipboard.
pub async fn copy_text(text: &str) -> bool {
    let clipboard = window().navigator().clipboard();
    !clipboard.is_undefined() && JsFuture::from(clipboard.write_text(text)).await.is_ok()
}

/// Moves the keyboard's focus once the page has been drawn.
pub fn schedule_focus(selector: &'static str) {
    request_animation_frame(move || focus_element(selector));
}

pub fn focus_element(selector: &str) {
    if let Some(element) = document().query_selector(selector).ok().flatten() {
        _ = element.unchecked_into::<web_sys::HtmlElement>().focus();
    }
}

/// Whether an event comes from inside an element that matches.
pub fn is_within(event: &web_sys::Event, selector: &str) -> bool {
    find_closest(event, selector).is_some()
}

pub fn find_closest(event: &web_sys::Event, selector: &str) -> Option<web_sys::Element> {
    event.target()?.dyn_into::<web_sys::Element>().ok()?.closest(selector).ok()?
}

/// Listens on the window for as long as the calling component lives.
pub fn add_window_listener<E: leptos::ev::EventDescriptor + 'static>(event: E, handler: impl Fn(E::EventType) + 'static)
where
    E::EventType: JsCast,
{
    let listener = window_event_listener(event, handler);
    on_cleanup(move || listener.remove());
}

/// Like [`add_window_listener`], but ahead of every other listener.
pub fn add_capture_listener(name: &'static str, handler: impl Fn() + 'static) {
    let listener = StoredValue::new_local(wasm_bindgen::closure::Closure::<dyn Fn()>::new(handler));
    _ = window().add_event_listener_with_callback_and_bool(name, listener.read_value().as_ref().unchecked_ref(), true);
    on_cleanup(move || {
        _ = window().remove_event_listener_with_callback_and_bool(
            name,
            listener.read_value().as_ref().unchecked_ref(),
            true,
        )
    });
}

/// Scrolls no further than it takes to show an element.
pub fn scroll_into_view(element: &web_sys::Element) {
    let options = web_sys::ScrollIntoViewOptions::new();
    options.set_block(web_sys::ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}
