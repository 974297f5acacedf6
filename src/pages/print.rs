//! Worksheets, and their answer keys.

use std::sync::Arc;

use leptos::prelude::*;
use tabiya_chess::{Color, File, Rank, prelude::*};
use tabiya_messages::text;
use tabiya_tutor::{
    authoring,
    content_package::ContentPackage,
    lesson::{Choice, Step, Task},
    player::{StepDiagram, get_choice_letter},
    prose,
};

use crate::{
    board::Diagram,
    components::{Icon, LessonPicker, PuzzlePicker, ValueSelect, render_when_loaded},
    platform::{self, address},
    route::Route,
    services::content_store::{self, ContentError},
};

#[derive(Clone, Copy, PartialEq)]
enum PrintedPages {
    All,
    Worksheet,
    Answers,
}

const PAGE_OPTIONS: [(PrintedPages, &str); 3] = [
    (PrintedPages::All, "Worksheet and answers"),
    (PrintedPages::Worksheet, "Worksheet only"),
    (PrintedPages::Answers, "Answers only"),
];

#[component]
pub fn PrintPage(source: Option<String>) -> impl IntoView {
    platform::set_title("Print");
    let Some(source) = source else { return render_source_picker() };
    let load_package = async move {
        let text = content_store::load_source(&source).await?;
        Ok(Arc::new(ContentPackage::parse(&text).map_err(ContentError::InvalidPackage)?))
    };
    render_when_loaded("This cannot be printed", load_package, render_worksheet).into_any()
}

fn render_source_picker() -> AnyView {
    let open_source = |source: String| address::navigate(&Route::Print { source: Some(source) });
    // The seed is in the URL, so that the same worksheet and key can be printed again.
    let open_puzzles = Callback::new(move |(theme, rating, count)| {
        open_source(format!("puzzles/{theme}/{rating}/{count}/{}", platform::get_time_ms() % 100_000))
    });
    view! {
        <div class="sheet narrow">
            <h1>"Print a worksheet"</h1>
            <p class="lede">"Six diagrams to a page, with the answers on a page of their own."</p>
            <section><h2>"From a lesson or a quiz"</h2><div class="row"><LessonPicker label="Choose one" with_drafts=true on_pick=Callback::new(move |(source, _)| open_source(source)) /></div></section>
            <section><h2>"From puzzles"</h2><PuzzlePicker label="Make the sheet" on_pick=open_puzzles /></section>
        </div>
    }
    .into_any()
}

/// `labels` are in the order of a board that is seen from `orientation`.
fn render_coordinates(step: &Step, mut labels: [char; 8], orientation: Color) -> impl IntoView + use<> {
    if step.view != orientation {
        labels.reverse();
    }
    labels.into_iter().filter(|_| step.coordinates).map(|label| view! { <span>{label}</span> }).collect_view()
}

fn render_answer_area(step: &Step) -> AnyView {
    let render_choice = |(index, choice): (usize, &Choice)| view! { <li>{format!("☐ {}. {}", get_choice_letter(index), choice.text)}</li> };
    match &step.task {
        Task::Choice(choices) => {
            view! { <ul>{choices.iter().enumerate().map(render_choice).collect_view()}</ul> }.into_any()
        }
        Task::Show(script) => view! { <p>{authoring::format_line_as_prose(&script.tree)}</p> }.into_any(),
        _ => view! { <div class="blank"></div> }.into_any(),
    }
}

fn render_step(number: usize, step: &Step) -> impl IntoView + use<> {
    let diagram = StepDiagram::from_step(step);
    let color = step.position.turn();
    let shows_turn = step.position.as_chess().is_some() && !matches!(step.task, Task::Click { .. });
    view! {
        <li>
            <h2>{format!("{number}. {}", step.title)}</h2>
            <div class="figure">
                <div class="ranks" aria-hidden="true">{render_coordinates(step, Rank::ALL.map(Rank::char), Color::Black)}</div>
                <Diagram position=step.position.clone() view=step.view shapes=diagram.shapes stars=diagram.stars />
                <span class="disc" hidden=!shows_turn class:dark=color.is_black() role="img" aria-label=text!("authoring-side-to-move", color)></span>
                <div class="files" aria-hidden="true">{render_coordinates(step, File::ALL.map(File::char), Color::White)}</div>
            </div>
            <div class="prose" inner_html=prose::to_html(&authoring::format_worksheet_prose(step))></div>
            {render_answer_area(step)}
        </li>
    }
}

fn render_answer(number: usize, step: &Step) -> impl IntoView + use<> {
    let explanation =
        step.success.as_deref().map(|text| view! { <div class="prose" inner_html=prose::to_html(text)></div> });
    view! { <li value=number><b>{authoring::describe_answer_key(step).render()}</b>{explanation}</li> }
}

fn render_worksheet(package: Arc<ContentPackage>) -> AnyView {
    platform::set_title(&package.title);
    let printed_pages = RwSignal::new(PrintedPages::All);
    let includes_examples = RwSignal::new(package.lessons.iter().all(|lesson| lesson.exercises().next().is_none()));
    let has_examples = package.lessons.iter().flat_map(|lesson| lesson.main_steps()).any(|step| !step.is_exercise());
    let render_pages = move || {
        let steps = package.lessons.iter().flat_map(|lesson| lesson.main_steps());
        let steps: Vec<_> = (1..).zip(steps.filter(|step| includes_examples.get() || step.is_exercise())).collect();
        let answers =
            steps.iter().filter(|(_, step)| step.is_exercise()).map(|(number, step)| render_answer(*number, step));
        view! {
            <section class="paper" hidden=move || printed_pages.get() == PrintedPages::Answers>
                <header><h1>{package.title.clone()}</h1><span>"Name"</span></header>
                <ol class="worksheet">{steps.iter().map(|(number, step)| render_step(*number, step)).collect_view()}</ol>
            </section>
            <section class="paper key" hidden=move || printed_pages.get() == PrintedPages::Worksheet>
                <h2>{text!("worksheet-answers-title", title = package.title)}</h2>
                <ol>{answers.collect_view()}</ol>
            </section>
        }
    };
    view! {
        <div class="sheet printing">
            <div class="row">
                <a class="crumb" href="#/print">{Icon::Back.view()}"Worksheets"</a>
                <button class="primary" on:click=|_| _ = window().print()>"Print"</button>
                <ValueSelect selected=printed_pages options=PAGE_OPTIONS.map(|(pages, label)| (pages, label.to_owned())).to_vec() attr:aria-label="Pages" />
                <label class="row" hidden=!has_examples><input type="checkbox" bind:checked=includes_examples />"With the worked examples"</label>
            </div>
            {render_pages}
        </div>
    }
    .into_any()
}
