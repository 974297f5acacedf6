//! Binds a `StepPlayer` to signals, timers, sounds and the engine.

use std::sync::Arc;

use leptos::{prelude::*, task::spawn_local};
use tabiya_tutor::{
    judge::Verdict,
    lesson::{Step, Task},
    player::{StepAction, StepAttempt, StepEffect, StepMode, StepPhase, StepPlayer},
    progress::{EventKind, StepKey},
    scoring::include_logged_hints,
};

use crate::{
    board::{BoardControls, BoardMode, Scene},
    chunks,
    platform::{self, sound::Sound, timer::Timer},
    services::{history::History, settings::Settings},
};

#[derive(Clone, Copy)]
pub struct StepController {
    pub player: RwSignal<StepPlayer>,
    pub step: Memo<Arc<Step>>,
    pub(super) mode: StepMode,
    pub(super) controls: BoardControls,
    /// The number of calls to `begin_step`. The board does not animate across a change of it.
    generation: RwSignal<usize>,
    settings: Settings,
    timer: Timer,
    on_attempt: Callback<(Arc<Step>, StepAttempt)>,
    on_hint: Option<Callback<Arc<Step>>>,
}

pub(super) fn is_input_focused() -> bool {
    document().active_element().is_some_and(|element| element.tag_name() == "INPUT")
}

impl StepController {
    pub fn new(step: Arc<Step>, mode: StepMode, on_attempt: Callback<(Arc<Step>, StepAttempt)>) -> StepController {
        let controls = BoardControls::provide(step.view);
        let player = RwSignal::new(StepPlayer::new(step, mode));
        let has_changed =
            |old: Option<&Arc<Step>>, new: Option<&Arc<Step>>| old.map(Arc::as_ptr) != new.map(Arc::as_ptr);
        StepController {
            player,
            step: Memo::new_with_compare(move |_| player.read().get_step().clone(), has_changed),
            mode,
            controls,
            generation: RwSignal::new(0),
            settings: expect_context(),
            timer: Timer::new(),
            on_attempt,
            on_hint: None,
        }
    }

    pub fn with_hint_callback(self, on_hint: Callback<Arc<Step>>) -> StepController {
        StepController { on_hint: Some(on_hint), ..self }
    }

    /// Records each hint under the key that `get_hint_key` returns, so that it still counts after a reload.
    pub fn with_hint_log(self, get_hint_key: Callback<Arc<Step>, Option<StepKey>>) -> StepController {
        let history = History::get_instance();
        let on_attempt = Callback::new(move |(step, mut attempt): (Arc<Step>, StepAttempt)| {
            if let Some(key) = get_hint_key.run(step.clone()) {
                attempt = include_logged_hints(attempt, &history.log.read_untracked(), &key);
            }
            self.on_attempt.run((step, attempt));
        });
        StepController { on_attempt, ..self }.with_hint_callback(Callback::new(move |step| {
            if let Some(key) = get_hint_key.run(step) {
                history.record_event(EventKind::Hinted { key });
            }
        }))
    }

    pub fn begin_step(self, step: Arc<Step>) {
        self.timer.cancel();
        self.controls.view.set(step.view);
        self.generation.update(|generation| *generation += 1);
        // A learner who types moves keeps the focus in the input, and hears the new step instead.
        if is_input_focused() {
            self.controls.announcement.set(format!("{}. {}", step.title, step.text.replace('*', "")));
        } else {
            platform::schedule_focus("#step-title");
        }
        if let Some(title) = document().get_element_by_id("step-title") {
            platform::scroll_into_view(&title);
        }
        self.player.set(StepPlayer::new(step, self.mode));
    }

    /// Does nothing after the owning component is disposed.
    pub fn dispatch_action(self, action: StepAction) {
        for effect in self.player.try_update(|player| player.handle_action(action)).unwrap_or_default() {
            self.run_effect(effect);
        }
    }

    fn run_effect(self, effect: StepEffect) {
        match effect {
            StepEffect::RecordAttempt(attempt) => self.on_attempt.run((self.step.get_untracked(), attempt)),
            StepEffect::RecordHint => {
                if let Some(on_hint) = self.on_hint {
                    on_hint.run(self.step.get_untracked());
                }
            }
            StepEffect::StartTimer { delay_ms } => {
                self.timer.start(delay_ms, move || self.dispatch_action(StepAction::Tick));
            }
            StepEffect::AnnounceVerdict(Verdict::Solves) => self.settings.play(Sound::Right),
            StepEffect::AnnounceVerdict(Verdict::Wrong) => self.settings.play(Sound::Wrong),
            StepEffect::AnnounceVerdict(Verdict::Good) => {}
            StepEffect::RunQueries(queries) => spawn_local(async move {
                let evaluations = chunks::run_queries(&queries).await.unwrap_or_default();
                self.dispatch_action(StepAction::QueryResponse { queries, evaluations });
            }),
            StepEffect::RequestPromotion { from, to } => self.controls.promoting.set(Some((from, to))),
        }
    }

    pub(super) fn create_scene(self) -> Scene {
        let player = self.player.read();
        let diagram = player.get_diagram().clone();
        Scene {
            mode: match player.get_step().task {
                _ if player.get_phase() != StepPhase::AwaitingAnswer || player.has_pending_playback() => {
                    BoardMode::ReadOnly
                }
                Task::Line(_) | Task::Goal(_) | Task::PlayOut(_) | Task::Pattern(_) => BoardMode::Move,
                Task::Click { .. } => BoardMode::Pick,
                Task::Show(_) | Task::Choice(_) => BoardMode::ReadOnly,
            },
            position: diagram.position,
            last: diagram.last_move,
            shapes: diagram.shapes,
            stars: diagram.stars,
            ticks: player.get_found_squares(),
            cross: player.get_wrong_square(),
            hide_coordinates: !player.get_step().coordinates,
            setting: self.generation.get(),
            ..Scene::default()
        }
    }
}
