use leptos::{html, prelude::*};

/// A text field that shows a position's FEN, and takes another.
#[component]
pub fn FenBox(
    #[prop(into)] fen: Signal<String>,
    /// Called with the field's text on submit.
    on_open: Callback<String>,
    /// Also calls `on_open` when the field loses the focus.
    #[prop(optional)]
    is_eager: bool,
) -> impl IntoView {
    let input = NodeRef::<html::Input>::new();
    let submit_text = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        if let Some(input) = input.get_untracked() {
            on_open.run(input.value());
        }
    };
    view! {
        <form class="fen" on:submit=submit_text>
            <label for="fen">"FEN"</label>
            <input
                id="fen"
                node_ref=input
                prop:value=fen
                placeholder="Paste a FEN or a link"
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                on:blur=move |event| if is_eager { _ = on_open.try_run(event_target_value(&event)) }
                on:focus=move |_| if let Some(input) = input.get_untracked() { input.select() }
            />
            <button>"Open"</button>
        </form>
    }
}
