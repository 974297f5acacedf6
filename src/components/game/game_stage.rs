//! The layout of a game: the board, and the controls for typing a move and browsing the moves.

use leptos::prelude::*;
use tabiya_messages::Localize;
use tabiya_play::engine_game::StepDirection;

use crate::{
    board::{Board, BoardControls, BoardInput, Scene},
    components::{Icon, IconButton, MoveBox, StageLayout},
};

/// Renders `sentences` as one paragraph.
pub fn render_sentences(sentences: &[impl Localize]) -> String {
    sentences.iter().map(|sentence| sentence.to_message().render()).collect::<Vec<_>>().join(" ")
}

/// Requires [`BoardControls`] as context. `children` are the body of the panel.
#[component]
pub fn GameStage(
    scene: Signal<Scene>,
    on_input: Callback<BoardInput>,
    /// Receives the text of the move box.
    on_type: Callback<String>,
    on_step: Callback<StepDirection>,
    body_class: &'static str,
    children: Children,
) -> impl IntoView {
    let controls = expect_context::<BoardControls>();
    let render_foot = move || {
        view! {
            <MoveBox on_enter=on_type />
            <IconButton icon=Icon::Flip label="Flip the board" on_press=move || controls.flip() />
            <IconButton icon=Icon::Back label="Step back" on_press=move || on_step.run(StepDirection::Backward) />
            <IconButton icon=Icon::Forward label="Step forward" on_press=move || on_step.run(StepDirection::Forward) />
        }
    };
    view! {
        <StageLayout title="Game" body_class board=move || view! { <Board scene on_input /> } foot=render_foot>
            {children()}
        </StageLayout>
    }
}
