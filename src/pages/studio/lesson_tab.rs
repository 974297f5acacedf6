//! What belongs to the whole lesson: its header, puzzles from the bank, and the ways to share it.

use leptos::{prelude::*, task::spawn_local};
use tabiya_messages::text;
use tabiya_puzzles::bank::PuzzleQuery;
use tabiya_tutor::{
    authoring::{self, DraftSection, EditorEvent, KeyValue},
    lesson::Lesson,
};

use super::{
    checker::CheckerController,
    controller::StudioController,
    form_fields::{render_select_field, render_text_field},
};
use crate::{
    components::{PuzzlePicker, render_share_box},
    platform::{self, files},
    route::Route,
    services::{
        content_store::{self, DRAFT_SOURCE},
        site_content,
    },
};

const LESSON_KINDS: [(&str, &str); 2] =
    [("lesson", "A lesson, with hints and retries"), ("quiz", "A quiz, with one try and a pass mark")];

fn render_header_form(studio: StudioController) -> AnyView {
    let keys = studio.get_keys(DraftSection::Header);
    let set_key = move |key, value| studio.dispatch_event(EditorEvent::SetHeaderKey(key, value));
    let render_text_key = |label: &str, key: &'static str| {
        render_text_field(label, 1, keys.get_text(key), move |text| set_key(key, KeyValue::Text(text)))
    };
    let render_number_key = |label: &str, key: &'static str| {
        let value = keys.get_number(key).map(|number| number.to_string()).unwrap_or_default();
        render_text_field(label, 1, value, move |text| {
            set_key(key, KeyValue::Number(text.trim().trim_end_matches('%').parse().ok()))
        })
    };
    let concepts = site_content::get_concepts().unwrap_or_default();
    let topics = concepts.iter().map(|concept| (concept.id.as_str(), concept.name.as_str()));
    let main_concept = keys.get_list("teaches").into_iter().next().unwrap_or_default();
    let is_quiz = keys.has_key("quiz");
    let mut fields = vec![
        render_text_key("Title", "title"),
        render_text_key("Summary", "summary"),
        render_select_field(
            "It teaches",
            [("", "No listed idea")].into_iter().chain(topics),
            &main_concept,
            move |id| {
                studio.dispatch_event(EditorEvent::SetMainConcept(id));
            },
        ),
        render_select_field("It is", LESSON_KINDS, if is_quiz { "quiz" } else { "lesson" }, move |kind| {
            studio.dispatch_event(EditorEvent::SetQuiz(kind == "quiz"));
        }),
    ];
    if is_quiz {
        fields.push(render_number_key("Pass mark, in percent", "quiz.pass"));
        fields.push(render_number_key("Minutes allowed, if limited", "quiz.minutes"));
    }
    fields.into_any()
}

fn render_sharing(studio: StudioController, checker: CheckerController) -> AnyView {
    let text = studio.text.get();
    let source = format!("{DRAFT_SOURCE}{}", studio.key.get_value());
    let lesson = match Lesson::parse(&text) {
        Ok(lesson) => lesson,
        Err(diagnostics) => {
            return view! { <p>{text!("studio-unplayable", diagnostic = diagnostics[0])}</p> }.into_any();
        }
    };
    let file_stem = authoring::create_slug(&lesson.title, &lesson.id);
    let pgn_name = format!("{file_stem}.pgn");
    let download_pgn = move |_| {
        if let Ok(pgn) = authoring::export_pgn(&studio.text.get_untracked()) {
            files::download_file(&pgn_name, gloo_file::Blob::new(pgn.as_str()));
        }
    };
    let describe_problems = move || {
        let count = checker.diagnostics.read().len();
        (count > 0).then(|| text!("studio-problems-found", count))
    };
    view! {
        <p class="notice">{describe_problems}</p>
        {render_share_box("Link to this lesson", content_store::create_link(&text), (format!("{file_stem}.md"), text))}
        <div class="actions">
            <a class="button" href=Route::Class { homework: Some(source.clone()) }.href()>"Set as homework"</a>
            <a class="button" href=Route::Print { source: Some(source) }.href()>"Print"</a>
            <button on:click=download_pgn>"Export PGN"</button>
        </div>
    }
    .into_any()
}

async fn add_puzzles(studio: StudioController, query: PuzzleQuery, count: usize, status: RwSignal<String>) {
    let Some(text) = studio.text.try_get_untracked() else { return };
    let is_in_draft = |step: &str| step.trim().lines().next().is_some_and(|heading| text.contains(heading));
    let result = content_store::select_puzzle_steps(query, count, is_in_draft).await;
    let description = match &result {
        Ok(steps) => text!("studio-added-puzzles", count = steps.len()),
        Err(error) => text!("sentence", clause = error.to_string()),
    };
    let is_tab_open = status.try_set(description).is_none();
    if is_tab_open && let Ok(steps) = result {
        studio.dispatch_event(EditorEvent::AppendSteps(steps));
    }
}

pub fn render_lesson_tab(studio: StudioController, checker: CheckerController) -> AnyView {
    let status = RwSignal::new(String::new());
    let on_pick = Callback::new(move |(theme, rating, count): (&str, u32, usize)| {
        let themes = Some(theme.to_owned()).filter(|theme| theme != "mix").into_iter().collect();
        spawn_local(add_puzzles(
            studio,
            PuzzleQuery { rating, themes, may_stray: false, seed: platform::get_time_ms() << 32 },
            count,
            status,
        ));
    });
    let form = move || {
        studio.form_revision.track();
        untrack(|| render_header_form(studio))
    };
    view! {
        <div class="sheet narrow">
            <h1 class="unseen">"The lesson"</h1>
            <div class="form">{form}</div>
            <section><h2>"Add puzzles from the bank"</h2><PuzzlePicker label="Add them" on_pick /><p role="status">{status}{move || studio.render_rejection()}</p></section>
            <section><h2>"Share"</h2>{move || render_sharing(studio, checker)}</section>
        </div>
    }
    .into_any()
}
