//! The form that sets homework or shares a course, and the list of earlier homework.

use std::sync::Arc;

use futures::future::try_join_all;
use leptos::{prelude::*, task::spawn_local};
use tabiya_messages::{message, text};
use tabiya_storage::submissions::{self, HomeworkSummary};
use tabiya_tutor::{
    authoring::create_slug,
    content_package::ContentPackage,
    homework::{AssignmentError, SelectedLesson, assemble_package},
};

use crate::{
    components::{Icon, IconButton, LessonPicker, render_share_box},
    platform::{self, address},
    route::Route,
    services::{
        content_store::{self, ContentError},
        durability,
        settings::get_profile,
        storage::{self, get_store},
    },
};

#[derive(Clone, PartialEq)]
struct LessonReference {
    source: String,
    title: String,
}

enum PublishError {
    Assignment(AssignmentError),
    Content(ContentError),
}

impl PublishError {
    fn render_text(&self) -> String {
        match self {
            PublishError::Assignment(error) => error.to_string(),
            PublishError::Content(error) => error.to_string(),
        }
    }
}

async fn publish_package(
    title: &str,
    references: Vec<LessonReference>,
    is_homework: bool,
) -> Result<Arc<ContentPackage>, PublishError> {
    let load_lesson = async |LessonReference { source, title }| {
        content_store::load_source(&source).await.map(|text| SelectedLesson { title, text })
    };
    let lessons = try_join_all(references.into_iter().map(load_lesson)).await.map_err(PublishError::Content)?;
    let homework_id = is_homework.then(platform::generate_unique_id);
    let text = assemble_package(title, homework_id.as_deref(), lessons).map_err(PublishError::Assignment)?;
    durability::request_persistence();
    content_store::add_package(&text).await.map_err(PublishError::Content)
}

fn render_course_link(course: Arc<ContentPackage>) -> AnyView {
    let file = (create_slug(&course.title, "course") + ".md", course.text.clone());
    render_share_box("Link to this course", content_store::create_link(&course.text), file)
}

fn render_homework_list() -> impl IntoView {
    let summaries = RwSignal::new(Vec::new());
    storage::run_storage_task(message!("assignment-list-not-read"), move || async move {
        summaries.try_set(submissions::list_homework(get_store(), &get_profile()).await?);
        Ok(())
    });
    let render_item = |HomeworkSummary { key, text, submission_count }: &HomeworkSummary| {
        let href = Route::Class { homework: Some(key.clone()) }.href();
        let result_count = text!("assignment-result-count", count = submission_count);
        view! { <li><a href=href><strong>{content_store::read_title(text)}</strong><span>{result_count}</span></a></li> }
    };
    view! {
        <section hidden=move || summaries.read().is_empty()>
            <h2>"Set so far"</h2>
            <ol class="games">{move || summaries.read().iter().map(render_item).collect_view()}</ol>
        </section>
    }
}

pub fn render_assignment_page(draft_source: Option<String>) -> AnyView {
    platform::set_title("Homework");
    let title = RwSignal::new(String::new());
    let references = RwSignal::new(Vec::<LessonReference>::new());
    let error = RwSignal::new(None::<PublishError>);
    let shared_course = RwSignal::new(None);
    let on_pick = Callback::new(move |(source, title): (String, String)| {
        let reference = LessonReference { source, title };
        if !references.read_untracked().contains(&reference) {
            references.write().push(reference);
        }
    });
    spawn_local(async move {
        if let Some(source) = draft_source
            && let Ok(text) = content_store::load_source(&source).await
        {
            references.try_set(vec![LessonReference { source, title: content_store::read_title(&text) }]);
        }
    });
    let is_publishing = StoredValue::new(false);
    let start_publishing = move |is_homework: bool| {
        if std::mem::replace(&mut *is_publishing.write_value(), true) {
            return;
        }
        let title = title.get_untracked();
        let references = references.get_untracked();
        spawn_local(async move {
            let result = publish_package(&title, references, is_homework).await;
            // New homework opens its own page, and a second tap before the navigation must not set it again.
            is_publishing.try_set_value(is_homework && result.is_ok());
            match &result {
                Ok(package) if is_homework => address::navigate(&Route::Class { homework: Some(package.key.clone()) }),
                Ok(package) => _ = shared_course.try_set(Some(package.clone())),
                Err(_) => {}
            }
            error.try_set(result.err());
        });
    };
    let render_reference = move |LessonReference { source, title }| {
        let remove_reference = move || references.write().retain(|reference| reference.source != source);
        view! { <li><span>{title}</span><IconButton icon=Icon::Cross label="Leave it out" on_press=remove_reference /></li> }
    };
    view! {
        <div class="sheet library">
            <h1>"Homework"</h1>
            <p class="lede">"Send your class one link. Each pupil sends a link back, and you see who missed what."</p>
            <div class="box">
                <div class="row">
                    <input aria-label="Title" placeholder="A title, such as Week 3" bind:value=title />
                    <LessonPicker label="Add a lesson or quiz" with_drafts=true on_pick />
                </div>
                <ol class="picks">{move || references.get().into_iter().map(render_reference).collect_view()}</ol>
                <div class="row">
                    <button class="primary" on:click=move |_| start_publishing(true)>"Set the homework"</button>
                    <button on:click=move |_| start_publishing(false)>"Share as a course, with no results"</button>
                </div>
                <p role="alert" class="notice">{move || error.read().as_ref().map(PublishError::render_text)}</p>
                {move || shared_course.get().map(render_course_link)}
            </div>
            {render_homework_list()}
        </div>
    }
    .into_any()
}
