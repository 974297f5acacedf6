use leptos::prelude::*;

use crate::platform::timer::Timer;

/// Builds its children in a task of their own. The browser compiles each function as it first runs,
/// so a whole page in one task would block a slow phone.
#[component]
pub fn Deferred(children: Children) -> impl IntoView {
    let (is_due, mut children) = (RwSignal::new(false), Some(children));
    Timer::new().start(0, move || is_due.set(true));
    move || is_due.get().then(|| children.take().map(untrack)).flatten()
}
