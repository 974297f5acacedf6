//! The overview of a package: its lessons, and the pupil's progress in each.

use std::sync::Arc;

use leptos::{prelude::*, task::spawn_local};
use tabiya_messages::{message, text};
use tabiya_storage::settings::{HomeworkReference, LATEST_HOMEWORK, PUPIL_NAME};
use tabiya_tutor::{
    content_package::{ContentPackage, split_files},
    homework::{SharedLessonStatus, normalize_name},
    lesson::Lesson,
    progress::Profile,
};

use super::results::ResultsForm;
use crate::{
    components::{Icon, practice::render_card, prompt_for_name},
    platform::{self, address},
    route::Route,
    services::{
        confirmation::request_confirmation,
        content_store::{self, ContentError, SHARED_SOURCE},
        history::History,
        settings::{create_setting_signal, read_for_profile, write_setting},
    },
};

/// Asks for a name, and switches to the profile that has it, or else to a new profile.
fn switch_pupil(history: History) {
    let Some(name) = prompt_for_name("What is your name?", "") else { return };
    let has_name = |profile: &Profile| {
        [&profile.name, &read_for_profile(PUPIL_NAME, &profile.id)]
            .iter()
            .any(|other| normalize_name(other) == normalize_name(&name))
    };
    let existing_profile = history.log.read_untracked().list_profiles().into_iter().find(has_name);
    spawn_local(async move {
        if let Some(profile) = existing_profile
            && request_confirmation(message!("pupil-confirm-profile", name), "That is me").await
        {
            history.switch_profile(&profile.id);
        } else {
            history.add_profile(&name);
        }
        write_setting(PUPIL_NAME, &name);
    });
}

/// Returns `None` if there is neither a pupil name nor a second profile.
fn render_pupil_row(history: History, pupil_name: RwSignal<String>) -> Option<impl IntoView> {
    let get_display_name = move || {
        let log = history.log.read();
        let profiles = log.list_profiles();
        let profile = profiles.iter().find(|profile| profile.id == log.get_profile() && profiles.len() > 1);
        Some(pupil_name.read().trim().to_owned())
            .filter(|name| !name.is_empty())
            .or(profile.map(|profile| profile.name.clone()))
    };
    // The row's presence is not reactive, so that the form does not move while the name is retyped.
    untrack(get_display_name)?;
    Some(view! {
        <div class="row pupil">
            <span>"Working as "<b>{get_display_name}</b>"."</span>
            <button on:click=move |_| switch_pupil(history)>"I am someone else"</button>
        </div>
    })
}

fn get_status_icon(status: SharedLessonStatus) -> Icon {
    match status {
        SharedLessonStatus::QuizMarked { is_passed: false, .. } => Icon::Again,
        SharedLessonStatus::QuizPending { .. } => Icon::Medal,
        _ if status.is_done() => Icon::Tick,
        _ => Icon::Book,
    }
}

async fn open_as_drafts(package: Arc<ContentPackage>) -> Result<(), ContentError> {
    let texts: Vec<String> = split_files(&package.text).into_iter().map(|file| file.text).collect();
    match &content_store::create_drafts(&texts).await?[..] {
        [route] => address::navigate(route),
        _ => address::navigate(&Route::Studio { draft: None }),
    }
    Ok(())
}

pub fn render_overview(package: Arc<ContentPackage>) -> AnyView {
    platform::set_title(&text!("shared-page-title", title = package.title));
    let history = expect_context::<History>();
    let is_homework = package.is_homework;
    if is_homework {
        let reference = HomeworkReference { key: package.key.clone(), title: package.title.clone() };
        write_setting(LATEST_HOMEWORK, &Some(reference));
    }
    let pupil_name = create_setting_signal(PUPIL_NAME);
    let stored_package = StoredValue::new(package.clone());
    let statuses = Memo::new(move |_| {
        SharedLessonStatus::list_all(
            &history.log.read(),
            &stored_package.get_value(),
            &pupil_name.read(),
            platform::get_time_ms(),
        )
    });
    let create_route = move |lesson: &Lesson| Route::shared(&stored_package.read_value().key, Some(&lesson.id), None);
    let render_cards = move || {
        let render_lesson_card = |(lesson, status): (&Arc<Lesson>, SharedLessonStatus)| {
            render_card(&create_route(lesson), get_status_icon(status), lesson.title.clone(), status.to_string())
        };
        stored_package.get_value().lessons.iter().zip(statuses.get()).map(render_lesson_card).collect_view()
    };
    let render_start = move || {
        let index = statuses.read().iter().position(|status| !status.is_done())?;
        let href = create_route(&stored_package.get_value().lessons[index]).href();
        Some(view! { <a class="button primary large" href=href>"Start"</a> })
    };
    let error = RwSignal::new(None);
    let edit_copy = move |_| {
        let package = stored_package.get_value();
        spawn_local(async move { _ = error.try_set(open_as_drafts(package).await.err()) });
    };
    let pupil_notice = is_homework.then(|| render_pupil_row(history, pupil_name));
    let print_route = Route::Print { source: Some(format!("{SHARED_SOURCE}{}", package.key)) };
    view! {
        <div class="sheet narrow">
            <p class="foreign">{if is_homework { "Homework from someone else." } else { "Shared with you." }}" It is not one of Tabiya's own, and has its own progress."</p>
            <h1>{package.title.clone()}</h1>
            {pupil_notice}
            <ul class="cards single">{render_cards}</ul>
            <div class="actions">
                {render_start}
                <a class="button quiet" hidden=is_homework href=print_route.href()>"Print"</a>
                <button class="quiet" hidden=is_homework on:click=edit_copy>"Edit a copy"</button>
            </div>
            <p class="notice" role="alert">{move || error.read().as_ref().map(ContentError::to_string)}</p>
            {is_homework.then(|| view! { <ResultsForm homework=package.clone() name=pupil_name /> })}
        </div>
    }
    .into_any()
}
