//! Binds a `QuizSession` to the clock and the event log.

use std::sync::Arc;

use leptos::prelude::*;
use tabiya_tutor::{
    lesson::Lesson,
    quiz::QuizAttempt,
    session::quiz::{QuizEvent, QuizSession},
};

use crate::{platform, route::Route, services::history::History};

/// The context of a quiz that is part of a shared package.
#[derive(Clone, Default)]
pub struct QuizEmbedding {
    /// The package's overview.
    pub exit_route: Option<Route>,
    /// For homework, returns the attempt whose mark the coach sees.
    pub get_marked_attempt: Option<Callback<(), Option<QuizAttempt>>>,
}

#[derive(Clone, Copy)]
pub(super) struct QuizBinding {
    pub(super) session: RwSignal<QuizSession>,
    pub(super) history: History,
    pub(super) embedding: StoredValue<QuizEmbedding>,
}

impl QuizBinding {
    pub(super) fn new(quiz: Arc<Lesson>, embedding: QuizEmbedding) -> QuizBinding {
        let history = expect_context::<History>();
        let session = RwSignal::new(QuizSession::new(quiz, &history.log.read_untracked(), platform::get_time_ms()));
        Effect::new(move || {
            let log = history.log.read();
            session.update(|session| session.sync_with_log(&log, platform::get_time_ms()));
        });
        QuizBinding { session, history, embedding: StoredValue::new(embedding) }
    }

    pub(super) fn dispatch_event(self, event: QuizEvent) {
        if let Some(kind) =
            self.session.try_update(|session| session.handle_event(event, platform::get_time_ms())).flatten()
        {
            self.history.record_event(kind);
        }
    }

    pub(super) fn start_attempt(self, skips_steps: bool) {
        self.dispatch_event(QuizEvent::Start { skips_steps });
        platform::schedule_focus("#step-title");
    }

    pub(super) fn get_exit_route(self) -> Option<Route> {
        self.embedding.read_value().exit_route.clone()
    }
}
