//! The page of a game in progress.

use leptos::prelude::*;
use tabiya_chess::{
    Color,
    pgn::{Entry, get_player_tag},
    phrases::describe_color,
    prelude::*,
};
use tabiya_messages::message;
use tabiya_play::engine_game::{EngineGamePhase, GameController, GameEvent, MoveInput, Premove};
use tabiya_storage::games::{self, PlayedGame};
use tabiya_tutor::player::FeedbackTone;

use crate::{
    board::{BoardControls, BoardInput, BoardMode, Scene},
    components::{
        MoveList, Notice,
        game::{GameStage, PlayerBar, create_monotonic_time_signal, render_sentences},
        lesson::FeedbackPanel,
    },
    navigation::{open_analysis, open_review},
    platform,
    services::{
        confirmation::run_if_confirmed,
        play::EngineGameHost,
        settings::get_profile,
        storage::{self, get_store},
    },
};

#[component]
pub fn EngineGamePage(id: String) -> impl IntoView {
    platform::set_title("Play");
    let loaded = RwSignal::new(None);
    storage::run_storage_task(message!("play-game-read-failed"), move || {
        let id = id.clone();
        async move {
            loaded.try_set(Some(games::load_played_game(get_store(), &get_profile(), &id).await?));
            Ok(())
        }
    });
    move || {
        loaded.get().map(|stored| match stored {
            Some(played) => untrack(|| render_game(played).into_any()),
            None => view! {
                <Notice title="That game is not in this browser"><p><a href="#/play">"Start a new game"</a></p></Notice>
            }
            .into_any(),
        })
    }
}

fn create_scene(controller: &GameController) -> Scene {
    let (tree, node) = controller.get_displayed_node();
    Scene {
        mode: match controller.get_move_input() {
            MoveInput::Disabled => BoardMode::ReadOnly,
            MoveInput::LegalMove => BoardMode::Move,
            MoveInput::Premove(color) => BoardMode::Premove(color),
        },
        shapes: controller.list_shapes(),
        premove: controller.get_premove().into_iter().flat_map(|premove| [premove.from, premove.to]).collect(),
        ..Scene::from_node(tree, node)
    }
}

fn convert_input(input: &BoardInput) -> Option<GameEvent> {
    match *input {
        BoardInput::Touch => Some(GameEvent::SetPremove(None)),
        BoardInput::Shift(from, to) => Some(GameEvent::SetPremove(to.map(|to| Premove { from, to }))),
        BoardInput::Move(played) => Some(GameEvent::PlayMove(played)),
        BoardInput::Illegal(reason) => Some(GameEvent::RejectMove(reason)),
        BoardInput::Pick(_) | BoardInput::Draw(_) => None,
    }
}

fn render_player(controller: ReadSignal<GameController>, color: Signal<Color>, now: Memo<u64>) -> impl IntoView {
    let name = Signal::derive(move || match controller.read().get_record().tags.known(get_player_tag(color.get())) {
        Some(name) => name.to_owned(),
        None => describe_color(color.get()).render(),
    });
    let is_to_move = Signal::derive(move || {
        let controller = controller.read();
        !controller.get_game().is_over() && controller.get_game().get_position().turn() == color.get()
    });
    let remaining_ms = Signal::derive(move || {
        controller.read().get_game().clock.map(|clock| clock.get_remaining_ms(color.get(), now.get()))
    });
    view! { <PlayerBar color name is_to_move remaining_ms /> }
}

fn render_final_actions(controller: ReadSignal<GameController>, controls: BoardControls) -> AnyView {
    let get_record = move || controller.read_untracked().get_record().clone();
    let reviewable_side = controller.read_untracked().get_reviewable_side();
    let analyse_game =
        move |_| open_analysis(&Entry { game: get_record(), error: None }, controls.view.get_untracked());
    let review_game = move |_| {
        if let Some(side) = reviewable_side {
            open_review(get_record(), side);
        }
    };
    view! {
        <button on:click=analyse_game>"Analyse"</button>
        <a class="button" class:primary=reviewable_side.is_none() href="#/play">"New game"</a>
        <button class="primary" hidden=reviewable_side.is_none() on:click=review_game>"Review"</button>
    }
    .into_any()
}

fn render_actions(host: EngineGameHost, controls: BoardControls, phase: EngineGamePhase) -> AnyView {
    let controller = host.get_controller();
    let create_handler = move |event: GameEvent| move |_| host.dispatch_event(event.clone());
    let confirm_resignation = move |_| {
        let question = message!("game-resignation-question", color = controller.read_untracked().get_acting_side());
        run_if_confirmed(question, "Yes, resign", move || host.dispatch_event(GameEvent::Resign));
    };
    match phase {
        EngineGamePhase::Playing => view! {
            <button disabled=move || !controller.read().can_take_back() on:click=create_handler(GameEvent::TakeBack)>"Take back"</button>
            <button on:click=create_handler(GameEvent::OfferDraw)>"Offer draw"</button>
            <button on:click=confirm_resignation>"Resign"</button>
        }
        .into_any(),
        EngineGamePhase::AnsweringDrawOffer => view! {
            <button on:click=create_handler(GameEvent::Continue)>"Play on"</button>
            <button class="primary" on:click=create_handler(GameEvent::AcceptDraw)>"Accept the draw"</button>
        }
        .into_any(),
        EngineGamePhase::StoppedByCoach { is_revealed } => view! {
            <button hidden=is_revealed on:click=create_handler(GameEvent::RevealBlunder)>"Show me"</button>
            <button on:click=create_handler(GameEvent::Continue)>"Play on"</button>
            <button class="primary" on:click=create_handler(GameEvent::TakeBack)>"Take it back"</button>
        }
        .into_any(),
        EngineGamePhase::OpenedElsewhere => {
            view! { <button class="primary" on:click=|_| _ = window().location().reload()>"Play on here"</button> }.into_any()
        }
        EngineGamePhase::Over => render_final_actions(controller, controls),
    }
}

fn render_game(played: PlayedGame) -> impl IntoView {
    let controls =
        BoardControls::provide(played.setup.opponent.as_ref().map_or(Color::White, |opponent| !opponent.color));
    let host = EngineGameHost::start_game(played, controls.promoting);
    let controller = host.get_controller();
    let now = create_monotonic_time_signal();
    Effect::watch(move || now.track(), move |(), _, _| host.dispatch_event(GameEvent::Tick), false);

    // These memos keep the buttons and the move list from being rebuilt by each event.
    let phase = Memo::new(move |_| controller.read().get_phase());
    let revision = Memo::new(move |_| controller.read().get_revision());
    let viewed_node = Memo::new(move |_| controller.read().get_viewed_node());
    let record = Signal::derive(move || revision.with(|_| controller.read_untracked().get_record().clone()));
    let tone = Signal::derive(move || match phase.get() {
        EngineGamePhase::StoppedByCoach { .. } => FeedbackTone::Hint,
        _ => FeedbackTone::Plain,
    });
    let on_input = Callback::new(move |input| {
        if let Some(event) = convert_input(&input) {
            host.dispatch_event(event);
        }
    });
    view! {
        <GameStage
            scene=Signal::derive(move || create_scene(&controller.read()))
            on_input
            on_type=Callback::new(move |text| host.dispatch_event(GameEvent::TypeMove(text)))
            on_step=Callback::new(move |direction| host.dispatch_event(GameEvent::Step(direction)))
            body_class="desk play"
        >
            {render_player(controller, Signal::derive(move || !controls.view.get()), now)}
            <FeedbackPanel text=Signal::derive(move || render_sentences(&controller.read().list_feedback())) tone />
            <MoveList
                game=record
                at=viewed_node.into()
                on_pick=Callback::new(move |node| host.dispatch_event(GameEvent::ViewNode(node)))
                empty="The moves will be written here. The game is saved as you play."
            />
            <div class="actions even">{move || render_actions(host, controls, phase.get())}</div>
            {render_player(controller, controls.view.into(), now)}
        </GameStage>
    }
}
