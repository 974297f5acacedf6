//! The editor's frame: its tabs, the checker's status, and undo.

use leptos::prelude::*;
use tabiya_messages::text;
use tabiya_tutor::authoring::EditorEvent;

use super::{
    board_tab::render_board_tab, checker::CheckerController, controller::StudioController,
    lesson_tab::render_lesson_tab, preview_tab::render_preview, text_tab::render_text_tab,
};
use crate::{
    components::{Icon, IconButton, render_when_loaded},
    platform::{self, files},
    services::content_store::{self, DRAFT_SOURCE},
};

#[derive(Clone, Copy, PartialEq)]
enum StudioTab {
    Board,
    Text,
    Preview,
    Lesson,
}

const TABS: [(StudioTab, &str); 4] = [
    (StudioTab::Board, "Board"),
    (StudioTab::Text, "Text"),
    (StudioTab::Preview, "Preview"),
    (StudioTab::Lesson, "Lesson"),
];

#[component]
pub fn StudioPage(key: String) -> impl IntoView {
    platform::set_title("Lesson studio");
    let source = format!("{DRAFT_SOURCE}{key}");
    let load_text = async move { Ok(content_store::load_source(&source).await?) };
    render_when_loaded("This draft cannot be opened", load_text, move |text| {
        render_editor(StudioController::new(key.clone(), text))
    })
}

fn describe_check(checker: CheckerController) -> String {
    match checker.diagnostics.read().len() {
        0 if checker.is_busy.get() => text!("studio-checking"),
        0 => text!("studio-no-problems"),
        count => text!("count-problems", count),
    }
}

fn render_editor(studio: StudioController) -> AnyView {
    let checker = CheckerController::watch_draft(studio);
    let is_parsed = Memo::new(move |_| studio.draft.read().is_ok());
    let selected_tab = RwSignal::new(if is_parsed.get_untracked() { StudioTab::Board } else { StudioTab::Text });
    let render_tab_button = move |(tab, label): (StudioTab, &'static str)| {
        view! { <button aria-pressed=move || (selected_tab.get() == tab).to_string() on:click=move |_| selected_tab.set(tab)>{label}</button> }
    };
    let render_body = move || {
        match selected_tab.get() {
        StudioTab::Text => untrack(|| render_text_tab(studio, checker)),
        _ if !is_parsed.get() => view! {
            <div class="sheet narrow">
                <p role="alert">{move || studio.draft.get().err().map(|clause| text!("sentence", clause))}</p>
                <button class="primary" on:click=move |_| selected_tab.set(StudioTab::Text)>"Mend it in the text"</button>
            </div>
        }
        .into_any(),
        StudioTab::Board => untrack(|| render_board_tab(studio, checker)),
        StudioTab::Preview => untrack(|| render_preview(studio)),
        StudioTab::Lesson => untrack(|| render_lesson_tab(studio, checker)),
    }
    };
    let download_text =
        move |_| files::download_file("lesson.md", gloo_file::Blob::new(studio.text.get_untracked().as_str()));
    view! {
        <div class="framed studio">
            <div class="strip tabs">
                <a class="crumb" href="#/studio" aria-label="All drafts">{Icon::Back.view()}<span data-wide="">{move || content_store::read_title(&studio.text.read())}</span></a>
                {TABS.map(render_tab_button)}
                <button class="check" class:wrong=move || !checker.diagnostics.read().is_empty() on:click=move |_| selected_tab.set(StudioTab::Text)>{move || describe_check(checker)}</button>
                <IconButton icon=Icon::Again label="Undo" on_press=move || studio.dispatch_event(EditorEvent::Undo) />
                <button class="redo" hidden=move || !studio.can_redo() on:click=move |_| studio.dispatch_event(EditorEvent::Redo)>"Redo"</button>
            </div>
            <p class="warning" hidden=move || !studio.is_unsaved()>"To be safe, keep a copy of this draft. "<button on:click=download_text>"Download it"</button></p>
            <div class="frame">{render_body}</div>
        </div>
    }
    .into_any()
}
