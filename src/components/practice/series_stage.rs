//! The board and panel of a puzzle series.

use std::sync::Arc;

use leptos::prelude::*;
use tabiya_messages::text;
use tabiya_tutor::{
    lesson::Step,
    player::{StepAttempt, StepMode},
    session::puzzle_series::{PuzzleSeries, QuestionContent, SeriesEvent},
};

use super::{series_controller::SeriesController, time_left::render_time_left};
use crate::{
    components::{
        Notice,
        lesson::{StepController, StepView},
    },
    route::Route,
};

/// Shows the current question. `children` go above its title. The caller replaces this once `series.is_ended`.
#[component]
pub fn SeriesStage(series: SeriesController, children: ChildrenFn) -> impl IntoView {
    let has_question = Memo::new(move |_| series.state.read().get_question().is_some());
    move || {
        if let Some(failure) = series.load_error.get() {
            let paragraphs = failure.0.iter().map(|error| view! { <p>{error.render()}</p> }).collect_view();
            return view! { <Notice title="The next puzzle could not be loaded">{paragraphs}</Notice> }.into_any();
        }
        let stage = has_question.get().then(|| untrack(|| render_stage(series, children.clone())));
        stage.flatten().unwrap_or_else(|| view! { <p class="waiting">"Loading…"</p> }.into_any())
    }
}

fn render_stage(series: SeriesController, children: ChildrenFn) -> Option<AnyView> {
    let state = series.state;
    let get_step = move || state.read_untracked().get_question().map(|question| question.step.clone());
    // The index of the question that the step's player has, which lags the series by one effect.
    let shown_index = StoredValue::new(state.read().get_question_index());
    let on_attempt = Callback::new(move |(_, attempt): (Arc<Step>, StepAttempt)| {
        series.dispatch_event(SeriesEvent::Attempted { index: shown_index.get_value(), attempt });
    });
    let on_next =
        Callback::new(move |()| series.dispatch_event(SeriesEvent::NextRequested { index: shown_index.get_value() }));
    let mode = state.read().get_settings().mode;
    let controller = StepController::new(get_step()?, mode, on_attempt)
        .with_hint_log(Callback::new(move |_| state.read_untracked().get_hint_key()));
    series.step_controller.set_value(Some(controller));
    Effect::new(move || {
        let index = state.read().get_question_index();
        if index != shown_index.get_value()
            && let Some(step) = get_step()
        {
            shown_index.set_value(index);
            untrack(|| controller.begin_step(step));
        }
    });
    let is_finished = Memo::new(move |_| controller.player.read().get_phase().is_finished());
    let details =
        move || (mode == StepMode::Lesson && is_finished.get()).then(|| render_puzzle_details(&state.read())).flatten();
    // Skip is not where Next is, or a double click on Next would skip a puzzle.
    let offers = move || view! { <button class="quiet skip" hidden=is_finished on:click=move |_| on_next.run(())>"Skip"</button>{details} };
    let time_left =
        move || state.read().get_question_deadline().map(|deadline| render_time_left(deadline, series.now.get()));
    let stage = view! { <StepView controller offers skip_label=None next_label="Next" on_next>{children()}{time_left}</StepView> };
    Some(stage.into_any())
}

/// Returns `None` if the question is not a puzzle.
fn render_puzzle_details(series: &PuzzleSeries) -> Option<impl IntoView + use<>> {
    let question = series.get_question()?;
    let QuestionContent::Puzzle(puzzle) = &question.content else { return None };
    let is_own = puzzle.is_from_learner_game();
    let rating =
        (!is_own).then(|| (text!("practice-puzzle-rating", is_human = puzzle.human, rating = puzzle.rating), " "));
    let repeat_notice = (series.get_result() != Some(true)).then(|| (text!("practice-puzzle-returns", is_own), " "));
    let href = Route::position(&question.step.position, question.step.view).href();
    Some(view! { <p class="about">{rating}{repeat_notice}<a href=href>"Analyse it"</a></p> })
}
