//! Timers that are cancelled with the component that created them.

use gloo_timers::{
    callback::{Interval, Timeout},
    future::TimeoutFuture,
};
use leptos::prelude::*;

/// Browsers run a timeout at once if its duration does not fit an `i32`.
const MAX_DURATION_MILLISECONDS: u32 = i32::MAX.unsigned_abs();

/// Holds at most one pending timeout.
#[derive(Clone, Copy)]
pub struct Timer(StoredValue<Option<Timeout>, LocalStorage>);

impl Timer {
    pub fn new() -> Timer {
        Timer(StoredValue::new_local(None))
    }

    /// Replaces the pending timeout.
    pub fn start(self, milliseconds: u32, callback: impl FnOnce() + 'static) {
        self.0.set_value(Some(Timeout::new(milliseconds.min(MAX_DURATION_MILLISECONDS), callback)));
    }

    pub fn cancel(self) {
        self.0.set_value(None);
    }
}

/// Returns the Unix time in milliseconds, updated every `interval_milliseconds`.
pub fn create_clock_signal(interval_milliseconds: u32) -> Signal<u64> {
    let time = RwSignal::new(js_sys::Date::now() as u64);
    // The owner drops the interval, which cancels it.
    StoredValue::new_local(Interval::new(interval_milliseconds, move || time.set(js_sys::Date::now() as u64)));
    time.into()
}

pub async fn sleep(milliseconds: u64) {
    TimeoutFuture::new(milliseconds.min(MAX_DURATION_MILLISECONDS.into()) as u32).await;
}

/// Lets the page handle input and draw, before a long job continues.
pub async fn yield_to_page() {
    sleep(0).await;
}
