//! A coach's drafts, and the ways to start one.

use futures::future::LocalBoxFuture;
use leptos::{prelude::*, task::spawn_local};
use tabiya_messages::{Localize, Message, message, text};
use tabiya_storage::drafts;
use tabiya_tutor::authoring::{self, Draft};

use super::draft_import::{DraftImportError, DraftImportResult, NewDrafts, fetch_study, read_draft_file};
use crate::{
    components::{
        Icon, IconButton, LessonPicker,
        files::{FileButton, listen_for_files},
    },
    platform::{self, address},
    route::Route,
    services::{
        confirmation::run_if_confirmed,
        content_store,
        storage::{self, get_store},
    },
};

const MAX_LISTED_PROBLEMS: usize = 50;

#[derive(Clone, Copy, Default)]
struct DraftListController {
    /// Each draft's key and text, oldest first.
    drafts: RwSignal<Vec<(String, String)>>,
    status: RwSignal<Option<Message>>,
    problems: RwSignal<Vec<Message>>,
    is_adding: StoredValue<bool>,
}

impl DraftListController {
    fn load_drafts(self) {
        storage::run_storage_task(message!("studio-drafts-unreadable"), move || async move {
            self.drafts.try_set(drafts::list_drafts(get_store()).await?);
            Ok(())
        });
    }

    fn delete_draft(self, key: String) {
        storage::run_storage_task(message!("studio-draft-not-deleted"), move || {
            let key = key.clone();
            async move { drafts::delete_draft(get_store(), &key).await.map(|()| self.load_drafts()) }
        });
    }

    /// Returns the status to show, or `None` if it navigated to the only new draft.
    async fn store_drafts(self, source: DraftImportResult) -> Result<Option<Message>, DraftImportError> {
        let NewDrafts { texts, problems } = source?;
        let routes = content_store::create_drafts(&texts).await?;
        let has_problems = !problems.is_empty();
        if let [route] = &routes[..]
            && !has_problems
        {
            address::navigate(route);
            return Ok(None);
        }
        self.problems.try_set(problems);
        Ok(Some(message!("studio-added-lessons", count = routes.len(), has_problems)))
    }

    /// Does nothing while other drafts are being added.
    fn add_drafts(self, source: LocalBoxFuture<'static, DraftImportResult>) {
        if self.is_adding.get_value() {
            return;
        }
        self.is_adding.set_value(true);
        self.status.set(Some(message!("studio-reading")));
        spawn_local(async move {
            let result = self.store_drafts(source.await).await;
            // After a navigation `is_adding` stays set, so that a second tap before the page changes adds nothing.
            let Some(status) = result.unwrap_or_else(|error| Some(error.to_message())) else { return };
            self.is_adding.try_set_value(false);
            self.status.try_set(Some(status));
            if let Ok(Some(element)) = document().query_selector(".library [role=status]") {
                platform::scroll_into_view(&element);
            }
            self.load_drafts();
        });
    }

    fn add_blank_draft(self, is_quiz: bool) {
        let id = format!("{}-{}", if is_quiz { "quiz" } else { "lesson" }, &platform::generate_unique_id()[20..]);
        let text = authoring::create_blank_lesson(&id, is_quiz);
        self.add_drafts(Box::pin(async { Ok(NewDrafts::from_texts(vec![text])) }));
    }

    fn copy_lesson(self, source: String) {
        self.add_drafts(Box::pin(async move {
            let text = content_store::load_source(&source).await?;
            Ok(NewDrafts::from_texts(vec![text]))
        }));
    }
}

fn render_draft(controller: DraftListController, key: String, text: &str) -> impl IntoView + use<> {
    let title = content_store::read_title(text);
    let summary = match Draft::parse(text) {
        Ok(draft) => text!("studio-step-count", count = draft.steps.len()),
        Err(_) => text!("studio-invalid-draft"),
    };
    let href = Route::Studio { draft: Some(key.clone()) }.href();
    let question = message!("studio-delete-draft", title);
    let confirm_deletion = move || {
        let key = key.clone();
        run_if_confirmed(&question, "Delete", move || controller.delete_draft(key));
    };
    view! { <li><a href=href><strong>{title}</strong><span>{summary}</span></a><IconButton icon=Icon::Cross label="Delete this draft" on_press=confirm_deletion /></li> }
}

#[component]
pub fn DraftListPage() -> impl IntoView {
    platform::set_title("Lesson studio");
    let controller = DraftListController::default();
    let DraftListController { drafts, status, problems, .. } = controller;
    controller.load_drafts();
    let on_file = Callback::new(move |file| controller.add_drafts(Box::pin(read_draft_file(file))));
    listen_for_files(on_file);
    let study_link = RwSignal::new(String::new());
    let import_study = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        controller.add_drafts(Box::pin(fetch_study(study_link.get_untracked())));
    };
    view! {
        <div class="sheet library">
            <h1>"Lesson studio"</h1>
            <p class="lede">"Write a lesson or a quiz on the board, or bring in a Lichess study, annotated games or an EPD suite."</p>
            <div class="box">
                <div class="row">
                    <button class="primary" on:click=move |_| controller.add_blank_draft(false)>"New lesson"</button>
                    <button on:click=move |_| controller.add_blank_draft(true)>"New quiz"</button>
                    <FileButton on_file is_quiet=true />
                    <LessonPicker label="Copy a built-in one" with_drafts=false on_pick=Callback::new(move |(source, _)| controller.copy_lesson(source)) />
                </div>
                <form class="row" on:submit=import_study>
                    <input aria-label="Study link" placeholder="A link to a Lichess study" autocapitalize="off" bind:value=study_link /><button>"Import"</button>
                </form>
                <p role="status">{move || status.read().as_ref().map(Message::render).unwrap_or_default()}</p>
                <ul class="problems" tabindex="0" hidden=move || problems.read().is_empty()>
                    {move || problems.read().iter().take(MAX_LISTED_PROBLEMS).map(|clause| view! { <li>{text!("sentence", clause)}</li> }).collect_view()}
                </ul>
            </div>
            <section hidden=move || drafts.read().is_empty()>
                <h2>"Your drafts"</h2>
                <ol class="games">{move || drafts.get().into_iter().rev().map(|(key, text)| render_draft(controller, key, &text)).collect_view()}</ol>
                <p class="tally">"Drafts are saved as you write, in this browser only. To keep a copy elsewhere, download the file from a draft's Lesson tab."</p>
            </section>
        </div>
    }
}
