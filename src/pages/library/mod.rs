//! The library: games and positions kept in this browser.

mod import_panel;

use leptos::prelude::*;
use tabiya_messages::{Message, message, text};
use tabiya_storage::{
    library::{self, BatchKey, Collection, PersonalCollection, SearchQuery, SearchResults},
    records::batch::Row,
};

use crate::{
    components::{Icon, IconButton},
    platform,
    route::Route,
    services::{
        confirmation::run_if_confirmed,
        exports, reviews,
        settings::get_profile,
        storage::{self, get_store},
    },
};
use import_panel::ImportPanel;

const PAGE_SIZE: usize = 50;

fn get_collection_name(collection: &Collection) -> String {
    collection.name.clone().unwrap_or_else(|| text!("library-unreadable-collection"))
}

/// The question names what is deleted together with the games.
fn create_deletion_question(collection: &Collection) -> Message {
    let kind = match PersonalCollection::from_id(&collection.id) {
        Some(PersonalCollection::Reviewed) => "reviewed",
        Some(PersonalCollection::Played) => "played",
        Some(PersonalCollection::Saved) => "saved",
        None if collection.is_tournament => "tournament",
        None => "imported",
    };
    message!(
        "library-delete-collection",
        name = get_collection_name(collection),
        count = collection.game_count,
        kind = kind
    )
}

async fn delete_collection(id: String) -> tabiya_storage::Result<()> {
    match PersonalCollection::from_id(&id) {
        Some(PersonalCollection::Reviewed) => reviews::delete_games(None).await,
        _ => library::delete_collection(get_store(), &get_profile(), &id).await,
    }
}

#[component]
pub fn LibraryPage() -> impl IntoView {
    platform::set_title("Library");
    let query = RwSignal::new(String::new());
    let selected_id = RwSignal::new(String::new());
    let limit = RwSignal::new(PAGE_SIZE);
    let results = RwSignal::new(None::<SearchResults>);
    let search_count = StoredValue::new(0);
    storage::run_storage_task(message!("library-cleanup-failed"), || {
        library::delete_abandoned_imports(get_store(), platform::get_time_ms())
    });
    Effect::new(move || {
        let parameters = (query.get(), selected_id.get(), limit.get());
        search_count.update_value(|count| *count += 1);
        let serial = search_count.get_value();
        let is_cancelled = move || search_count.try_get_value() != Some(serial);
        storage::run_storage_task(message!("library-search-failed"), move || {
            let (text, collection, limit) = parameters.clone();
            async move {
                let collection = Some(collection.as_str()).filter(|id| !id.is_empty());
                let query = SearchQuery { profile: &get_profile(), text: &text, collection, limit };
                let found = library::search_games(get_store(), query, &is_cancelled).await?;
                if !is_cancelled() {
                    storage::report_unreadable_items(found.unreadable.clone());
                    results.set(Some(found));
                }
                Ok(())
            }
        });
    });
    let collections =
        Memo::new(move |_| results.read().as_ref().map(|found| found.collections.clone()).unwrap_or_default());
    let get_selected = move || {
        collections
            .get()
            .into_iter()
            .find(|collection| collection.id == selected_id.get() || collections.read().len() == 1)
    };
    let delete_selected = move |_| {
        let Some(collection) = untrack(get_selected) else { return };
        run_if_confirmed(create_deletion_question(&collection), "Delete", move || {
            storage::run_storage_task(message!("library-games-not-deleted"), move || {
                let id = collection.id.clone();
                async move { delete_collection(id).await.map(|()| _ = selected_id.try_set(String::new())) }
            });
        });
    };
    let delete_game = move |key: BatchKey, question: &Message| {
        run_if_confirmed(question, "Delete", move || {
            storage::run_storage_task(message!("library-game-not-deleted"), move || {
                let key = key.clone();
                async move { library::delete_game(get_store(), &key).await.map(|()| _ = selected_id.try_update(|_| ())) }
            });
        });
    };
    let export_selected = move |_| {
        let Some(collection) = untrack(get_selected) else { return };
        let name = get_collection_name(&collection);
        let name = name.trim_end_matches(".zst");
        exports::export_collection(
            collection.id,
            if name.contains('.') { name.to_owned() } else { format!("{name}.pgn") },
        );
    };
    let render_results = move || {
        let found = results.get()?;
        if found.collections.is_empty() {
            return Some(view! {
                <p class="hollow">"Nothing here yet. Open a file, "<a href="#/play">"play a game"</a>", or save one from the "<a href="#/analysis">"analysis board"</a>"."</p>
            }.into_any());
        }
        let shows_several = found.collections.len() > 1 && selected_id.read_untracked().is_empty();
        let get_label = |key: &BatchKey| {
            let collection =
                found.collections.iter().find(|collection| shows_several && collection.id == key.collection);
            collection.map(get_collection_name).unwrap_or_default()
        };
        Some(view! {
            <p class="tally">{if found.match_count == 0 { text!("library-no-matches") } else { text!("count-games", count = found.match_count) }}</p>
            <ol class="games">{found.games.iter().map(|(key, index, row)| render_game(key, *index, row, get_label(key), delete_game)).collect_view()}</ol>
            <button hidden={found.match_count <= found.games.len()} on:click=move |_| limit.update(|limit| *limit *= 2)>"Show more"</button>
        }.into_any())
    };
    view! {
        <div class="sheet library">
            <h1>"Library"</h1>
            <p class="lede">"Games and positions, kept in this browser. Open, drop or paste PGN, EPD or FEN. To look for forks, mates or pawn structures, "<a href="#/patterns">"search by pattern"</a>"."</p>
            <ImportPanel on_done=Callback::new(move |collection| selected_id.set(collection)) />
            <div class="filters" hidden=move || collections.read().is_empty()>
                <input type="search" aria-label="Search" placeholder="Player, event, opening or year" on:input=move |event| query.set(event_target_value(&event)) />
                <select aria-label="Collection" on:change=move |event| selected_id.set(event_target_value(&event))>
                    <option value="">"All collections"</option>
                    {move || collections.get().into_iter().map(|collection| view! {
                        <option value=collection.id.clone() prop:selected=collection.id == selected_id.get()>{get_collection_name(&collection)}</option>
                    }).collect_view()}
                </select>
                {move || get_selected().map(|_| view! {
                    <button on:click=export_selected>"Export"</button>
                    <button class="quiet" on:click=delete_selected>"Delete"</button>
                })}
            </div>
            {render_results}
        </div>
    }
}

fn render_game(
    key: &BatchKey,
    index: usize,
    row: &Row,
    collection_label: String,
    delete: impl Fn(BatchKey, &Message) + Send + Sync + 'static,
) -> AnyView {
    let has_players = !row.white.is_empty() || !row.black.is_empty();
    let format_player = |name: &str| if name.is_empty() { "?".to_owned() } else { name.to_owned() };
    let title = match row.event.as_str() {
        _ if has_players => format!("{} – {}", format_player(&row.white), format_player(&row.black)),
        "" if row.plies > 1 => text!("library-untitled-game"),
        "" => text!("library-untitled-position"),
        event => event.to_owned(),
    };
    let length = if row.plies > 1 { text!("count-moves", count = row.plies.div_ceil(2)) } else { String::new() };
    let details = [
        if has_players { &row.event } else { "" },
        &row.date,
        &row.opening,
        &length,
        &collection_label,
        &if row.has_error { text!("library-has-error") } else { String::new() },
    ];
    let details = details.into_iter().filter(|detail| !detail.is_empty()).collect::<Vec<_>>().join(" · ");
    let collection = key.get_personal_collection();
    let is_unfinished = collection == Some(PersonalCollection::Played) && row.result.is_empty();
    let route = if is_unfinished {
        Route::Playing { id: key.id.clone() }
    } else {
        Route::LibraryGame { key: key.to_string(), number: index }
    };
    let question = message!("library-delete-game", title = &title, is_unfinished = is_unfinished);
    let key = key.clone();
    view! {
        <li>
            <a href=route.href()>
                <strong>{title}</strong>
                <b>{if is_unfinished { "Play on".to_owned() } else { row.result.replace("1/2", "½") }}</b>
                <span>{details}</span>
            </a>
            {matches!(collection, Some(PersonalCollection::Played | PersonalCollection::Saved)).then(|| view! {
                <IconButton icon=Icon::Cross label="Delete this game" on_press=move || delete(key.clone(), &question) />
            })}
        </li>
    }
    .into_any()
}
