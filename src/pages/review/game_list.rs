//! The page that lists the learner's reviewed games.

use std::sync::Arc;

use leptos::prelude::*;
use tabiya_coach::review::ReviewSummary;
use tabiya_messages::{Localize, message, text};
use tabiya_tutor::daily_plan;

use super::{
    collection_import::CollectionImportForm, diagnosis::render_diagnosis, import_state::GameImportState,
    site_import::SiteImportForm,
};
use crate::{
    components::{Icon, IconButton, practice::render_plan_card, render_when_loaded},
    platform,
    route::Route,
    services::{
        confirmation::run_if_confirmed,
        history::History,
        review_queue, reviews,
        storage::{self, get_store},
    },
};

const INITIAL_ROW_COUNT: usize = 5;

fn render_queue_status() -> impl IntoView {
    let status = Memo::new(|_| review_queue::get_queue_status());
    let skip_games = |_| storage::run_storage_task(message!("review-alert-skip"), review_queue::skip_queued_games);
    let describe_status = move || {
        let status = status.read();
        match &status.error {
            Some(error) => text!("review-queue-failed", error = error.to_message(), count = status.queued_count),
            None => text!("review-queue-running", count = status.queued_count),
        }
    };
    view! {
        <div class="box" hidden=move || status.read().is_idle()>
            <p id="reviewing">{describe_status}</p>
            <div class="row">
                <progress aria-labelledby="reviewing" value=move || status.read().completed_count max=move || status.with(|status| status.completed_count + status.queued_count)></progress>
                <button hidden=move || status.read().error.is_none() on:click=|_| review_queue::resume_reviews()>"Try again"</button>
                <button on:click=skip_games>"Skip the rest"</button>
            </div>
        </div>
    }
}

/// Asks for confirmation, and deletes one game, or all of them if `game_id` is `None`.
fn remove_games(game_id: Option<String>) {
    let question =
        if game_id.is_some() { message!("review-confirm-remove-game") } else { message!("review-confirm-remove-all") };
    run_if_confirmed(question, "Remove", move || {
        storage::run_storage_task(message!("review-alert-remove"), move || {
            let game_id = game_id.clone();
            async move { reviews::delete_games(game_id.as_deref()).await }
        });
    });
}

/// `stored_ids` is `None` until it is loaded. A review whose game is no longer stored is not a link.
fn render_row(summary: ReviewSummary, stored_ids: RwSignal<Option<Vec<String>>>) -> impl IntoView {
    let mistakes = text!("review-mistake-count", count = summary.count_errors().error_count);
    let details = [summary.format_date().unwrap_or_default(), summary.opening, mistakes];
    let details = details.into_iter().filter(|detail| !detail.is_empty()).collect::<Vec<_>>().join(" · ");
    let id = StoredValue::new(summary.game);
    let is_stored = move || stored_ids.read().as_ref().is_none_or(|ids| ids.contains(&id.read_value()));
    view! {
        <li>
            <a href=move || is_stored().then(|| Route::review(&id.read_value()).href())>
                <strong>{summary.title}</strong><b>{summary.accuracy}"% "<small>"accuracy"</small></b><span>{details}{move || (!is_stored()).then_some(" · The game itself was deleted")}</span>
            </a>
            <IconButton icon=Icon::Cross label="Remove this game" on_press=move || remove_games(Some(id.get_value())) />
        </li>
    }
}

fn render_game_list(games: Memo<Arc<Vec<ReviewSummary>>>) -> impl IntoView {
    let row_limit = RwSignal::new(INITIAL_ROW_COUNT);
    let stored_ids = RwSignal::new(None);
    Effect::new(move || {
        games.track();
        storage::run_storage_task(message!("review-alert-list"), move || async move {
            reviews::get_repository().list_game_ids(get_store()).await.map(|ids| _ = stored_ids.try_set(Some(ids)))
        });
    });
    let latest_games = Memo::new(move |_| games.read().iter().rev().take(row_limit.get()).cloned().collect::<Vec<_>>());
    view! {
        <section hidden=move || games.read().is_empty()>
            <h2>"Your games"</h2>
            <ol class="games"><For each=move || latest_games.get() key=|summary| (summary.game.clone(), summary.title.clone()) children=move |summary| render_row(summary, stored_ids) /></ol>
            <div class="actions">
                <button hidden={move || games.read().len() <= row_limit.get()} on:click=move |_| row_limit.update(|limit| *limit *= 4)>"Show more"</button>
                <button class="quiet" on:click=|_| remove_games(None)>"Remove them all"</button>
            </div>
        </section>
    }
}

#[component]
pub fn ReviewListPage() -> impl IntoView {
    platform::set_title("Review");
    let history = expect_context::<History>();
    render_when_loaded("", async { Ok(()) }, move |()| {
        review_queue::resume_reviews();
        let games = Memo::new(move |_| Arc::new(history.log.read().list_reviews()));
        let is_empty = Memo::new(move |_| games.read().is_empty());
        let plan_items = Memo::new(move |_| {
            daily_plan::list_game_items(&history.learner.get().unwrap_or_default(), platform::get_time_ms())
        });
        let render_cards = move || plan_items.read().iter().map(render_plan_card).collect_view();
        let state = GameImportState::default();
        view! {
            <div class="sheet reviews">
                <h1>"Learn from your own games"</h1>
                <p class="lede">"See where each game turned, try those moves again, and find out which mistakes you keep making."</p>
                <details class="box" open=is_empty.get_untracked()>
                    <summary>"Add games"</summary>
                    <SiteImportForm state />
                    <CollectionImportForm state />
                    <p role="status">{move || state.render_status()}</p>
                </details>
                {render_queue_status()}
                <ul class="cards">{render_cards}</ul>
                {render_game_list(games)}
                {move || (!is_empty.get()).then(|| render_diagnosis(&games.read(), &history.learner.get_untracked().unwrap_or_default().concepts))}
            </div>
        }
        .into_any()
    })
}
