//! The countdown of a time limit.

use leptos::prelude::*;
use tabiya_messages::text;

/// `deadline` and `now` are in milliseconds.
pub fn render_time_left(deadline: u64, now: u64) -> impl IntoView {
    let seconds = deadline.saturating_sub(now).div_ceil(1000);
    let time = format!("{}:{:02}", seconds / 60, seconds % 60);
    view! { <span role="timer">{text!("practice-time-left", time)}</span> }
}
