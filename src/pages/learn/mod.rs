//! The home page: today's plan, and the map of each course.

mod course;
mod today;

use leptos::{prelude::*, task::spawn_local};
use tabiya_messages::{Message, message};
use tabiya_storage::{settings::LATEST_HOMEWORK, shared_lessons};

use crate::{
    components::{HistoryFailure, Notice},
    platform,
    route::Route,
    services::{
        history::History,
        settings::{get_profile, read_setting},
        site_content::{self, LoadFailure},
        storage::{self, get_store},
    },
};

#[component]
pub fn HomePage() -> impl IntoView {
    platform::set_title("Learn chess");
    let history = expect_context::<History>();
    let courses = RwSignal::new(None);
    spawn_local(async move { _ = courses.try_set(Some(site_content::fetch_courses().await)) });
    // Unlike other pages this one does not wait for a long log, but starts from its summary.
    let is_ready = Memo::new(move |_| history.learner.read().is_some());
    let has_history_failed = Memo::new(move |_| history.has_load_failed());
    let latest_homework = RwSignal::new(read_setting(LATEST_HOMEWORK));
    if let Some(latest) = latest_homework.get_untracked() {
        let key = StoredValue::new(latest.key);
        storage::run_storage_task(message!("home-homework-unreadable"), move || async move {
            let key = key.try_get_value().unwrap_or_default();
            if !shared_lessons::has_lesson(get_store(), &get_profile(), &key).await? {
                latest_homework.try_set(None);
            }
            Ok(())
        });
    }
    let homework_link = move || {
        let latest = latest_homework.get()?;
        Some(
            view! { <p class="homework">"Your homework: "<a href=Route::shared(&latest.key, None, None).href()>{latest.title}</a></p> },
        )
    };
    move || match courses.get().filter(|_| is_ready.get()) {
        _ if has_history_failed.get() => view! { <HistoryFailure history /> }.into_any(),
        None => view! { <p class="waiting">"Loading…"</p> }.into_any(),
        Some(Err(failure)) => {
            view! { <Notice title="The lessons could not be loaded"><p>{format_failure(&failure)}</p></Notice> }
                .into_any()
        }
        Some(Ok(courses)) => {
            let course_maps = untrack(|| courses.iter().cloned().map(course::render_course).collect_view());
            view! {
                <div class="sheet">
                    {site_content::get_concepts_result().and_then(Result::err).map(|failure| view! { <p class="warning" role="alert">{format_failure(&failure)}</p> })}
                    {homework_link}
                    {move || today::render_today(&history.learner.get().unwrap_or_default(), &courses)}
                    {move || render_profile_notice(history)}
                    <section>{course_maps}</section>
                </div>
            }
            .into_any()
        }
    }
}

fn format_failure(failure: &LoadFailure) -> String {
    failure.0.iter().map(Message::render).collect::<Vec<_>>().join(" ")
}

/// Names the current profile, if the device has several.
fn render_profile_notice(history: History) -> Option<impl IntoView> {
    let log = history.loaded.get().then(|| history.log.read())?;
    let profiles = log.list_profiles();
    let profile = profiles.iter().find(|profile| profile.id == log.get_profile() && profiles.len() > 1)?;
    Some(
        view! { <p class="whose">"Learning as "<b>{profile.name.clone()}</b>". "<a href=Route::Progress.href()>"Switch learner"</a></p> },
    )
}
