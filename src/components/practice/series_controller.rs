//! Drives a [`PuzzleSeries`], and carries out its effects.

use std::sync::Arc;

use leptos::{prelude::*, task::spawn_local};
use tabiya_tutor::{
    player::{StepAction, StepPhase},
    practice::PracticeRecord,
    session::puzzle_series::{
        PuzzleSeries, QuestionRequest, SeriesContext, SeriesEffect, SeriesEvent, SeriesSettings, load_question,
    },
};

use super::question_loader::{SiteQuestionLoader, prefetch_packs};
use crate::{
    components::lesson::StepController,
    platform::{
        self,
        timer::{self, Timer},
    },
    services::{history::History, site_content::LoadFailure},
};

const TICK_INTERVAL_MS: u32 = 250;

type QuestionSelector = Box<dyn Fn(&SeriesContext<'_>) -> Option<QuestionRequest> + Send + Sync>;

pub fn derive_practice_record(history: History) -> Memo<Arc<PracticeRecord>> {
    Memo::new(move |_| Arc::new(PracticeRecord::from_log(&history.log.read())))
}

#[derive(Clone, Copy)]
pub struct SeriesController {
    pub state: RwSignal<PuzzleSeries>,
    pub is_ended: Memo<bool>,
    pub record: Memo<Arc<PracticeRecord>>,
    /// The current time, updated four times a second.
    pub now: Signal<u64>,
    pub(super) load_error: RwSignal<Option<LoadFailure>>,
    /// It is set while the stage is mounted.
    pub(super) step_controller: StoredValue<Option<StepController>>,
    selector: StoredValue<QuestionSelector>,
    /// Whether the last request was for the bank, so that the next one is worth prefetching.
    uses_bank: StoredValue<bool>,
    history: History,
    timer: Timer,
}

impl SeriesController {
    /// Starts the series. `select_question` returns `None` to end it, and may be called repeatedly for one question.
    pub fn new(
        settings: SeriesSettings,
        select_question: impl Fn(&SeriesContext<'_>) -> Option<QuestionRequest> + Send + Sync + 'static,
    ) -> SeriesController {
        SeriesController::start(settings, Box::new(select_question))
    }

    fn start(settings: SeriesSettings, selector: QuestionSelector) -> SeriesController {
        let history = expect_context::<History>();
        let (series, effects) = PuzzleSeries::start(settings, platform::generate_unique_id());
        let state = RwSignal::new(series);
        let controller = SeriesController {
            state,
            is_ended: Memo::new(move |_| state.read().is_ended()),
            record: derive_practice_record(history),
            now: timer::create_clock_signal(TICK_INTERVAL_MS),
            load_error: RwSignal::new(None),
            step_controller: StoredValue::new(None),
            selector: StoredValue::new(selector),
            uses_bank: StoredValue::new(false),
            history,
            timer: Timer::new(),
        };
        Effect::watch(move || controller.now.get(), move |now, _, _| controller.handle_tick(*now), false);
        controller.apply_effects(effects);
        controller
    }

    /// Does nothing once the page is disposed.
    pub(super) fn dispatch_event(self, event: SeriesEvent) {
        if let Some(effects) = self.state.try_update(|series| series.handle_event(event, platform::get_time_ms())) {
            self.apply_effects(effects);
        }
    }

    fn handle_tick(self, now: u64) {
        if self.state.read_untracked().is_tick_due(now) {
            let is_judging = self.step_controller.get_value().is_some_and(|controller| {
                controller.player.try_with_untracked(|player| player.get_phase()) == Some(StepPhase::AwaitingEngine)
            });
            self.dispatch_event(SeriesEvent::Tick { is_judging });
        }
    }

    fn apply_effects(self, effects: Vec<SeriesEffect>) {
        for effect in effects {
            match effect {
                SeriesEffect::Record(kind) => {
                    self.history.record_event(kind);
                    self.prefetch_next_puzzle();
                }
                SeriesEffect::LoadQuestion { index } => self.load_next_question(index),
                SeriesEffect::ScheduleNext { index, delay_ms } => {
                    self.timer.start(delay_ms, move || self.dispatch_event(SeriesEvent::NextRequested { index }));
                }
                SeriesEffect::ExpireQuestion => {
                    if let Some(controller) = self.step_controller.get_value() {
                        controller.dispatch_action(StepAction::Timeout);
                    }
                }
            }
        }
    }

    fn select_question(self) -> Option<QuestionRequest> {
        untrack(|| {
            let learner = self.history.learner.get().unwrap_or_default();
            let record = self.record.get();
            let answer_count = self.state.read().get_results().len();
            let log = self.history.log.read();
            let context = SeriesContext {
                log: &log,
                learner: &learner,
                record: &record,
                answer_count,
                now: platform::get_time_ms(),
            };
            self.selector.with_value(|select_question| select_question(&context))
        })
    }

    fn load_next_question(self, index: usize) {
        let Some(request) = self.select_question() else {
            return self.dispatch_event(SeriesEvent::QuestionLoaded { index, question: None });
        };
        self.uses_bank.set_value(matches!(request, QuestionRequest::Bank(_)));
        let learner = self.history.learner.get_untracked().unwrap_or_default();
        spawn_local(async move {
            match load_question(request, &learner, &SiteQuestionLoader).await {
                Ok(question) => {
                    self.dispatch_event(SeriesEvent::QuestionLoaded { index, question });
                    self.prefetch_next_puzzle();
                }
                Err(error) => _ = self.load_error.try_set(Some(error)),
            }
        });
    }

    fn prefetch_next_puzzle(self) {
        if self.uses_bank.try_get_value() == Some(true)
            && let Some(QuestionRequest::Bank(queries)) = self.select_question()
            && let Some(query) = queries.into_iter().next()
        {
            spawn_local(prefetch_packs(query));
        }
    }
}
