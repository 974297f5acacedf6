//! The selected step as a pupil sees it.

use std::sync::Arc;

use leptos::prelude::*;
use tabiya_messages::text;
use tabiya_tutor::{
    authoring::{DraftSection, EditorEvent},
    lesson::Step,
    player::StepMode,
};

use super::controller::StudioController;
use crate::components::lesson::{StepController, StepView};

fn render_step(studio: StudioController, step: Arc<Step>, mode: StepMode, step_count: Memo<usize>) -> AnyView {
    let controller = StepController::new(step, mode, Callback::new(|_| {}));
    let on_next = Callback::new(move |()| {
        let next_index = (studio.step_index.get_untracked() + 1) % step_count.get_untracked().max(1);
        studio.dispatch_event(EditorEvent::SelectStep(next_index));
    });
    view! {
        <StepView controller offers=|| () skip_label=Some("Skip") next_label="Next" on_next>
            <span class="crumb">{move || text!("studio-preview-progress", number = studio.step_index.get() + 1, count = step_count.get())}</span>
        </StepView>
    }
    .into_any()
}

pub fn render_preview(studio: StudioController) -> AnyView {
    let is_quiz = Memo::new(move |_| studio.get_keys(DraftSection::Header).has_key("quiz"));
    let step_count = Memo::new(move |_| studio.draft.read().as_ref().map_or(0, |draft| draft.steps.len()));
    (move || {
        studio.form_revision.track();
        let mode = if is_quiz.get() { StepMode::Quiz } else { StepMode::Lesson };
        let diagnostic = match studio.step.get() {
            Some(Ok(step)) => return untrack(|| render_step(studio, step, mode, step_count)),
            Some(Err(diagnostic)) => Some(diagnostic),
            None => studio.draft.get().err(),
        };
        let explanation = diagnostic.map_or_else(|| text!("studio-no-step"), |clause| text!("sentence", clause));
        view! { <p class="hollow">{explanation}</p> }.into_any()
    })
    .into_any()
}
