//! The page for setting up a position.

use leptos::prelude::*;
use tabiya_chess::{Color, Position, fen};

use crate::{
    components::game::{EditorStage, EditorState},
    platform::{self, address},
    route::Route,
};

#[component]
pub fn EditorPage(fen: Option<String>) -> impl IntoView {
    platform::set_title("Set up a position");
    let state = EditorState::new(fen.as_deref());
    let validated = Signal::derive(move || fen::validate(state.setup.get()));
    Effect::new(move || _ = address::replace_route(&Route::Editor { fen: Some(state.get_position().fen()) }, ""));
    let open_position = move |create_route: fn(&Position, Color) -> Route| {
        if let Ok(position) = validated.get_untracked() {
            address::navigate(&create_route(&position, state.controls.view.get_untracked()));
        }
    };
    let is_illegal = move || validated.read().is_err();
    view! {
        <EditorStage state validated>
            <button disabled=is_illegal on:click=move |_| open_position(|position, _| Route::Play { fen: Some(position.fen()) })>"Play from here"</button>
            <button class="primary" disabled=is_illegal on:click=move |_| open_position(Route::position)>"Analyse"</button>
        </EditorStage>
    }
}
