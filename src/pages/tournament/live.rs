//! The page of one tournament: its boards, its standings and its controls.

use std::sync::Arc;

use leptos::prelude::*;
use tabiya_chess::Color;
use tabiya_engines::tournament::TournamentResults;
use tabiya_messages::{message, text};
use tabiya_storage::tournaments::{self, StoredTournament};

use super::{
    controller::{BoardSnapshot, RUNNING_STATE, TournamentController},
    standings::{render_forfeits, render_standings},
};
use crate::{
    board::Diagram,
    components::{Icon, render_when_loaded},
    platform::{self, address},
    services::{engine_runtime::EngineRegistry, exports, site_content::LoadFailure, storage::get_store},
};

async fn load_tournament(id: String) -> Result<(Arc<StoredTournament>, TournamentResults), LoadFailure> {
    let stored = tournaments::load_tournament(get_store(), &id).await.map_err(LoadFailure::from_read_error)?;
    let results = tournaments::load_results(get_store(), &id).await.map_err(LoadFailure::from_read_error)?;
    Ok((Arc::new(stored.ok_or_else(|| message!("tournament-not-found"))?), results))
}

fn render_board(BoardSnapshot { white, black, position, result }: BoardSnapshot) -> impl IntoView {
    view! { <li><span>{black}</span><Diagram position view=Color::White /><span><b>{result}</b>" "{white}</span></li> }
}

fn describe_progress(controller: TournamentController) -> String {
    let standings = controller.standings.read();
    let state = if standings.is_finished() {
        "finished"
    } else if controller.is_running() {
        "playing"
    } else {
        "paused"
    };
    text!("tournament-progress", state, played_count = standings.played_count, total_count = standings.total_count)
}

fn render_tournament(controller: TournamentController) -> AnyView {
    let is_finished = move || controller.standings.read().is_finished();
    if address::get_state().as_deref() == Some(RUNNING_STATE) && !untrack(is_finished) {
        controller.start_run();
    }
    let toggle_run = move |_| if controller.is_running() { controller.pause_run(None) } else { controller.start_run() };
    let export_games = move |_| exports::export_collection(controller.id.get_value(), "tournament.pgn".to_owned());
    let boards =
        controller.boards.get_value().into_iter().map(|board| move || board.get().map(render_board)).collect_view();
    view! {
        <div class="sheet library">
            <a class="crumb" href="#/tournament">{Icon::Back.view()}"All tournaments"</a>
            <h1 class="long">{controller.stored.get_value().title.clone()}</h1>
            <div class="row">
                <button class="primary" hidden=is_finished on:click=toggle_run>
                    {move || if controller.is_running() { "Pause" } else { "Resume" }}
                </button>
                <button on:click=export_games>"Download PGN"</button>
                <span role="status">
                    {move || describe_progress(controller)}" "{move || controller.pause_reason.get().map(|reason| reason.to_string())}
                </span>
            </div>
            <ul class="boards">{boards}</ul>
            {move || render_standings(&controller.standings.read())}
            {move || render_forfeits(&controller.stored.get_value().plan, &controller.results.read())}
            <p class="about">"Games are played while this page is open, and each is saved to the "<a href="#/library">"library"</a>" as it ends."</p>
        </div>
    }
    .into_any()
}

#[component]
pub fn TournamentPage(id: String) -> impl IntoView {
    platform::set_title("Tournament");
    let registry = EngineRegistry::load();
    render_when_loaded("This tournament cannot be opened", load_tournament(id.clone()), move |(stored, results)| {
        render_tournament(TournamentController::new(id.clone(), stored, results, registry))
    })
}
