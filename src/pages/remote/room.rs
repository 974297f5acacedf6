//! A live game in a room of `tabiya serve`.

use leptos::prelude::*;
use tabiya_chess::{Color, pgn::Entry, phrases::describe_color};
use tabiya_play::room::RoomClient;
use tabiya_tutor::authoring::create_slug;

use super::stage::{RemoteStage, confirm_resignation};
use crate::{
    components::{
        Notice,
        game::{PlayerBar, create_monotonic_time_signal, render_sentences},
        render_link_box,
    },
    navigation::{open_analysis, open_review},
    platform,
    route::Route,
    services::play::RoomConnection,
};

#[derive(Clone, Copy, PartialEq)]
enum JoinState {
    Connecting,
    Failed,
    /// `side` is `None` for a spectator.
    Joined {
        side: Option<Color>,
    },
}

#[component]
pub fn RoomPage(name: String) -> impl IntoView {
    platform::set_title("Live game");
    let connection = RoomConnection::join_room(create_slug(&name, "0"));
    let client = connection.get_client();
    let join_state = Memo::new(move |_| match &*client.read() {
        client if client.has_joined() => JoinState::Joined { side: client.get_side() },
        client if client.has_failed() => JoinState::Failed,
        _ => JoinState::Connecting,
    });
    move || match join_state.get() {
        JoinState::Joined { side } => untrack(|| render_room(connection, side).into_any()),
        JoinState::Connecting => view! { <p class="waiting">"Loading…"</p> }.into_any(),
        JoinState::Failed => view! {
            <Notice title="This room cannot be reached">
                <p>"Its server may have been stopped or restarted. "<a href="#/friend">"Open a new room"</a></p>
            </Notice>
        }
        .into_any(),
    }
}

fn render_invitation(connection: RoomConnection) -> impl IntoView {
    let address = connection.get_public_address();
    let is_loopback = address.contains("//127.0.0.1");
    view! {
        {render_link_box("Link to this room", format!("{address}{}", Route::Room { name: connection.get_room_name() }))}
        <p class="tally" hidden=!is_loopback>"It works only on this computer. For others on your network, start the server with --lan."</p>
    }
}

fn render_room(connection: RoomConnection, side: Option<Color>) -> impl IntoView {
    connection.start_saving();
    let client = connection.get_client();
    let orientation = side.unwrap_or(Color::White);
    let now = create_monotonic_time_signal();
    let is_full = Memo::new(move |_| client.read().is_full());
    let revision = Memo::new(move |_| client.read().get_revision());
    let game = Memo::new_with_compare(
        move |_| revision.with(|_| client.read_untracked().create_displayed_record()),
        |_, _| true,
    );
    let render_player = move |color: Color| {
        let name = if side == Some(color) { "You".to_owned() } else { describe_color(color).render() };
        let is_to_move = Signal::derive(move || client.read().get_turn() == Some(color));
        let remaining_ms = Signal::derive(move || client.read().get_remaining_ms(color, now.get()));
        view! { <PlayerBar color name is_to_move remaining_ms /> }
    };
    let offer_draw = move |_| connection.perform_action(|client| client.offer_or_accept_draw());
    let resign_game = move |_| confirm_resignation(move || connection.perform_action(|client| client.resign_game()));
    let analyse_game = move |_| open_analysis(&Entry { game: game.get_untracked(), error: None }, orientation);
    let render_review_button = move |side| {
        view! { <button class="primary" on:click=move |_| open_review(game.get_untracked(), side)>"Review"</button> }
    };
    view! {
        <RemoteStage
            game=game.into()
            orientation
            can_move=Signal::derive(move || client.with(RoomClient::can_move))
            feedback=Signal::derive(move || render_sentences(&client.read().list_feedback()))
            on_move=Callback::new(move |played| connection.perform_action(|client| client.play_move(played)))
        >
            {move || (!is_full.get()).then(|| render_invitation(connection))}
            <div class="seats">{[!orientation, orientation].map(render_player)}</div>
            <div class="actions even" hidden=move || !client.read().is_playing()>
                <button disabled=move || !client.read().can_offer_or_accept_draw() on:click=offer_draw>
                    {move || if client.read().is_draw_offered() { "Accept the draw" } else { "Offer draw" }}
                </button>
                <button on:click=resign_game>"Resign"</button>
            </div>
            <div class="actions even" hidden=move || !client.read().is_over()>
                <button on:click=analyse_game>"Analyse"</button>
                <a class="button" href="#/friend">"New game"</a>
                {side.map(render_review_button)}
            </div>
        </RemoteStage>
    }
}
