//! The questions of an open attempt.

use std::sync::Arc;

use leptos::prelude::*;
use tabiya_messages::text;
use tabiya_tutor::{
    lesson::{Lesson, Step},
    player::StepMode,
    session::quiz::QuizEvent,
};

use super::binding::QuizBinding;
use crate::{
    components::{
        Icon,
        lesson::{step_controller::StepController, step_view::StepView},
        practice::render_time_left,
    },
    platform::timer,
    route::Route,
};

const TICK_INTERVAL_MS: u32 = 500;

pub(super) fn render_questions(binding: QuizBinding, quiz: &Lesson) -> AnyView {
    let session = binding.session;
    let initial_state = session.get_untracked();
    let (Some(attempt), Some(first)) = (initial_state.get_attempt(), initial_state.get_question()) else {
        return ().into_any();
    };
    let question_count = attempt.questions.len();
    let is_assessment = quiz.assessment.is_some();
    let on_attempt = Callback::new(move |(step, attempt): (Arc<Step>, _)| {
        binding.dispatch_event(QuizEvent::Attempted { step_id: step.id.clone(), attempt });
    });
    let controller = StepController::new(first.step.clone(), StepMode::Quiz, on_attempt);
    // It keeps its last value after the last question closes, until this view is replaced.
    let index = Memo::new(move |previous: Option<&usize>| {
        session.read().get_question().map(|question| question.index).or(previous.copied()).unwrap_or_default()
    });
    let begin_question = move || {
        if let Some(question) = session.with_untracked(|session| session.get_question().cloned()) {
            controller.begin_step(question.step);
        }
    };
    Effect::watch(move || index.get(), move |_, _, _| begin_question(), false);
    let now = timer::create_clock_signal(TICK_INTERVAL_MS);
    Effect::watch(move || now.get(), move |_, _, _| binding.dispatch_event(QuizEvent::Tick), false);

    let deadline = Memo::new(move |_| session.read().get_attempt()?.deadline);
    let count_answered =
        move || index.get() + usize::from(session.read().get_question().is_none_or(|question| question.is_answered));
    let format_number = move || {
        if is_assessment {
            text!("assessment-question-number", number = index.get() + 1, count = question_count)
        } else {
            text!("quiz-question-number", number = index.get() + 1, count = question_count)
        }
    };
    let next_label =
        Signal::derive(move || if index.get() + 1 == question_count && !is_assessment { "See result" } else { "Next" });
    let on_next = Callback::new(move |()| binding.dispatch_event(QuizEvent::Advance));
    // Skip is apart from Next, so that a double click on Next does not skip a question.
    let offers = move || {
        view! {
            <button
                class="quiet skip"
                hidden=move || !controller.player.read().get_phase().accepts_answer()
                on:click=move |_| binding.dispatch_event(QuizEvent::Skip)
            >
                "Skip"
            </button>
        }
    };
    let exit_href = binding.get_exit_route().unwrap_or(Route::Learn).href();
    view! {
        <StepView controller offers skip_label=None next_label on_next>
            <a class="crumb" href=exit_href title="Stop, and go on later">{Icon::Back.view()}{format_number}</a>
            {move || deadline.get().map(|deadline| render_time_left(deadline, now.get()))}
            <progress aria-label="Questions answered" max=question_count value=count_answered></progress>
        </StepView>
    }
    .into_any()
}
