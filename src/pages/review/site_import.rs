//! The form that fetches games from Lichess and chess.com.

use leptos::{prelude::*, task::spawn_local};
use tabiya_chess::pgn::{self, Game};
use tabiya_coach::import::{
    ChessSite, FetchError, FetchOptions, FetchStep, FetchedGames, GameFetch, GameSource, ImportCounts,
    MAX_IMPORTED_GAMES, SiteResponse, SyncCursor,
};
use tabiya_messages::{Localize, Message, message, text};
use tabiya_storage::{
    StorageError,
    library::{self, BatchKey},
    settings::{self, GameSite, Setting},
};

use super::import_state::{GameImportState, queue_games};
use crate::{
    components::ValueSelect,
    platform::{self, timer, web},
    services::{
        history::History,
        reviews,
        settings::{create_setting_signal, read_setting, write_setting},
        storage::get_store,
    },
};

/// Lichess sends 20 games a second.
const TIMEOUT_MS: u32 = 90_000;
const MAX_RESPONSE_BYTES: usize = 100 << 20;

fn get_retry_time_setting(site: ChessSite) -> Setting<u64> {
    match site {
        ChessSite::Lichess => settings::LICHESS_RETRY_TIME,
        ChessSite::ChessCom => settings::CHESS_COM_RETRY_TIME,
    }
}

/// Performs the steps of `fetch`. Returns `None` if the page is closed meanwhile.
async fn run_fetch(fetch: &mut GameFetch, site: ChessSite, state: GameImportState) -> Option<Result<(), FetchError>> {
    loop {
        match fetch.get_next_step(platform::get_time_ms()) {
            FetchStep::Finished => return state.set_status([message!("review-fetching", site)]).then_some(Ok(())),
            FetchStep::Wait { duration_ms, remaining_seconds } => {
                write_setting(get_retry_time_setting(site), &fetch.get_retry_time_ms());
                state.set_status([message!("review-waiting", site, seconds = remaining_seconds)]).then_some(())?;
                timer::sleep(duration_ms).await;
            }
            FetchStep::Send(request) => {
                state.set_status([message!("review-fetching", site)]).then_some(())?;
                let headers: Vec<_> = request.headers.iter().map(|(name, value)| (*name, value.as_str())).collect();
                let response = web::fetch_text(&request.url, &headers, TIMEOUT_MS, MAX_RESPONSE_BYTES).await.ok();
                let response =
                    response.as_ref().map(|response| SiteResponse { status: response.status, body: &response.body });
                if let Err(error) = fetch.handle_response(response, platform::get_time_ms()) {
                    return Some(Err(error));
                }
            }
        }
    }
}

fn parse_game(text: &str) -> Option<Game> {
    pgn::read_all(text).pop().map(|entry| entry.game)
}

/// Stores a game that was fetched by its link as a collection, and offers its players.
async fn store_linked_game(fetched: &FetchedGames, state: GameImportState) -> Result<Vec<Message>, StorageError> {
    let Some(game) = fetched.games.first().and_then(|text| parse_game(text)) else {
        return Ok(vec![message!("review-linked-game-is-variant")]);
    };
    let collection_id = platform::generate_unique_id();
    let key = BatchKey::new(&collection_id, None, "0");
    get_store().commit(library::create_game_write(&key, &text!("review-linked-game-collection"), &game, None)).await?;
    state.collection_id.try_set(Some(collection_id));
    Ok(Vec::new())
}

/// Fetches and stores the games of `source`, and returns the sentences that report the result.
async fn import_games(
    source: GameSource,
    token: String,
    shows_token_field: RwSignal<bool>,
    state: GameImportState,
) -> Result<Vec<Message>, StorageError> {
    let repository = reviews::get_repository();
    let site = source.get_site();
    let cursor_key = source.format_cursor_key(&repository.profile);
    let has_reviews = !History::get_instance().log.read_untracked().list_reviews().is_empty();
    let options = FetchOptions {
        max_games: MAX_IMPORTED_GAMES,
        has_games: has_reviews || !repository.list_queued_ids(get_store()).await?.is_empty(),
        stored_cursor: read_setting(settings::SYNC_CURSORS).remove(&cursor_key).map(SyncCursor::from),
        token,
        retry_time_ms: read_setting(get_retry_time_setting(site)),
    };
    let mut fetch = match GameFetch::new(source.clone(), options) {
        Ok(fetch) => fetch,
        Err(error) => return Ok(vec![error.to_message()]),
    };
    let Some(result) = run_fetch(&mut fetch, site, state).await else { return Ok(Vec::new()) };
    if let Err(error) = result {
        shows_token_field.try_update(|is_shown| *is_shown |= fetch.may_need_token());
        return Ok(vec![error.to_message(), message!("review-fetch-alternative", site)]);
    }

    let fetched = fetch.into_games();
    let Some(player_name) = source.get_player() else { return store_linked_game(&fetched, state).await };
    let games = fetched.games.iter().map(|text| std::future::ready(Ok(parse_game(text))));
    let counts = queue_games(&repository, games, player_name).await?;
    let mut cursors = read_setting(settings::SYNC_CURSORS);
    cursors.insert(cursor_key, fetched.cursor.into());
    write_setting(settings::SYNC_CURSORS, &cursors);
    Ok(ImportCounts { variant_count: fetched.variant_count, ..counts }.list_messages())
}

#[component]
pub fn SiteImportForm(state: GameImportState) -> impl IntoView {
    let site = create_setting_signal(settings::GAME_SITE);
    let user_name = create_setting_signal(settings::SITE_USER_NAME);
    let token = RwSignal::new(String::new());
    let shows_token_field = RwSignal::new(false);
    let is_fetching = RwSignal::new(false);
    let start_import = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let default_site = match site.get_untracked() {
            GameSite::Lichess => ChessSite::Lichess,
            GameSite::ChessCom => ChessSite::ChessCom,
        };
        match GameSource::parse(&user_name.get_untracked(), default_site) {
            _ if is_fetching.get_untracked() => {}
            Err(error) => _ = state.set_status([error.to_message()]),
            Ok(source) => {
                is_fetching.set(true);
                let import = import_games(source, token.get_untracked(), shows_token_field, state);
                spawn_local(async move {
                    state.set_status(import.await.unwrap_or_else(|error| {
                        vec![message!("review-import-storage-failure", cause = error.to_message())]
                    }));
                    is_fetching.try_set(false);
                });
            }
        }
    };
    let options = vec![
        (GameSite::Lichess, ChessSite::Lichess.to_string()),
        (GameSite::ChessCom, ChessSite::ChessCom.to_string()),
    ];
    view! {
        <form on:submit=start_import>
            <div class="row">
                <ValueSelect selected=site options attr:aria-label="Site" />
                <input aria-label="User name or game link" placeholder="Your user name, or a Lichess game link" autocapitalize="off" spellcheck="false" bind:value=user_name />
                <button class="primary" disabled=is_fetching>"Fetch games"</button>
            </div>
            <div class="row" hidden=move || !shows_token_field.get()>
                <input type="password" aria-label="Lichess token" placeholder="Lichess token" autocomplete="off" bind:value=token />
                <span class="tally">
                    <a href="https://lichess.org/account/oauth/token" target="_blank" rel="noreferrer">"Make a token"</a>
                    " with no permissions. It goes only to Lichess, and is not kept."
                </span>
            </div>
        </form>
    }
}
