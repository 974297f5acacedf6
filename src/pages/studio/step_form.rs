//! The controls for choosing a step, and for its keys.

use leptos::prelude::*;
use tabiya_messages::text;
use tabiya_tutor::{
    authoring::{DraftKeys, DraftSection, EditorEvent, KeyValue, StepKind},
    lesson::Choice,
};

use super::{
    controller::StudioController,
    form_fields::{render_select_field, render_text_field},
};
use crate::{
    components::{Icon, IconButton},
    services::site_content,
};

/// Values of the `goal` key.
const GOALS: [&str; 11] = [
    "mate in 1",
    "mate in 2",
    "mate in 3",
    "check",
    "safe",
    "escape",
    "stalemate",
    "stars",
    "capture all",
    "promote",
    "pattern fork",
];

pub fn render_step_selector(studio: StudioController) -> impl IntoView {
    let titles = Memo::new(move |_| {
        studio.draft.read().iter().flat_map(|draft| &draft.steps).map(|step| step.title.clone()).collect::<Vec<_>>()
    });
    let render_option = move |(index, title): (usize, String)| {
        view! { <option value=index prop:selected=move || studio.step_index.get() == index>{format!("{}. {title}", index + 1)}</option> }
    };
    let select_step = move |event| {
        studio.dispatch_event(EditorEvent::SelectStep(event_target_value(&event).parse().unwrap_or_default()))
    };
    view! {
        <select aria-label="Step" on:change=select_step>
            {move || titles.get().into_iter().enumerate().map(render_option).collect_view()}
        </select>
        <IconButton icon=Icon::Up label="Move this step up" on_press=move || studio.dispatch_event(EditorEvent::MoveStep { offset: -1 }) />
        <IconButton icon=Icon::Down label="Move this step down" on_press=move || studio.dispatch_event(EditorEvent::MoveStep { offset: 1 }) />
        <IconButton icon=Icon::Cross label="Delete this step" on_press=move || studio.dispatch_event(EditorEvent::DeleteStep) />
        <button aria-label="Add a step" on:click=move |_| studio.dispatch_event(EditorEvent::AddStep)>"Add"</button>
    }
}

pub fn render_kind_selector(studio: StudioController, selected_kind: Memo<StepKind>) -> impl IntoView {
    let render_option = move |(index, kind): (usize, StepKind)| {
        view! { <option value=index prop:selected=move || selected_kind.get() == kind>{kind.to_string()}</option> }
    };
    let select_kind = move |event| {
        studio.dispatch_event(EditorEvent::SetKind(StepKind::ALL[event_target_value(&event).parse().unwrap_or(0)]));
    };
    view! { <select aria-label="Task" on:change=select_kind>{StepKind::ALL.into_iter().enumerate().map(render_option).collect_view()}</select> }
}

fn render_choices(studio: StudioController, initial_choices: Vec<Choice>) -> AnyView {
    let choices = StoredValue::new(initial_choices.clone());
    let edit_choices = move |edit: &dyn Fn(&mut Vec<Choice>)| {
        edit(&mut choices.write_value());
        studio.dispatch_event(EditorEvent::SetChoices(choices.get_value()));
    };
    let render_row = move |(index, choice): (usize, Choice)| {
        let number = index + 1;
        let delete_choice = move || {
            edit_choices(&|choices| _ = choices.remove(index));
            studio.reload_fields();
        };
        view! {
            <div class="answer">
                <input type="checkbox" aria-label=text!("studio-answer-is-right", number) prop:checked=choice.right
                    on:change=move |event| edit_choices(&|choices| choices[index].right = event_target_checked(&event)) />
                {render_text_field(text!("studio-answer-label", number), 1, choice.text, move |text| edit_choices(&|choices| choices[index].text.clone_from(&text)))}
                {render_text_field("Why", 1, choice.why.unwrap_or_default(), move |text| edit_choices(&|choices| choices[index].why = Some(text.clone())))}
                <IconButton icon=Icon::Cross label="Delete this answer" on_press=delete_choice />
            </div>
        }
    };
    let add_choice = move |_| {
        edit_choices(&|choices| choices.push(Choice::default()));
        studio.reload_fields();
    };
    view! { {initial_choices.into_iter().enumerate().map(render_row).collect_view()}<button on:click=add_choice>"Add an answer"</button> }
        .into_any()
}

fn create_text_setter(studio: StudioController, key: &'static str) -> impl Fn(String) {
    move |text| studio.dispatch_event(EditorEvent::SetStepKey(key, KeyValue::Text(text)))
}

fn render_task_field(studio: StudioController, kind: StepKind, keys: &DraftKeys) -> AnyView {
    match kind {
        StepKind::Goal => render_select_field(
            "Goal (for stars, click their squares)",
            GOALS.map(|goal| (goal, goal)),
            &keys.get_text("goal"),
            move |goal| studio.dispatch_event(EditorEvent::SetGoal(goal)),
        ),
        StepKind::Play => render_select_field(
            "The pupil must",
            [("win", "Win against the engine"), ("hold", "Hold the draw")],
            &keys.get_text("play"),
            create_text_setter(studio, "play"),
        ),
        StepKind::Choices => render_choices(studio, keys.get_choices()),
        StepKind::Click => view! { <p class="tally">"Click the right squares on the board."</p> }.into_any(),
        StepKind::Line | StepKind::Show => ().into_any(),
    }
}

fn render_exercise_fields(studio: StudioController, keys: &DraftKeys) -> [AnyView; 4] {
    let set_key = move |key, value| studio.dispatch_event(EditorEvent::SetStepKey(key, value));
    let is_quiz = studio.get_keys(DraftSection::Header).has_key("quiz");
    let concepts = site_content::get_concepts().unwrap_or_default();
    let topics = concepts.iter().map(|concept| (concept.lesson(), concept.name.as_str()));
    [
        if is_quiz && !keys.has_key("hints") {
            render_text_field("Points", 1, keys.get_number("points").unwrap_or(1).to_string(), move |text| {
                set_key("points", KeyValue::Number(text.trim().parse().ok()));
            })
        } else {
            render_text_field("Hints, one a line", 2, keys.get_list("hints").join("\n"), move |text| {
                set_key("hints", KeyValue::List(text.lines().map(str::to_owned).collect()));
            })
        },
        render_text_field("Said when it is solved", 1, keys.get_text("success"), create_text_setter(studio, "success")),
        render_text_field(
            "Said after another wrong answer",
            1,
            keys.get_text("wrong"),
            create_text_setter(studio, "wrong"),
        ),
        render_select_field(
            "It tests",
            [("", "What the lesson teaches")].into_iter().chain(topics),
            &keys.get_text("lesson"),
            create_text_setter(studio, "lesson"),
        ),
    ]
}

/// Returns `None` if no step is selected.
pub fn render_step_form(studio: StudioController, kind: StepKind) -> Option<AnyView> {
    let draft = studio.draft.get().ok()?;
    let step_index = studio.step_index.get();
    let step = draft.steps.get(step_index)?.clone();
    let keys = draft.get_keys(DraftSection::Step(step_index));
    let mut fields = vec![
        render_task_field(studio, kind, &keys),
        render_text_field("Step title", 1, step.title, move |title| {
            studio.dispatch_event(EditorEvent::SetTitle(title))
        }),
        render_text_field("What the pupil reads", 3, step.prose, move |prose| {
            studio.dispatch_event(EditorEvent::SetProse(prose))
        }),
    ];
    if kind != StepKind::Show {
        fields.extend(render_exercise_fields(studio, &keys));
    }
    Some(fields.into_any())
}
