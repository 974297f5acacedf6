//! A player's name and clock.

use leptos::prelude::*;
use tabiya_chess::Color;
use tabiya_messages::text;

use crate::platform::{self, timer};

const REFRESH_INTERVAL_MS: u32 = 100;
const LOW_TIME_MS: u64 = 20_000;

/// Returns the monotonic time in milliseconds, updated as often as a clock must be redrawn.
pub fn create_monotonic_time_signal() -> Memo<u64> {
    let ticks = timer::create_clock_signal(REFRESH_INTERVAL_MS);
    Memo::new(move |_| ticks.with(|_| platform::get_monotonic_time()))
}

/// Formats minutes and seconds, with tenths below 10 seconds.
fn format_remaining_time(milliseconds: u64) -> String {
    let seconds = milliseconds / 1000;
    let tenths = if seconds < 10 { format!(".{}", milliseconds / 100 % 10) } else { String::new() };
    format!("{}:{:02}{tenths}", seconds / 60, seconds % 60)
}

#[component]
pub fn PlayerBar(
    #[prop(into)] color: Signal<Color>,
    #[prop(into)] name: Signal<String>,
    is_to_move: Signal<bool>,
    /// `None` hides the clock.
    remaining_ms: Signal<Option<u64>>,
) -> impl IntoView {
    let remaining_ms = Memo::new(move |_| remaining_ms.get());
    view! {
        <div class="seat" class:to-move=move || is_to_move.get()>
            <span class="disc" class:dark=move || color.get().is_black()></span>
            <span class="name">{move || name.get()}</span>
            <span
                role="timer"
                aria-label=move || text!("player-clock-label", color = color.get())
                hidden=move || remaining_ms.get().is_none()
                class:low=move || remaining_ms.get().is_some_and(|milliseconds| milliseconds < LOW_TIME_MS)
            >
                {move || remaining_ms.get().map(format_remaining_time)}
            </span>
        </div>
    }
}
