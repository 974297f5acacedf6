//! The puzzles of an assessment.

use std::sync::Arc;

use leptos::prelude::*;
use tabiya_messages::text;
use tabiya_tutor::{
    assessment::{AssessmentMethod, AssessmentSession},
    lesson::Lesson,
    player::StepMode,
    progress::{Log, PuzzleContext},
    session::puzzle_series::SeriesSettings,
};

use super::{assessment_report::render_report, binding::QuizBinding};
use crate::{
    components::{
        Icon,
        practice::{SeriesController, SeriesStage},
    },
    route::Route,
};

struct AssessmentAttempt {
    quiz: Arc<Lesson>,
    method: AssessmentMethod,
    id: String,
}

impl AssessmentAttempt {
    fn restore_session(&self, log: &Log) -> AssessmentSession<'_> {
        AssessmentSession::from_log(&self.method, &self.quiz.id, &self.id, log)
    }
}

pub(super) fn render_assessment(binding: QuizBinding, quiz: Arc<Lesson>, attempt_id: String) -> AnyView {
    let Some(method) = quiz.assessment.clone() else { return ().into_any() };
    let settings = SeriesSettings {
        question_seconds: method.seconds,
        ..SeriesSettings::new(StepMode::Quiz, PuzzleContext::Test(attempt_id.clone()))
    };
    let attempt = StoredValue::new(AssessmentAttempt { quiz, method, id: attempt_id });
    let series = SeriesController::new(settings, move |context| {
        attempt.read_value().restore_session(context.log).select_question(&context.record.seen_ids)
    });
    let render_screen = move || {
        let is_ended = series.is_ended.get();
        untrack(|| {
            if is_ended {
                attempt.with_value(|attempt| render_report(binding, &attempt.quiz, &attempt.method, &attempt.id))
            } else {
                render_puzzles(binding, series, attempt)
            }
        })
    };
    render_screen.into_any()
}

fn render_puzzles(binding: QuizBinding, series: SeriesController, attempt: StoredValue<AssessmentAttempt>) -> AnyView {
    let puzzle_count = attempt.read_value().method.questions;
    let answered_count =
        Memo::new(move |_| attempt.read_value().restore_session(&binding.history.log.read()).count_asked());
    let format_number = move || {
        let number = answered_count.get() + usize::from(series.state.read().get_result().is_none());
        text!("assessment-puzzle-number", number = number, count = puzzle_count)
    };
    let get_exit_href = move || binding.get_exit_route().unwrap_or(Route::practice("")).href();
    view! {
        <SeriesStage series>
            <a class="crumb" href=get_exit_href() title="Stop, and go on later">{Icon::Back.view()}{format_number}</a>
            <progress aria-label="Puzzles answered" max=puzzle_count value=move || answered_count.get()></progress>
        </SeriesStage>
    }
    .into_any()
}
