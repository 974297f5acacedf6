//! The page that sets up a tournament and lists the earlier ones.

use leptos::{prelude::*, task::spawn_local};
use tabiya_engines::{EngineConfig, EngineKind, built_in::HUMAN};
use tabiya_messages::{message, text};
use tabiya_search::human::RATINGS;
use tabiya_storage::{
    library,
    tournaments::{self, StoredTournament},
};

use super::{
    controller::RUNNING_STATE,
    setup_form::{SetupNotice, TournamentForm, read_openings},
};
use crate::{
    components::{Icon, IconButton, Options},
    platform::{self, address, files},
    route::Route,
    services::{
        confirmation::run_if_confirmed,
        engine_runtime::EngineRegistry,
        storage::{self, get_store},
    },
};

/// Returns the address and the name of each engine that can play.
fn list_candidates(engines: &[EngineConfig]) -> Vec<(String, String)> {
    let humans = RATINGS.map(|rating| (format!("{HUMAN}-{rating}"), text!("tournament-human-name", rating)));
    let others = engines.iter().filter(|config| {
        config.kind != EngineKind::Service && config.id != HUMAN && (config.on || config.kind == EngineKind::Worker)
    });
    others.map(|config| (config.id.clone(), config.name.clone())).chain(humans).collect()
}

fn render_candidate(addresses: RwSignal<Vec<String>>, address: String, name: String) -> impl IntoView {
    let selection_index = Memo::new({
        let address = address.clone();
        move |_| addresses.read().iter().position(|selected| *selected == address)
    });
    let toggle_selection = move |_| match selection_index.get_untracked() {
        Some(index) => _ = addresses.write().remove(index),
        None => addresses.write().push(address.clone()),
    };
    view! {
        <label>
            <input type="checkbox" prop:checked=move || selection_index.get().is_some() on:change=toggle_selection />{name}
            <b aria-hidden="true">{move || selection_index.get().map(|index| index + 1)}</b>
        </label>
    }
}

fn render_tournament_list() -> impl IntoView {
    let stored_tournaments = RwSignal::new(Vec::new());
    let load_list = move || {
        storage::run_storage_task(message!("tournament-list-not-read"), move || async move {
            let listing = tournaments::list_tournaments(get_store()).await?;
            storage::report_unreadable_items(listing.unreadable);
            stored_tournaments.try_set(listing.items);
            Ok(())
        });
    };
    load_list();
    let delete_tournament = move |id: String| {
        storage::run_storage_task(message!("tournament-not-deleted"), move || {
            let id = id.clone();
            async move { library::delete_collection(get_store(), "", &id).await.map(|()| load_list()) }
        });
    };
    let render_item = move |(id, StoredTournament { title, plan, .. }): (String, StoredTournament)| {
        let href = Route::Tournament { id: Some(id.clone()) }.href();
        let confirm_deletion = move || {
            let id = id.clone();
            run_if_confirmed(message!("tournament-confirm-deletion"), "Delete", move || delete_tournament(id));
        };
        view! {
            <li>
                <a href=href><strong>{title}</strong><span>{text!("count-games", count = plan.count_games())}</span></a>
                <IconButton icon=Icon::Cross label="Delete this tournament" on_press=confirm_deletion />
            </li>
        }
    };
    view! { <section><ol class="games">{move || stored_tournaments.get().into_iter().rev().map(render_item).collect_view()}</ol></section> }
}

fn to_labels(labels: &[&str]) -> Vec<String> {
    labels.iter().map(|label| (*label).to_owned()).collect()
}

#[component]
pub fn TournamentSetupPage() -> impl IntoView {
    platform::set_title("Tournaments");
    let registry = EngineRegistry::load();
    let form = TournamentForm::new();
    let notice = RwSignal::new(None::<SetupNotice>);
    let start_tournament = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        if matches!(*notice.read_untracked(), Some(SetupNotice::Starting)) {
            return;
        }
        notice.set(Some(SetupNotice::Starting));
        let engines = registry.engines.get_untracked();
        spawn_local(async move {
            match form.create_tournament(engines).await {
                Ok(id) if !notice.is_disposed() => {
                    address::navigate_with_state(&Route::Tournament { id: Some(id) }, RUNNING_STATE)
                }
                result => _ = notice.try_set(result.err()),
            }
        });
    };
    let load_openings = move |event| {
        let Some(file) = files::take_selected_file(&event) else { return };
        spawn_local(async move {
            let result = read_openings(file).await;
            notice.try_set(result.as_ref().err().cloned());
            form.openings.try_set(result.unwrap_or_default());
        });
    };
    let render_candidates = move || {
        let candidates = list_candidates(&registry.engines.read());
        candidates.into_iter().map(|(address, name)| render_candidate(form.addresses, address, name)).collect_view()
    };
    let describe_openings = move || match form.openings.read().len() {
        0 => text!("tournament-default-openings"),
        count => text!("tournament-custom-openings", count),
    };
    view! {
        <div class="sheet library">
            <h1>"Tournaments"</h1>
            <p class="lede">"Play engines against each other. To enter your own, add it on the "<a href="#/engines">"Engines page"</a>"."</p>
            <form class="box" on:submit=start_tournament>
                <div class="entrants" role="group" aria-label="Engines">{render_candidates}</div>
                <div class="form">
                    <label class="stacked"><span>"Pairings"</span><Options chosen=form.pairing_index options=to_labels(&["Round robin", "Gauntlet: number 1 plays the rest"]) /></label>
                    <label class="stacked"><span>"Games for each pair"</span><input inputmode="numeric" bind:value=form.games_per_pair /></label>
                    <label class="stacked"><span>"Limit: 1000 nodes, depth 8, 100 ms, or 10+0.1"</span><input bind:value=form.limit /></label>
                    <label class="stacked"><span>"Games at once"</span><Options chosen=form.concurrency_index options=to_labels(&["1", "2", "3", "4"]) /></label>
                    <label class="stacked"><span>"Adjudication"</span><Options chosen=form.adjudication_index options=to_labels(&["Play to the end", "Call clear wins and dead draws"]) /></label>
                    <label class="stacked"><span>"SPRT bounds, if any, such as 0,5"</span><input bind:value=form.sprt_bounds /></label>
                </div>
                <div class="row">
                    <button class="primary">"Start"</button>
                    <label class="button">"Openings from a file"<input class="unseen" type="file" on:change=load_openings /></label>
                    <span class="tally">{describe_openings}</span>
                </div>
                <p role="status">{move || notice.read().as_ref().map(SetupNotice::to_string)}</p>
            </form>
            {render_tournament_list()}
        </div>
    }
}
