//! The three routes that open the analysis board: a position, a game in a link, and a game in the library.

use leptos::prelude::*;
use tabiya_chess::{
    Color,
    fen::{self, FenError},
    pgn::{self, Entry, link},
};
use tabiya_messages::{Localize, message, text};
use tabiya_storage::{
    StorageError, games,
    library::{self, BatchKey},
};

use super::{board::render_analysis_board, state::AnalysisState};
use crate::{
    components::{Notice, analysis::FenBox},
    platform::address,
    route::Route,
    services::{
        game_library,
        settings::get_profile,
        storage::{self, get_store},
    },
};

/// The maximum number of characters of an invalid FEN that are shown for editing.
const MAX_SHOWN_FEN_CHARS: usize = 200;

#[component]
pub fn AnalysisPage(fen: Option<String>, view: Option<Color>) -> impl IntoView {
    if let Some(state) = AnalysisState::restore_from_history(view) {
        return render_analysis_board(state);
    }
    let Some(fen) = fen else { return render_analysis_board(AnalysisState::create_empty(view)) };
    match fen::read(&fen) {
        Ok(position) => render_analysis_board(AnalysisState::new(pgn::Game::new(position), view)),
        Err(error) => render_invalid_fen(&fen, &error),
    }
}

fn render_invalid_fen(fen: &str, error: &FenError) -> AnyView {
    let problem = RwSignal::new(message!("sentence", clause = error));
    let fen = fen.chars().take(MAX_SHOWN_FEN_CHARS).collect::<String>().replace('_', " ");
    let on_open = Callback::new(move |text: String| {
        if let Err(error) = game_library::open_text(&text, Color::White) {
            problem.set(error.to_message());
        }
    });
    view! {
        <Notice title="This link does not hold a position">
            <p role="status">{move || problem.read().render()}</p>
            <p>"Mend it here, or ask the sender for the whole link."</p>
            <FenBox fen on_open />
            <p><a href="#/analysis">"Open the starting position"</a></p>
        </Notice>
    }
    .into_any()
}

#[component]
pub fn LinkedGamePage(code: String, view: Option<Color>) -> impl IntoView {
    let entry =
        link::unpack(&code).and_then(|text| pgn::read_all(&text).into_iter().next().ok_or(link::LinkError::Damaged));
    match entry {
        Ok(entry) => render_analysis_board(AnalysisState::from_entry(entry, view)),
        Err(error) => view! {
            <Notice title="This link does not hold a game"><p role="status">{text!("analysis-damaged-link", error)}</p></Notice>
        }
        .into_any(),
    }
}

async fn load_entry(key: Option<&BatchKey>, index: usize) -> Result<Option<Entry>, StorageError> {
    let Some(key) = key else { return Ok(None) };
    Ok(library::load_game(get_store(), key, index).await?.map(|stored| stored.entry))
}

/// `number` is the game's index in the batch `key`. An unfinished correspondence game redirects to its own page.
#[component]
pub fn LibraryGamePage(key: String, number: usize) -> impl IntoView {
    let key = BatchKey::parse(&key).filter(|key| key.is_visible_to(&get_profile()));
    let saved_key = key.clone().filter(games::is_saved_analysis);
    let loaded_entry = RwSignal::new(None);
    storage::run_storage_task(message!("analysis-alert-load"), move || {
        let key = key.clone();
        async move {
            match load_entry(key.as_ref(), number).await? {
                _ if loaded_entry.is_disposed() => {}
                Some(entry)
                    if key.as_ref().is_some_and(games::is_correspondence_game) && entry.game.result() == "*" =>
                {
                    _ = window().location().replace(&address::create_link(&Route::correspondence_game(&entry.game)));
                }
                entry => loaded_entry.set(Some(entry)),
            }
            Ok(())
        }
    });
    move || {
        loaded_entry.get().map(|entry| match entry {
            Some(entry) => untrack(|| {
                let state = AnalysisState::from_entry(entry, None);
                state.saved_key.set(saved_key.clone());
                render_analysis_board(state)
            }),
            None => view! {
                <Notice title="That game is not in this library">
                    <p>"A library link works only in the browser that holds the game. To send one, use Copy game link."</p>
                </Notice>
            }
            .into_any(),
        })
    }
}
