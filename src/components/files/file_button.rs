//! A button that opens the browser's file picker.

use leptos::prelude::*;

use crate::platform::files;

#[component]
pub fn FileButton(
    on_file: Callback<web_sys::File>,
    /// Whether the button is secondary.
    #[prop(optional)]
    is_quiet: bool,
) -> impl IntoView {
    let handle_change = move |event| {
        if let Some(file) = files::take_selected_file(&event) {
            on_file.run(file);
        }
    };
    view! {
        <label class="button" class:primary=!is_quiet>
            "Open a file"
            <input class="unseen" type="file" on:change=handle_change />
        </label>
    }
}
