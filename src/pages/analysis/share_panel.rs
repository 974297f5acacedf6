//! The controls that import and export positions and games: links, FEN, PGN and EPD.

use leptos::{prelude::*, task::spawn_local};
use tabiya_chess::pgn::link;
use tabiya_messages::{Message, message};
use tabiya_storage::{games, library::PersonalCollection};

use super::state::AnalysisState;
use crate::{
    components::{analysis::FenBox, files::FileButton},
    platform::{self, address, files},
    route::Route,
    services::{
        durability, game_library,
        settings::get_profile,
        storage::{self, get_store},
    },
};

/// Copies `text` and shows `confirmation`, or shows `text` if the clipboard is not available.
fn copy_text(state: AnalysisState, text: String, confirmation: Message) {
    spawn_local(async move {
        let is_copied = platform::copy_text(&text).await;
        state.show_notice(if is_copied { confirmation } else { message!("analysis-copy-failed", text) });
    });
}

fn copy_notation(state: AnalysisState, format: &str, text: String) {
    copy_text(state, text, message!("analysis-copied-text", format));
}

fn copy_game_link(state: AnalysisState) {
    match link::pack(&state.game.read_untracked().to_pgn()) {
        Ok(code) => {
            let view = Some(state.controls.view.get_untracked()).filter(|view| view.is_black());
            copy_text(state, address::create_link(&Route::Game { code, view }), message!("analysis-copied-game-link"));
        }
        Err(error) => state.show_notice(message!("sentence", clause = error)),
    }
}

fn save_game(state: AnalysisState) {
    let profile = get_profile();
    let saved_key = state.saved_key.get_untracked().filter(|key| key.is_visible_to(&profile));
    let key =
        saved_key.unwrap_or_else(|| PersonalCollection::Saved.create_key(&profile, &platform::generate_unique_id()));
    // The key is set before the write, so that a double tap saves one game.
    state.saved_key.set(Some(key.clone()));
    let game = state.game.get_untracked();
    durability::request_persistence();
    storage::run_storage_task(message!("analysis-alert-save"), move || {
        let (profile, key, game) = (profile.clone(), key.clone(), game.clone());
        async move {
            state.saved_key.try_set(Some(games::save_analysis(get_store(), &profile, &key, &game).await?));
            state.show_notice(message!("analysis-saved"));
            Ok(())
        }
    });
}

#[component]
pub fn PositionSharePanel(state: AnalysisState) -> impl IntoView {
    let fen = Signal::derive(move || state.get_position().fen());
    let copy_link = move |_| {
        copy_text(state, address::create_link(&untrack(|| state.get_route())), message!("analysis-copied-link"))
    };
    view! {
        <div class="share">
            <div class="actions even">
                <button on:click=copy_link>"Copy link"</button>
                <button on:click=move |_| copy_notation(state, "FEN", fen.get_untracked())>"Copy FEN"</button>
                <a class="button" href=move || Route::Editor { fen: Some(fen.get()) }.href()>"Edit"</a>
                <a class="button" href=move || Route::Play { fen: Some(fen.get()) }.href()>"Play on"</a>
            </div>
            <FenBox fen on_open=Callback::new(move |text: String| state.open_text(&text)) />
        </div>
    }
}

#[component]
pub fn GameSharePanel(state: AnalysisState) -> impl IntoView {
    let format_pgn = move || state.game.read_untracked().to_pgn();
    let format_epd = move || state.game.read_untracked().to_epd(state.current_node.get_untracked());
    let pasted_text = RwSignal::new(String::new());
    let render_tag_input = move |tag_name: &'static str, label: &'static str| {
        view! {
            <input
                aria-label=label
                placeholder=label
                value=state.game.read_untracked().tags.known(tag_name).map(str::to_owned)
                on:input=move |event| state.game.write().tags.set(tag_name, event_target_value(&event))
            />
        }
    };
    view! {
        <div class="share">
            <h2>"Keep or send"</h2>
            <div class="actions even">{render_tag_input("Event", "Title")}{render_tag_input("White", "White")}{render_tag_input("Black", "Black")}</div>
            <div class="actions even">
                <button on:click=move |_| save_game(state)>"Save to library"</button>
                <button on:click=move |_| copy_game_link(state)>"Copy game link"</button>
            </div>
            <div class="actions even">
                <button on:click=move |_| files::download_file("game.pgn", gloo_file::Blob::new(format_pgn().as_str()))>"Download"</button>
                <button on:click=move |_| copy_notation(state, "PGN", format_pgn())>"Copy PGN"</button>
                <button on:click=move |_| copy_notation(state, "EPD", format_epd())>"Copy EPD"</button>
            </div>
            <h2>"Open another"</h2>
            <textarea aria-label="PGN" rows="3" placeholder="Paste PGN, EPD or FEN here, or drop a file on the page" spellcheck="false" on:input=move |event| pasted_text.set(event_target_value(&event))></textarea>
            <div class="actions even">
                {move || if pasted_text.read().trim().is_empty() {
                    view! { <FileButton on_file=Callback::new(game_library::open_file) /> }.into_any()
                } else {
                    view! { <button class="primary" on:click=move |_| state.open_text(&pasted_text.get_untracked())>"Open this text"</button> }.into_any()
                }}
                <a class="button" href="#/library">"Library"</a>
                <a class="button" href="#/analysis">"New board"</a>
            </div>
        </div>
    }
}
