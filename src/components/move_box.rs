//! The text input for moves.

use leptos::{html, prelude::*};

/// Enter clears the input and calls `on_enter` with its trimmed text, which may be empty.
#[component]
pub fn MoveBox(
    on_enter: Callback<String>,
    #[prop(into, default = "Type a move".into())] placeholder: Signal<&'static str>,
) -> impl IntoView {
    let input = NodeRef::<html::Input>::new();
    let submit_text = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        if let Some(input) = input.get_untracked() {
            let text = input.value();
            input.set_value("");
            on_enter.run(text.trim().to_owned());
        }
    };
    view! {
        <form class="move-box" on:submit=submit_text>
            <input node_ref=input aria-label="Move" placeholder=placeholder maxlength="80" autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="go" />
        </form>
    }
}
