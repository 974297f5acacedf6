//! The form that adds one player's games from a file or a library collection.

use leptos::prelude::*;
use tabiya_coach::import::{CollectionGame, CollectionPlayer, CollectionSurvey, ImportCounts};
use tabiya_messages::{Message, message, text};
use tabiya_storage::{
    Result,
    library::{self, BatchKey, Collection, PersonalCollection, SearchQuery},
};

use super::import_state::{GameImportState, queue_games};
use crate::{
    components::{
        Options,
        files::{FileButton, listen_for_files},
    },
    services::{
        game_library::{GameImporter, ImportResult, ImportSummary, create_text_file},
        reviews,
        settings::get_profile,
        storage::{self, get_store},
    },
};

/// A game's batch, and its index in that batch.
type GameLocation = (BatchKey, usize);

/// Returns the collections that can be imported, and the survey of the one with `collection_id`.
async fn load_collections(collection_id: String) -> Result<(Vec<Collection>, CollectionSurvey<GameLocation>)> {
    let query = SearchQuery { profile: &get_profile(), text: "", collection: Some(&collection_id), limit: usize::MAX };
    let mut results = library::search_games(get_store(), query, &|| false).await?;
    results
        .collections
        .retain(|collection| collection.id != PersonalCollection::Reviewed.get_id() && collection.name.is_some());
    let games = results.games.into_iter().map(|(key, index, row)| CollectionGame {
        is_in_progress: key.get_personal_collection() == Some(PersonalCollection::Played) && row.result.is_empty(),
        key: (key, index),
        white: row.white,
        black: row.black,
        date: row.date,
    });
    Ok((results.collections, CollectionSurvey::new(games.collect())))
}

/// Returns `None` if the file named `name` has games and no problem.
fn describe_file_problem(name: &str, summary: &ImportSummary) -> Option<Message> {
    match (&summary.failure, summary.problems.first()) {
        (Some(cause), _) => Some(message!("review-file-incomplete", name, cause)),
        _ if summary.game_count == 0 => Some(message!("review-file-empty", name)),
        (None, problem) => problem.map(|problem| message!("review-file-problem", name, problem)),
    }
}

/// Stores `file` as a collection, and selects it.
async fn import_file(file: web_sys::File, state: GameImportState) -> Result<()> {
    let name = file.name();
    state.set_status([message!("review-file-reading", name)]);
    let result = GameImporter::start_workers().import_file(&file, true, |_| true).await;
    state.set_status([]);
    if let ImportResult::Stored(summary) = result? {
        state.set_status(describe_file_problem(&name, &summary));
        state.collection_id.try_set(Some(summary.collection));
    }
    Ok(())
}

async fn queue_player_games(
    locations: Vec<GameLocation>,
    player: CollectionPlayer,
    state: GameImportState,
) -> Result<()> {
    state.set_status([message!("review-import-in-progress")]);
    let load_game = async |(key, index): &GameLocation| {
        Ok(library::load_game(get_store(), key, *index).await?.map(|stored| stored.entry.game))
    };
    let result = queue_games(&reviews::get_repository(), locations.iter().map(load_game), &player.name).await;
    state.set_status([]);
    state.set_status(ImportCounts { available_count: player.game_count, ..result? }.list_messages());
    Ok(())
}

#[component]
pub fn CollectionImportForm(state: GameImportState) -> impl IntoView {
    let collection_id = state.collection_id;
    let collections = RwSignal::new(Vec::new());
    let survey = RwSignal::new(CollectionSurvey::<GameLocation>::new(Vec::new()));
    let player_index = RwSignal::new(0);
    Effect::new(move || {
        let selected_id = collection_id.get().unwrap_or_default();
        storage::run_storage_task(message!("review-alert-library"), move || {
            let load = load_collections(selected_id.clone());
            async move {
                let (loaded_collections, loaded_survey) = load.await?;
                collections.try_set(loaded_collections);
                survey.try_set(loaded_survey);
                player_index.try_set(0);
                Ok(())
            }
        });
    });
    let on_file = Callback::new(move |file: web_sys::File| {
        storage::run_storage_task(message!("review-alert-add-file"), move || import_file(file.clone(), state));
    });
    listen_for_files(on_file);
    let pasted_text = RwSignal::new(String::new());
    let read_pasted_text = move |_| {
        let text = std::mem::take(&mut *pasted_text.write());
        if let Some(file) = create_text_file(&text) {
            on_file.run(file);
        }
    };
    let start_import = move |_| {
        let Some(player) = survey.read_untracked().players.get(player_index.get_untracked()).cloned() else { return };
        let locations = survey.read_untracked().select_games(&player.name);
        collection_id.set(None);
        storage::run_storage_task(message!("review-alert-add-games"), move || {
            queue_player_games(locations.clone(), player.clone(), state)
        });
    };
    let render_collection_option = move |collection: Collection| {
        let label = format!("{} ({})", collection.name.unwrap_or_default(), collection.game_count);
        let is_selected = collection_id.read().as_ref() == Some(&collection.id);
        view! { <option prop:selected=is_selected value=collection.id>{label}</option> }
    };
    let render_player_choice = move || {
        let format_option =
            |player: &CollectionPlayer| text!("review-player-option", name = player.name, count = player.game_count);
        let options: Vec<String> = survey.read().players.iter().map(format_option).collect();
        (!options.is_empty()).then(|| view! {
            <div class="row">
                <label for="player">"Which player are you?"</label><Options chosen=player_index options attr:id="player" />
                <button class="primary" on:click=start_import>"Review them"</button>
            </div>
        })
    };
    view! {
        <div class="row">
            <textarea rows=move || if pasted_text.read().is_empty() { 1 } else { 5 } aria-label="Games as PGN" placeholder="Or paste games here, as PGN" spellcheck="false" bind:value=pasted_text></textarea>
            <button class="primary" hidden=move || pasted_text.read().trim().is_empty() on:click=read_pasted_text>"Read them"</button>
        </div>
        <div class="row">
            <FileButton on_file is_quiet=true />
            <select aria-label="Collection" hidden=move || collections.read().is_empty() on:change=move |event| collection_id.set(Some(event_target_value(&event)))>
                <option value="" prop:selected=move || collection_id.read().is_none()>"From the library…"</option>
                {move || collections.get().into_iter().map(render_collection_option).collect_view()}
            </select>
            <a class="button" href="#/play">"Play a game here"</a>
        </div>
        {render_player_choice}
    }
}
