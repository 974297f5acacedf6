use leptos::prelude::*;
use tabiya_chess::fen;

use super::editor_stage::{EditorStage, EditorState};

/// The editor as part of another page. It accepts teaching positions, in which kings may be missing.
#[component]
pub fn PositionEditor(
    fen: Option<String>,
    /// Receives the new FEN, or `None` if the user cancels or changes nothing.
    on_done: Callback<Option<String>>,
) -> impl IntoView {
    let state = EditorState::new(fen.as_deref());
    let initial_setup = state.setup.get_untracked();
    let validated = Signal::derive(move || fen::read_teaching(&state.get_position().fen()));
    let submit_position = move |_| {
        let is_changed = state.setup.get_untracked() != initial_setup;
        on_done.run(validated.get_untracked().ok().filter(|_| is_changed).map(|position| position.fen()));
    };
    let is_invalid = move || validated.read().is_err() || state.fen_error.read().is_some();
    view! {
        <EditorStage state validated>
            <button on:click=move |_| on_done.run(None)>"Cancel"</button>
            <button class="primary" disabled=is_invalid on:click=submit_position>"Use this position"</button>
        </EditorStage>
    }
}
