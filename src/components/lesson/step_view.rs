//! The board and the panel of one step.

use std::sync::Arc;

use leptos::prelude::*;
use tabiya_tutor::{
    lesson::{Choice, Step, Task},
    player::{StepAction, StepMode, StepPhase, StepPlayer, get_choice_letter},
};

use super::{
    feedback_panel::FeedbackPanel,
    step_controller::{StepController, is_input_focused},
};
use crate::{
    board::{Board, BoardInput},
    components::{Deferred, Icon, IconButton, MoveBox, Prose, StageLayout},
    platform,
};

/// What the primary button does.
#[derive(Clone, Copy, PartialEq)]
enum PrimaryAction {
    Skip,
    Retry,
    Forward,
    Next,
}

fn get_primary_action(player: &StepPlayer) -> PrimaryAction {
    match player.get_phase() {
        StepPhase::Solved | StepPhase::Missed => PrimaryAction::Next,
        StepPhase::Failed => PrimaryAction::Retry,
        StepPhase::AwaitingAnswer if !player.get_step().is_exercise() => PrimaryAction::Forward,
        StepPhase::AwaitingAnswer | StepPhase::AwaitingEngine => PrimaryAction::Skip,
    }
}

#[component]
pub fn StepView(
    controller: StepController,
    /// The row above the step's title.
    children: Children,
    /// Rendered below the feedback.
    #[prop(into)]
    offers: ViewFn,
    /// The primary button's label while the step is unsolved. With `None` the button is hidden then.
    #[prop(into)]
    skip_label: Signal<Option<&'static str>>,
    #[prop(into)] next_label: Signal<&'static str>,
    on_next: Callback<()>,
) -> impl IntoView {
    let StepController { player, step, .. } = controller;
    view! {
        <StageLayout
            board=move || render_board(controller)
            head=children
            foot=move || render_controls(controller, skip_label, next_label, on_next)
        >
            <h1 id="step-title" tabindex="-1">{move || step.read().title.clone()}</h1>
            <Deferred>
                <Prose text=Signal::derive(move || step.read().text.clone()) is_plain=controller.mode == StepMode::Quiz />
                {move || render_choices(controller, step.get())}
                <FeedbackPanel
                    text=Signal::derive(move || player.read().get_feedback().render_text())
                    tone=Signal::derive(move || player.read().get_feedback().tone)
                />
                {offers.run()}
            </Deferred>
        </StageLayout>
    }
}

fn render_board(controller: StepController) -> impl IntoView {
    let on_input = Callback::new(move |input| {
        controller.dispatch_action(match input {
            BoardInput::Touch => StepAction::Retry,
            BoardInput::Move(m) => StepAction::Move(m),
            BoardInput::Illegal(cause) => StepAction::IllegalMove(cause),
            BoardInput::Pick(square) => StepAction::Click(square),
            BoardInput::Shift(..) | BoardInput::Draw(_) => return,
        });
    });
    view! { <Board scene=Signal::derive(move || controller.create_scene()) on_input /> }
}

fn run_primary_action(controller: StepController, action: PrimaryAction, on_next: Callback<()>) {
    match action {
        PrimaryAction::Retry => {
            controller.dispatch_action(StepAction::Retry);
            // The button is about to be hidden, which would drop the focus.
            if document().active_element().is_some_and(|element| element.id() == "lead") {
                platform::focus_element("[role=gridcell][tabindex='0']");
            }
        }
        PrimaryAction::Forward => controller.dispatch_action(StepAction::Forward),
        PrimaryAction::Next | PrimaryAction::Skip => on_next.run(()),
    }
}

fn render_controls(
    controller: StepController,
    skip_label: Signal<Option<&'static str>>,
    next_label: Signal<&'static str>,
    on_next: Callback<()>,
) -> impl IntoView {
    let StepController { player, step, controls, .. } = controller;
    let action = Memo::new(move |_| get_primary_action(&player.read()));
    let get_label = move || match action.get() {
        PrimaryAction::Skip => skip_label.get(),
        PrimaryAction::Retry => Some("Try again"),
        PrimaryAction::Forward => Some("Next move"),
        PrimaryAction::Next => Some(next_label.get()),
    };
    Effect::new(move || {
        if action.get() == PrimaryAction::Next && step.read_untracked().is_exercise() && !is_input_focused() {
            platform::schedule_focus("#lead");
        }
    });
    let on_enter = Callback::new(move |text: String| match action.get_untracked() {
        _ if !text.is_empty() => controller.dispatch_action(StepAction::Type(text)),
        PrimaryAction::Skip => {}
        action => run_primary_action(controller, action, on_next),
    });
    let placeholder = Signal::derive(move || match step.read().task {
        _ if matches!(action.get(), PrimaryAction::Next | PrimaryAction::Forward) => "Enter to go on",
        Task::Click { .. } => "Type a square",
        Task::Choice(_) => "Type a letter",
        _ => "Type a move",
    });
    let can_go_backward = Memo::new(move |_| player.read().can_go_backward());
    let go_backward = move |_| {
        controller.dispatch_action(StepAction::Backward);
        if !can_go_backward.get_untracked() {
            platform::schedule_focus("#lead");
        }
    };
    view! {
        <MoveBox on_enter placeholder />
        <IconButton icon=Icon::Flip label="Flip the board" on_press=move || controls.flip() />
        <button hidden=move || !can_go_backward.get() on:click=go_backward>"Back"</button>
        <button hidden=move || !player.read().offers_hints() on:click=move |_| controller.dispatch_action(StepAction::Hint)>"Hint"</button>
        <button
            id="lead"
            class:primary=move || action.get() != PrimaryAction::Skip
            hidden=move || get_label().is_none()
            on:click=move |_| run_primary_action(controller, action.get_untracked(), on_next)
        >
            {get_label}
        </button>
    }
}

fn render_choices(controller: StepController, step: Arc<Step>) -> Option<impl IntoView> {
    let Task::Choice(choices) = &step.task else { return None };
    let buttons = choices.iter().enumerate().map(|(index, choice)| render_choice(controller, index, choice));
    Some(view! { <div class="choices" role="group" aria-label="Answers">{buttons.collect_view()}</div> })
}

fn render_choice(controller: StepController, index: usize, choice: &Choice) -> impl IntoView + use<> {
    let result = Memo::new(move |_| controller.player.read().get_choice_result(index));
    let is_disabled =
        move || result.get().is_some() || controller.player.read().get_phase() != StepPhase::AwaitingAnswer;
    view! {
        <button
            data-right=move || result.get().map(|is_right| is_right.to_string())
            aria-disabled=move || is_disabled().to_string()
            on:click=move |_| controller.dispatch_action(StepAction::Choose(index))
        >
            <span class="badge" aria-hidden="true">
                {move || match result.get() {
                    Some(is_right) => if is_right { Icon::Tick } else { Icon::Cross }.view().into_any(),
                    None => get_choice_letter(index).into_any(),
                }}
            </span>
            {choice.text.clone()}
        </button>
    }
}
