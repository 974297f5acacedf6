//! A game by links.

use leptos::prelude::*;
use tabiya_chess::pgn::Game;
use tabiya_messages::{message, text};
use tabiya_play::correspondence::{CorrespondenceAction, CorrespondenceGame, LinkConflict, PlayerCopy, decode_link};
use tabiya_storage::games;
use tabiya_tutor::progress::Profile;

use super::stage::{RemoteStage, confirm_resignation};
use crate::{
    components::{render_link_box, render_when_loaded},
    platform::{self, address},
    route::Route,
    services::{
        durability,
        history::History,
        settings::get_profile,
        site_content::LoadFailure,
        storage::{self, get_store},
    },
};

/// The history state of a link that this tab created.
const OWN_LINK_STATE: &str = "sent";

#[derive(Clone)]
struct OpenedLink {
    linked: Game,
    stored: Option<PlayerCopy>,
    /// Another profile that the link is addressed to, if the current profile has no copy.
    other_owner: Option<Profile>,
}

#[component]
pub fn CorrespondencePage(code: String) -> impl IntoView {
    platform::set_title("Game by link");
    render_when_loaded("This link does not hold a game that can be opened", load_link(code), render_link)
}

async fn load_link(code: String) -> Result<OpenedLink, LoadFailure> {
    let linked = decode_link(&code).map_err(|error| {
        LoadFailure(vec![message!("sentence", clause = error), message!("correspondence-ask-again")])
    })?;
    let stored =
        games::load_player_copy(get_store(), &get_profile(), &linked).await.map_err(LoadFailure::from_read_error)?;
    let other_owner = match stored {
        Some(_) => None,
        None => find_other_owner(&linked).await.map_err(LoadFailure::from_read_error)?,
    };
    Ok(OpenedLink { linked, stored, other_owner })
}

async fn find_other_owner(linked: &Game) -> tabiya_storage::Result<Option<Profile>> {
    let history = History::get_instance();
    history.wait_until_loaded().await?;
    let profiles = history.log.read_untracked().list_profiles();
    for profile in profiles {
        if games::is_link_recipient(get_store(), &profile.id, linked).await? {
            return Ok(Some(profile));
        }
    }
    Ok(None)
}

fn render_link(OpenedLink { linked, stored, other_owner }: OpenedLink) -> AnyView {
    let other_owner = RwSignal::new(other_owner);
    let render_page = move || {
        match other_owner.get() {
        Some(profile) => view! {
            <section class="sheet narrow">
                <h1>{text!("correspondence-other-owner", name = profile.name)}</h1>
                <p>"Another learner is using this browser now."</p>
                <div class="actions">
                    <button class="primary" on:click=move |_| History::get_instance().switch_profile(&profile.id)>"Switch learner and play on"</button>
                    <button on:click=move |_| other_owner.set(None)>"Play it myself"</button>
                </div>
            </section>
        }
        .into_any(),
        None => untrack(|| render_game(CorrespondenceState::open_link(linked.clone(), stored.clone()))),
    }
    };
    render_page.into_any()
}

#[derive(Clone, Copy)]
struct CorrespondenceState {
    game: RwSignal<CorrespondenceGame>,
    stored: RwSignal<Option<PlayerCopy>>,
}

impl CorrespondenceState {
    fn open_link(linked: Game, stored: Option<PlayerCopy>) -> CorrespondenceState {
        let is_own_link = address::get_state().as_deref() == Some(OWN_LINK_STATE);
        let state = CorrespondenceState {
            game: RwSignal::new(CorrespondenceGame::open_link(linked, stored.as_ref(), is_own_link)),
            stored: RwSignal::new(stored),
        };
        state.save_copy();
        state
    }

    fn get_route(self) -> Route {
        Route::correspondence_game(self.game.read_untracked().get_game())
    }

    fn save_copy(self) {
        let Some(copy) = self.game.read_untracked().create_copy() else { return };
        let profile = get_profile();
        storage::run_storage_task(message!("play-copy-save-failed"), move || {
            let copy = copy.clone();
            let profile = profile.clone();
            async move {
                // Another tab may have continued the game since this page was opened.
                if let Some(later) = games::save_player_copy(get_store(), &profile, &copy).await? {
                    self.game.try_set(CorrespondenceGame::open_link(copy.game, Some(&later), false));
                    self.stored.try_set(Some(later));
                }
                Ok(())
            }
        });
    }

    fn apply_action(self, action: CorrespondenceAction) {
        if self.game.try_update(|game| game.apply_action(action)) == Some(true) {
            address::push_route(&self.get_route(), OWN_LINK_STATE);
            durability::request_persistence();
            self.save_copy();
        }
    }

    fn accept_conflicting_link(self) {
        self.game.write().accept_conflicting_link(&platform::generate_unique_id());
        address::replace_route(&self.get_route(), "");
        self.save_copy();
    }

    fn switch_side(self) {
        self.game.write().switch_side();
        self.save_copy();
    }
}

fn render_conflict(state: CorrespondenceState) -> Option<impl IntoView> {
    let conflict = state.game.read().get_conflict()?;
    let href = Route::correspondence_game(&state.stored.get()?.game).href();
    let label = if conflict == LinkConflict::HasUnknownMoves { "Use this link" } else { "Play on as a new game" };
    Some(view! {
        <p class="notice" role="alert">{conflict.to_string()}</p>
        <div class="actions even">
            <a class="button primary" href=href>"Open your copy"</a>
            <button on:click=move |_| state.accept_conflicting_link()>{label}</button>
        </div>
    })
}

fn render_game(state: CorrespondenceState) -> AnyView {
    let game = state.game;
    let offers_draw = RwSignal::new(false);
    let is_draw_offered = move || game.read().is_draw_offered();
    let can_move = Signal::derive(move || game.read().can_move());
    let side = Memo::new(move |_| game.read().get_side());
    let on_move = Callback::new(move |played| {
        state.apply_action(CorrespondenceAction::Move { played, offers_draw: offers_draw.get_untracked() });
    });
    let accept_draw = move |_| state.apply_action(CorrespondenceAction::AcceptDraw);
    let resign_game = move |_| confirm_resignation(move || state.apply_action(CorrespondenceAction::Resign));
    let render_link_box = move || {
        let has_link = game.read().has_link_to_send();
        has_link.then(|| render_link_box("Link to this move", address::create_link(&state.get_route())))
    };
    let render_stage = move || {
        view! {
            <RemoteStage
                game=Signal::derive(move || game.read().get_game().clone())
                orientation=side.get()
                can_move
                feedback=Signal::derive(move || game.read().get_feedback().to_string())
                on_move
            >
                {move || render_conflict(state)}
                {render_link_box}
                <div class="row" hidden=move || !can_move.get()>
                    <button hidden=move || !is_draw_offered() on:click=accept_draw>"Accept the draw"</button>
                    <label class="row" hidden=is_draw_offered><input type="checkbox" bind:checked=offers_draw />"Offer a draw with my move"</label>
                    <button on:click=resign_game>"Resign"</button>
                    <button class="quiet" hidden=move || !game.read().can_switch_side() on:click=move |_| state.switch_side()>"That was my own move"</button>
                </div>
            </RemoteStage>
        }
    };
    render_stage.into_any()
}
