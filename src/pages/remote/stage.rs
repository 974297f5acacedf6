//! The board and move list of a game in which the user moves one side only.

use leptos::prelude::*;
use tabiya_chess::{Color, Move, NodeId, Tree, notation::MoveRejection, pgn::Game};
use tabiya_messages::message;
use tabiya_play::engine_game::StepDirection;

use crate::{
    board::{BoardControls, BoardInput, BoardMode, Scene},
    components::{MoveList, game::GameStage, lesson::FeedbackPanel},
    services::confirmation::run_if_confirmed,
};

pub fn confirm_resignation(resign_game: impl FnOnce() + 'static) {
    run_if_confirmed(message!("remote-resignation-question"), "Resign", resign_game);
}

/// `children` go between the feedback and the move list.
#[component]
pub fn RemoteStage(
    game: Signal<Game>,
    orientation: Color,
    can_move: Signal<bool>,
    /// Markdown.
    feedback: Signal<String>,
    on_move: Callback<Move>,
    children: Children,
) -> impl IntoView {
    let controls = BoardControls::provide(orientation);
    let selected_node = RwSignal::new(None::<NodeId>);
    let rejection = RwSignal::new(None::<MoveRejection>);
    let last_node = Memo::new(move |_| game.read().tree.end_of(Tree::ROOT));
    let reset_view = move || {
        selected_node.set(None);
        rejection.set(None);
    };
    Effect::watch(move || last_node.track(), move |(), _, _| reset_view(), false);
    let viewed_node =
        Signal::derive(move || selected_node.get().filter(|node| *node < last_node.get()).unwrap_or(last_node.get()));
    let scene = Signal::derive(move || Scene {
        mode: if can_move.get() && viewed_node.get() == last_node.get() {
            BoardMode::Move
        } else {
            BoardMode::ReadOnly
        },
        shapes: rejection.read().as_ref().map(MoveRejection::get_shapes).unwrap_or_default(),
        ..Scene::from_node(&game.read().tree, viewed_node.get())
    });
    let on_input = Callback::new(move |input| match input {
        BoardInput::Move(played) => on_move.run(played),
        BoardInput::Illegal(reason) => rejection.set(Some(reason.into())),
        _ => {}
    });
    let on_type = Callback::new(move |text: String| {
        if !can_move.get_untracked() {
            return;
        }
        let position = game.read_untracked().tree[last_node.get_untracked()].position.clone();
        match controls.parse_typed_move(&position, &text) {
            Ok(played) => on_move.run(played),
            Err(error) => rejection.set(error),
        }
    });
    let on_step = Callback::new(move |direction: StepDirection| {
        let node = direction.find_node(&game.read_untracked().tree, viewed_node.get_untracked());
        selected_node.set(Some(node));
    });
    let text =
        Signal::derive(move || rejection.get().map_or_else(|| feedback.get(), |rejection| rejection.to_string()));
    view! {
        <GameStage scene on_input on_type on_step body_class="desk">
            <FeedbackPanel text />
            {children()}
            <MoveList game at=viewed_node on_pick=Callback::new(move |node| selected_node.set(Some(node))) empty="" />
        </GameStage>
    }
}
