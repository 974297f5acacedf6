//! Binds a tournament's workers to the page's signals, its storage and the other tabs.

use std::{cell::Cell, ops::ControlFlow, sync::Arc};

use futures::future::join_all;
use leptos::{prelude::*, task::spawn_local};
use tabiya_chess::{Position, Tree, pgn::Game};
use tabiya_engines::tournament::{
    ParticipantError, Standings, Tournament, TournamentError, TournamentGameResult, TournamentResults,
};
use tabiya_messages::{Localize, Message};
use tabiya_protocol::TabMessage;
use tabiya_storage::{
    StorageError,
    tournaments::{self, StoredTournament},
};

use crate::{
    platform::{self, address, tabs::TabChannel},
    services::{
        engine_runtime::{BrowserLauncher, EngineRegistry},
        storage::get_store,
    },
};

/// The history state while games are being played, so that a reload resumes them.
pub const RUNNING_STATE: &str = "running";
/// The minimum interval between two redraws of a board.
const FRAME_INTERVAL_MS: u64 = 80;
/// An engine's lines wait for the main thread, which also renders the boards.
const LATENCY_MS: u64 = 150;

#[derive(Clone)]
pub struct BoardSnapshot {
    pub white: String,
    pub black: String,
    pub position: Position,
    /// Empty while the game is in progress.
    pub result: String,
}

#[derive(Clone, Localize)]
#[localize(prefix = "tournament-pause")]
pub enum PauseReason {
    OtherTab,
    ResultsNotRead { cause: Message },
    GameNotSaved { game_number: u32, cause: Message },
    SetupFailed { game_number: u32, cause: Message },
    BuildChanged { name: String },
}

impl From<TournamentError<StorageError>> for PauseReason {
    fn from(error: TournamentError<StorageError>) -> PauseReason {
        match error {
            TournamentError::SaveFailed { game_number, cause } => {
                PauseReason::GameNotSaved { game_number, cause: cause.to_message() }
            }
            TournamentError::GameAborted { cause: ParticipantError::BuildChanged { name }, .. } => {
                PauseReason::BuildChanged { name }
            }
            TournamentError::GameAborted { game_number, cause } => {
                PauseReason::SetupFailed { game_number, cause: Message::from_text(cause.to_string()) }
            }
        }
    }
}

#[derive(Clone, Copy)]
pub struct TournamentController {
    pub id: StoredValue<String>,
    pub stored: StoredValue<Arc<StoredTournament>>,
    /// The saved games.
    pub results: RwSignal<TournamentResults>,
    pub standings: Memo<Standings>,
    /// One for each worker.
    pub boards: StoredValue<Vec<RwSignal<Option<BoardSnapshot>>>>,
    pub pause_reason: RwSignal<Option<PauseReason>>,
    /// The number of the run in progress. The workers of any other run exit at their next move.
    active_run: RwSignal<Option<u32>>,
    run_count: StoredValue<u32>,
    registry: EngineRegistry,
    tabs: TabChannel,
}

fn create_snapshot(game: &Game) -> BoardSnapshot {
    let get_tag = |name| game.tags.get(name).unwrap_or_default().to_owned();
    BoardSnapshot {
        white: get_tag("White"),
        black: get_tag("Black"),
        position: game.tree[game.tree.end_of(Tree::ROOT)].position.clone(),
        result: game.result().replace('*', ""),
    }
}

impl TournamentController {
    pub fn new(
        id: String,
        stored: Arc<StoredTournament>,
        results: TournamentResults,
        registry: EngineRegistry,
    ) -> TournamentController {
        let results = RwSignal::new(results);
        let controller = TournamentController {
            id: StoredValue::new(id.clone()),
            boards: StoredValue::new((0..stored.concurrency).map(|_| RwSignal::new(None)).collect()),
            stored: StoredValue::new(stored.clone()),
            results,
            standings: Memo::new(move |_| Standings::new(&stored.plan, &results.read())),
            pause_reason: RwSignal::new(None),
            active_run: RwSignal::new(None),
            run_count: StoredValue::new(0),
            registry,
            tabs: TabChannel::open(),
        };
        controller.tabs.add_listener(move |message| {
            if matches!(message, TabMessage::TournamentStarted { id: started_id } if started_id == id) {
                controller.pause_run(Some(PauseReason::OtherTab));
            }
        });
        controller
    }

    /// Subscribes to changes.
    pub fn is_running(self) -> bool {
        self.active_run.read().is_some()
    }

    fn is_active_run(self, run_number: u32) -> bool {
        self.active_run.try_get_untracked() == Some(Some(run_number))
    }

    pub fn pause_run(self, reason: Option<PauseReason>) {
        self.active_run.set(None);
        self.pause_reason.set(reason);
        address::replace_route(&address::get_route(), "");
    }

    pub fn start_run(self) {
        let run_number = self.run_count.get_value() + 1;
        self.run_count.set_value(run_number);
        self.active_run.set(Some(run_number));
        self.pause_reason.set(None);
        let id = self.id.get_value();
        self.tabs.send_message(TabMessage::TournamentStarted { id: &id });
        address::replace_route(&address::get_route(), RUNNING_STATE);
        spawn_local(async move {
            let outcome = self.play_games(&id, run_number).await;
            if self.is_active_run(run_number) {
                self.pause_run(outcome.err());
            }
        });
    }

    async fn play_games(self, id: &str, run_number: u32) -> Result<(), PauseReason> {
        // Another tab may have played games since this page was loaded.
        let results = tournaments::load_results(get_store(), id)
            .await
            .map_err(|error| PauseReason::ResultsNotRead { cause: error.to_message() })?;
        if !self.is_active_run(run_number) {
            return Ok(());
        }
        self.results.set(results.clone());
        let stored = self.stored.get_value();
        let launcher = BrowserLauncher::new(self.registry.engines.get_untracked());
        let mut tournament = Tournament::new(stored.plan.clone(), results);
        tournament.date = Some(platform::format_current_date().replace('-', "."));
        tournament.tolerances.latency_ms = LATENCY_MS;
        let save_game = async |game_index: u32, game: &Game, result: &TournamentGameResult| {
            tournaments::save_game(get_store(), id, &stored.title, game_index, game).await?;
            self.results.try_update(|results| results.insert(game_index, result.clone()));
            Ok::<(), StorageError>(())
        };
        let run_worker = async |board: RwSignal<Option<BoardSnapshot>>| {
            let last_frame_time = Cell::new(0);
            let draw_position = |game: &Game| {
                if !self.is_active_run(run_number) {
                    return ControlFlow::Break(());
                }
                if platform::get_time_ms() > last_frame_time.get() + FRAME_INTERVAL_MS || game.result() != "*" {
                    last_frame_time.set(platform::get_time_ms());
                    board.set(Some(create_snapshot(game)));
                }
                ControlFlow::Continue(())
            };
            tournament.run_worker(&launcher, draw_position, &save_game).await
        };
        let outcomes = join_all(self.boards.get_value().into_iter().map(|board| run_worker(board))).await;
        Ok(outcomes.into_iter().collect::<Result<(), _>>()?)
    }
}
