//! The page that starts a game by links, or opens a room.

use leptos::{prelude::*, task::spawn_local};
use tabiya_play::{
    correspondence::create_game,
    room::{RoomError, RoomTerms},
};
use tabiya_storage::settings::TimeControl;

use crate::{
    components::{ValueSelect, game::list_clock_options},
    platform::{self, address},
    route::Route,
    services::play::{fetch_public_address, open_room},
};

#[component]
pub fn InvitationPage() -> impl IntoView {
    platform::set_title("Play a friend");
    let has_rooms = RwSignal::new(None);
    let room_error = RwSignal::new(None::<RoomError>);
    let time_control = RwSignal::new(TimeControl::new(10, 5));
    let host_is_white = RwSignal::new(true);
    spawn_local(async move { _ = has_rooms.try_set(Some(fetch_public_address().await.is_some())) });
    let start_correspondence =
        |_| address::navigate(&Route::correspondence_game(&create_game(&platform::generate_unique_id())));
    let start_live_game = move |_| {
        let TimeControl { minutes, increment_seconds } = time_control.get_untracked();
        let terms = RoomTerms { minutes, increment_seconds, host_is_white: host_is_white.get_untracked() };
        spawn_local(async move {
            match open_room(terms).await {
                Ok(name) => address::navigate(&Route::Room { name }),
                Err(error) => _ = room_error.try_set(Some(error)),
            }
        });
    };
    let sides = vec![(true, "I play White".to_owned()), (false, "I play Black".to_owned())];
    view! {
        <div class="sheet narrow">
            <h1>"Play a friend who is elsewhere"</h1>
            <section class="box">
                <h2>"By sending links"</h2>
                <p>"Make a move, and send the link. Your friend moves, and sends one back. It needs no server, and has no clock."</p>
                <button class="primary" on:click=start_correspondence>"Start a game"</button>
            </section>
            <section class="box">
                <h2>"Live, in a room"</h2>
                <p hidden=move || has_rooms.get() != Some(false)>
                    "Rooms need Tabiya's own server, which this site is not. Run "
                    <code>"tabiya serve --lan"</code>
                    " on one computer of your network."
                </p>
                <div class="row" hidden=move || has_rooms.get() != Some(true)>
                    <ValueSelect selected=time_control options=list_clock_options() attr:aria-label="Clock" />
                    <ValueSelect selected=host_is_white options=sides attr:aria-label="Side" />
                    <button class="primary" on:click=start_live_game>"Open a room"</button>
                </div>
                <p role="status">{move || room_error.get().map(|error| error.to_string())}</p>
            </section>
        </div>
    }
}
