//! The component that combines the board's layers.

use leptos::{html, prelude::*};
use tabiya_chess::{Position, phrases::describe_spoken_move, prelude::*};
use tabiya_messages::message;

use super::{
    controls::BoardControls,
    gestures::Gestures,
    input::BoardInput,
    pieces::Pieces,
    promotion::PromotionPicker,
    scene::{BoardMode, Scene},
    shapes::{create_hover_shape, render_shapes},
    squares::Squares,
};
use crate::{
    components::Deferred,
    platform::{sound::Sound, timer::Timer},
    services::settings::Settings,
};

/// After a reset, the position before the last move is shown for this long.
const REPLAY_DELAY_MS: u32 = 500;

/// Requires [`BoardControls`] as context.
#[component]
pub fn Board(scene: Signal<Scene>, on_input: Callback<BoardInput>) -> impl IntoView {
    let controls = expect_context::<BoardControls>();
    let scene = Memo::new_with_compare(move |_| scene.get(), |_, _| true);
    let element = NodeRef::<html::Div>::new();
    let gestures = Gestures::new(scene, controls, element, on_input);
    let fen = Memo::new(move |_| scene.read().position.fen());
    let reset_key = Memo::new(move |_| scene.read().setting);
    let replayed_key = StoredValue::new(None);

    let settings = expect_context::<Settings>();
    Effect::new(move |previous: Option<(usize, Position)>| {
        fen.track();
        let key = reset_key.get();
        let scene = scene.get_untracked();
        gestures.discard_stale_state();
        if let Some((_, previous_position)) = previous.filter(|(previous_key, _)| *previous_key == key) {
            announce_transition(&previous_position, &scene, controls, settings);
        }
        (key, scene.position)
    });

    // Recreated on each reset and each flip, so that no piece animates across the board.
    let render_pieces = move || {
        let orientation = controls.view.get();
        let is_replaying = RwSignal::new(Some(reset_key.get()) != replayed_key.get_value());
        replayed_key.set_value(Some(reset_key.get()));
        let initial_fen = fen.get_untracked();
        Timer::new().start(REPLAY_DELAY_MS, move || is_replaying.set(false));
        let board = Signal::derive(move || match &scene.read().last {
            _ if let Some((before, played)) = gestures.unreported_move.get() => before.after(played).board().clone(),
            Some((before, _)) if is_replaying.get() && fen.get() == initial_fen => before.board().clone(),
            _ => scene.read().position.board().clone(),
        });
        view! { <Pieces board orientation gestures /> }
    };
    let render_shape_layer = move || {
        let mut shapes = scene.read().shapes.clone();
        shapes.extend(controls.drawn.get());
        shapes.extend(gestures.draft_shape.get());
        shapes.extend(controls.pointed.read().as_deref().and_then(|text| create_hover_shape(&scene.read(), text)));
        render_shapes(&shapes, controls.view.get())
    };
    view! {
        <div
            class="board"
            class:movable=move || scene.read().mode != BoardMode::ReadOnly
            node_ref=element
            data-fen=move || fen.get()
            data-view=move || controls.view.get().to_string()
            on:pointerdown=move |event| gestures.handle_pointer_down(&event)
            on:pointermove=move |event| gestures.handle_pointer_move(&event)
            on:pointerup=move |event| gestures.handle_pointer_up(&event)
            on:pointercancel=move |_| gestures.cancel_drag()
            on:contextmenu=|event| event.prevent_default()
        >
            <Deferred><Squares scene gestures /></Deferred>
            <Deferred>{render_pieces}</Deferred>
            {render_shape_layer}
            <PromotionPicker gestures />
        </div>
        <p class="unseen" aria-live="polite" id="announcement">{move || controls.announcement.get()}</p>
    }
}

/// Plays the sound and sets the announcement for the change from `previous` to `scene`.
fn announce_transition(previous: &Position, scene: &Scene, controls: BoardControls, settings: Settings) {
    // A premove is played before the opponent's move is rendered, so `previous` may be two plies old.
    let is_forward =
        |before: &Position| before.board() == previous.board() || scene.position.fullmoves() > previous.fullmoves();
    let announcement = match &scene.last {
        Some((before, played)) if is_forward(before) => {
            let sound = if played.is_capture() { Sound::Capture } else { Sound::Move };
            settings.play(if scene.position.is_check() { Sound::Check } else { sound });
            describe_spoken_move(before, *played)
        }
        _ if matches!(scene.mode, BoardMode::Arrange | BoardMode::Pick) => return,
        Some((before, played)) => message!("board-position-after", spoken_move = describe_spoken_move(before, *played)),
        None => message!("board-initial-position"),
    };
    controls.announce_message(&announcement);
}
