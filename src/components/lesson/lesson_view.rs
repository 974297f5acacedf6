//! Binds a `LessonSession` to the address bar and the event log.

use std::sync::Arc;

use leptos::prelude::*;
use tabiya_messages::text;
use tabiya_tutor::{
    lesson::{Lesson, Step},
    player::StepMode,
    session::lesson::{LessonEffect, LessonEvent, LessonOffer, LessonSession, NextStep},
};

use super::{step_controller::StepController, step_view::StepView};
use crate::{
    components::{Icon, practice::get_recommendation_route},
    platform::{self, address},
    route::Route,
    services::history::History,
};

/// Stands for the ending in a route. It is not a valid step id.
pub const ENDING_STEP_ID: &str = "~end";

#[derive(Clone, Copy)]
struct LessonBinding {
    session: RwSignal<LessonSession>,
    history: History,
    package_key: StoredValue<Option<String>>,
}

impl LessonBinding {
    fn get_route(self, step_id: &str) -> Route {
        let lesson_id = &self.session.read_untracked().get_lesson().id.clone();
        match self.package_key.get_value() {
            Some(key) if step_id == ENDING_STEP_ID => Route::shared(&key, None, None),
            Some(key) => Route::shared(&key, Some(lesson_id), Some(step_id)),
            None => Route::step(lesson_id, step_id),
        }
    }

    /// Runs the effects of `event`, and returns the step that the caller must begin, if any.
    fn dispatch_event(self, event: LessonEvent) -> Option<Arc<Step>> {
        let effects =
            self.session.try_update(|session| session.handle_event(event, &self.history.log.read_untracked()))?;
        let mut new_step = None;
        for effect in effects {
            match effect {
                LessonEffect::Record(kind) => self.history.record_event(kind),
                LessonEffect::BeginStep(step) => new_step = Some(step),
                LessonEffect::Navigate(step_id) => address::navigate(&self.get_route(&step_id)),
                LessonEffect::ShowEnding => address::navigate(&self.get_route(ENDING_STEP_ID)),
            }
        }
        new_step
    }

    /// Names `step` in the address. An unconditional write would undo a navigation whose `hashchange` is queued.
    fn correct_address(self, requested_id: Option<&str>, step: &Step) {
        if requested_id != Some(&step.id) {
            address::replace_route(&self.get_route(&step.id), "");
        }
    }

    fn open_step(self, controller: StepController, step_id: Option<&str>) {
        let is_current_page = address::get_route().get_lesson_route() == self.get_route("").get_lesson_route();
        if is_current_page
            && step_id != Some(ENDING_STEP_ID)
            && let Some(step) = self.dispatch_event(LessonEvent::OpenStep(step_id.map(str::to_owned)))
        {
            self.correct_address(step_id, &step);
            controller.begin_step(step);
        }
    }

    fn create_controller(self, step: Arc<Step>) -> StepController {
        let on_attempt = Callback::new(move |(step, attempt): (Arc<Step>, _)| {
            self.dispatch_event(LessonEvent::Attempted { step_id: step.id.clone(), attempt });
        });
        let on_hint = Callback::new(move |step: Arc<Step>| {
            self.dispatch_event(LessonEvent::HintShown { step_id: step.id.clone() });
        });
        let controller = StepController::new(step, StepMode::Lesson, on_attempt).with_hint_callback(on_hint);
        Effect::new(move || {
            let event = controller.player.with(|player| LessonEvent::PhaseChanged {
                step_id: player.get_step().id.clone(),
                phase: player.get_phase(),
            });
            untrack(|| self.dispatch_event(event));
        });
        controller
    }
}

/// `step_id` follows the address. A shared lesson has the `package_key` of its package, and ends at its overview.
pub fn render_lesson(lesson: Arc<Lesson>, step_id: Signal<Option<String>>, package_key: Option<String>) -> AnyView {
    let history = expect_context::<History>();
    let requested_id = step_id.get_untracked();
    let session = LessonSession::new(lesson.clone(), requested_id.as_deref(), &history.log.read_untracked());
    let Some(session) = session else { return ().into_any() };
    let first_step = session.get_step().clone();
    let is_shared = package_key.is_some();
    let session = RwSignal::new(session);
    let binding = LessonBinding { session, history, package_key: StoredValue::new(package_key) };
    binding.correct_address(requested_id.as_deref(), &first_step);
    let controller = binding.create_controller(first_step);
    Effect::watch(move || step_id.get(), move |id, _, _| binding.open_step(controller, id.as_deref()), false);

    let offer = Memo::new(move |_| {
        let learner = history.learner.get();
        session.read().find_offer(
            &controller.player.read(),
            learner.as_deref(),
            &history.log.read(),
            platform::get_time_ms(),
        )
    });
    let offers = move || move || offer.get().map(|offer| render_offer(binding, offer));
    let next_label = Signal::derive(move || match session.read().get_next_step() {
        NextStep::Return(_) => "Go back",
        NextStep::Continue(_) => "Next",
        NextStep::Finish => "Finish",
    });
    let skip_label = Signal::derive(move || {
        let is_done = session.read().is_step_done(&history.log.read());
        is_done.then(|| next_label.get())
    });
    let on_next = Callback::new(move |()| _ = binding.dispatch_event(LessonEvent::Advance));
    let title = lesson.title.clone();
    let step_links =
        lesson.main_steps().enumerate().map(|(index, step)| render_step_link(binding, &lesson, index, step));
    let step_links = step_links.collect_view();
    view! {
        <StepView controller offers skip_label next_label on_next>
            <a class="crumb" hidden=is_shared href="#/" title="All lessons">{Icon::Back.view()}{title}</a>
            <nav class="dots" aria-label="Steps">{step_links}</nav>
        </StepView>
    }
    .into_any()
}

fn render_offer(binding: LessonBinding, offer: LessonOffer) -> impl IntoView {
    let learner = binding.history.learner.get_untracked().unwrap_or_default();
    let label = match &offer {
        LessonOffer::Remedy(_) => "Look at an easier one first".to_owned(),
        LessonOffer::Prerequisite(recommendation) => {
            text!("lesson-prerequisite", concept = learner.concepts[recommendation.concept].name)
        }
        LessonOffer::SkipToLast(_) => "You have got this: skip to the last one".to_owned(),
    };
    let accept_offer = move |_| match offer.clone() {
        LessonOffer::Remedy(step_id) => _ = binding.dispatch_event(LessonEvent::TakeRemedy(step_id)),
        LessonOffer::Prerequisite(recommendation) => {
            address::navigate(&get_recommendation_route(&learner, &recommendation))
        }
        LessonOffer::SkipToLast(step_id) => address::navigate(&binding.get_route(&step_id)),
    };
    view! { <button class="offer" on:click=accept_offer>{label}</button> }
}

fn render_step_link(
    binding: LessonBinding,
    lesson: &Arc<Lesson>,
    index: usize,
    step: &Arc<Step>,
) -> impl IntoView + use<> {
    let href = binding.get_route(&step.id).href();
    let step_id = step.id.clone();
    let lesson = lesson.clone();
    let step = step.clone();
    let is_done = Memo::new(move |_| binding.history.log.read().is_done(&lesson, &step));
    view! {
        <a
            href=href
            class:done=is_done
            aria-label=move || text!("lesson-step-label", number = index + 1, is_done = is_done.get())
            aria-current=move || (binding.session.read().get_step().id == step_id).then_some("step")
            on:click=move |_| _ = binding.dispatch_event(LessonEvent::CancelReturn)
        ></a>
    }
}
