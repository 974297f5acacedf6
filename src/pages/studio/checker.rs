//! Runs a [`DraftChecker`]'s requests in the worker and the engine, after each change.

use leptos::{prelude::*, task::spawn_local};
use tabiya_tutor::{
    Diagnostic,
    authoring::{AlternativeMove, CheckerEvent, CheckerRequest, DraftChecker},
};

use super::controller::StudioController;
use crate::{
    platform::{files, timer},
    services::{engine_runtime, workers},
};

const DEBOUNCE_MS: u64 = 400;

#[derive(Clone, Copy)]
pub struct CheckerController {
    pub diagnostics: Memo<Vec<Diagnostic>>,
    pub alternatives: Memo<Vec<AlternativeMove>>,
    pub is_busy: Memo<bool>,
    checker: RwSignal<DraftChecker>,
}

/// Returns `None` if the worker or the engine fails.
async fn run_request(request: CheckerRequest) -> Option<CheckerEvent> {
    Some(match request {
        CheckerRequest::CheckRules { text } => {
            let concepts = files::fetch_text("concepts.toml").await.ok()?;
            CheckerEvent::RulesChecked(workers::check_lesson(text, concepts).await.ok()?)
        }
        CheckerRequest::Evaluate(query) => {
            let evaluations = engine_runtime::evaluate_query(&query).await.ok()?;
            CheckerEvent::Evaluated(query, evaluations)
        }
        CheckerRequest::Yield => {
            timer::yield_to_page().await;
            CheckerEvent::Resumed
        }
    })
}

async fn run_check(checker: RwSignal<DraftChecker>, revision: u32, first_request: CheckerRequest) {
    timer::sleep(DEBOUNCE_MS).await;
    let mut next_request = Some(first_request);
    while let Some(request) = next_request {
        let event = run_request(request).await.unwrap_or(CheckerEvent::Failed);
        next_request = checker.try_update(|checker| checker.handle_event(revision, event)).flatten();
    }
}

impl CheckerController {
    pub fn watch_draft(studio: StudioController) -> CheckerController {
        let checker = RwSignal::new(DraftChecker::default());
        Effect::new(move || {
            let text = studio.text.get();
            let step_index = studio.step_index.get();
            let (revision, request) = checker.write().start_check(text, step_index);
            let (task, abort_handle) = futures::future::abortable(run_check(checker, revision, request));
            spawn_local(async move { _ = task.await });
            // Aborting drops the task's pending request, which cancels it.
            on_cleanup(move || abort_handle.abort());
        });
        CheckerController {
            diagnostics: Memo::new(move |_| checker.read().get_diagnostics().to_vec()),
            alternatives: Memo::new(move |_| checker.read().get_alternatives().to_vec()),
            is_busy: Memo::new(move |_| checker.read().is_busy()),
            checker,
        }
    }

    pub fn dismiss_alternative(self, alternative: &AlternativeMove) {
        self.checker.write().dismiss_alternative(alternative);
    }
}
