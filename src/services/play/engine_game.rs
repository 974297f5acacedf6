//! Connects a [`GameController`] to the engines, the storage and the other tabs.

use futures::{FutureExt, future::RemoteHandle};
use leptos::{ev, prelude::*, task::spawn_local};
use tabiya_chess::{Move, Position, Square, Tree};
use tabiya_coach::explanation::PrincipalVariation;
use tabiya_engines::{PoolEvent, Request};
use tabiya_messages::Localize;
use tabiya_play::engine_game::{GameController, GameEffect, GameEvent, RequestId};
use tabiya_protocol::TabMessage;
use tabiya_storage::{games::PlayedGame, library::BatchKey, settings::CURRENT_GAME};
use tabiya_tutor::judge::EngineQuery;

use crate::{
    platform::{
        self,
        tabs::TabChannel,
        timer::{self, Timer},
    },
    services::{
        durability,
        engine_runtime::{EngineRegistry, RequestHandle, evaluate_query, start_analysis},
        settings::{read_setting, write_setting},
        storage,
    },
};

/// Dropping it cancels the request.
enum PendingRequest {
    Search { _handle: RequestHandle },
    Task { _handle: RemoteHandle<()> },
}

#[derive(Clone, Copy)]
pub struct EngineGameHost {
    controller: RwSignal<GameController>,
    key: StoredValue<BatchKey>,
    pending_request: StoredValue<Option<PendingRequest>, LocalStorage>,
    promotion_picker: RwSignal<Option<(Square, Square)>>,
}

async fn evaluate_position(start: &Position, moves: &[Move]) -> Option<PrincipalVariation> {
    let evaluations = evaluate_query(&EngineQuery::for_best_moves(start, moves, 1)).await.ok()?;
    let line = Tree::of_line(start, moves);
    Some(evaluations.first()?.to_principal_variation(&line[line.end_of(Tree::ROOT)].position))
}

impl EngineGameHost {
    /// The game runs until the current reactive owner is disposed. `promotion_picker` is the board's signal.
    pub fn start_game(played: PlayedGame, promotion_picker: RwSignal<Option<(Square, Square)>>) -> EngineGameHost {
        EngineRegistry::load();
        let host = EngineGameHost {
            controller: RwSignal::new(GameController::new(played.game, played.setup, platform::get_monotonic_time())),
            key: StoredValue::new(played.key.clone()),
            pending_request: StoredValue::new_local(None),
            promotion_picker,
        };
        host.claim_game(played.key);
        platform::add_window_listener(ev::pagehide, move |_| host.dispatch_event(GameEvent::Suspend));
        on_cleanup(move || host.dispatch_event(GameEvent::Suspend));
        // The first save and search run in a later task, so that they do not delay the first frame.
        Timer::new().start(0, move || host.dispatch_event(GameEvent::Start));
        host
    }

    /// Only the tab that opened the game last may save it, or each would overwrite the other's moves.
    fn claim_game(self, own_key: BatchKey) {
        let channel = TabChannel::open();
        channel.send_message(TabMessage::GameOpened { key: &own_key.to_string() });
        channel.add_listener(move |message| {
            if matches!(message, TabMessage::GameOpened { key } if key == own_key.to_string()) {
                self.dispatch_event(GameEvent::OpenedElsewhere);
                storage::discard_unsaved_item(own_key.to_rows_key());
            }
        });
    }

    pub fn get_controller(self) -> ReadSignal<GameController> {
        self.controller.read_only()
    }

    /// Does nothing once the owner is disposed.
    pub fn dispatch_event(self, event: GameEvent) {
        let is_background_event = matches!(event, GameEvent::Tick | GameEvent::Suspend);
        let outcome = self.controller.try_maybe_update(|controller| {
            let previous_revision = controller.get_revision();
            let effects = controller.handle_event(event, platform::get_monotonic_time());
            let has_changed = controller.get_revision() != previous_revision;
            (has_changed || !is_background_event, (has_changed, effects))
        });
        let Some((has_changed, effects)) = outcome else { return };
        untrack(|| {
            if has_changed {
                self.update_current_game();
            }
            for effect in effects {
                self.run_effect(effect);
            }
        });
    }

    /// Maintains the setting from which the lobby offers to resume a game.
    fn update_current_game(self) {
        let id = Some(self.key.read_value().id.clone());
        let is_over = self.controller.read_untracked().get_game().is_over();
        let is_current = read_setting(CURRENT_GAME) == id;
        if is_over && is_current {
            write_setting(CURRENT_GAME, &None);
        } else if !is_over && !is_current {
            write_setting(CURRENT_GAME, &id);
        }
    }

    fn run_effect(self, effect: GameEffect) {
        match effect {
            GameEffect::Save => self.save_game(),
            GameEffect::RequestPersistence => durability::request_persistence(),
            GameEffect::OpenPromotionPicker { from, to } => self.promotion_picker.set(Some((from, to))),
            GameEffect::CancelRequest => self.replace_request(None),
            GameEffect::Search { request_id, engine_id, request } => {
                self.start_search(request_id, &engine_id, *request)
            }
            GameEffect::EvaluatePosition { request_id, start, moves } => self.start_task(async move {
                GameEvent::PositionEvaluated { request_id, best_line: evaluate_position(&start, &moves).await }
            }),
            GameEffect::StartTimer { request_id, delay_ms } => self.start_task(async move {
                timer::sleep(delay_ms).await;
                GameEvent::TimerElapsed { request_id }
            }),
        }
    }

    fn save_game(self) {
        let played = self.controller.with_untracked(|controller| PlayedGame {
            key: self.key.get_value(),
            game: controller.get_record().clone(),
            setup: controller.get_setup(platform::get_monotonic_time()),
        });
        storage::save_item(played.create_write());
    }

    fn replace_request(self, request: Option<PendingRequest>) {
        // The previous request is dropped after the stored value is released.
        drop(self.pending_request.try_update_value(|pending| std::mem::replace(pending, request)));
    }

    fn start_search(self, request_id: RequestId, engine_id: &str, request: Request) {
        let handle = start_analysis(engine_id, request, move |event| {
            self.dispatch_event(match event {
                PoolEvent::Lines(_) => return,
                PoolEvent::Notice(notice) => {
                    GameEvent::SearchNoticeReceived { request_id, notice: notice.to_message() }
                }
                PoolEvent::Finished(result) => GameEvent::SearchFinished { request_id, result },
                PoolEvent::Failed(failure) => GameEvent::SearchFailed { request_id, failure: failure.to_message() },
            });
        });
        self.replace_request(Some(PendingRequest::Search { _handle: handle }));
    }

    /// Dispatches the event that `task` resolves to.
    fn start_task(self, task: impl Future<Output = GameEvent> + 'static) {
        let (task, handle) = task.map(move |event| self.dispatch_event(event)).remote_handle();
        self.replace_request(Some(PendingRequest::Task { _handle: handle }));
        spawn_local(task);
    }
}
