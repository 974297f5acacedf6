//! Choosing a lesson, or some puzzles.

use leptos::prelude::*;
use tabiya_messages::{message, text};
use tabiya_puzzles::themes::{KINDS, MOTIFS};
use tabiya_storage::drafts;

use super::options::Options;
use crate::services::{
    content_store::{self, DRAFT_SOURCE, MAX_PUZZLES},
    site_content,
    storage::{self, get_store},
};

/// Each lesson's source and name, under a heading.
type LessonGroups = Vec<(String, Vec<(String, String)>)>;

async fn list_built_in_groups() -> LessonGroups {
    let mut groups = LessonGroups::new();
    for course in site_content::fetch_courses().await.unwrap_or_default() {
        let lessons =
            course.lessons().map(|id| (format!("lessons/{id}"), text!("picker-lesson", name = id.replace('-', " "))));
        let quiz = course.quiz.iter().map(|id| (format!("quizzes/{id}"), text!("picker-quiz", title = course.title)));
        groups.push((course.title.clone(), lessons.chain(quiz).collect()));
    }
    groups
}

/// `on_pick` gets a source for [`content_store::load_source`], and its name.
#[component]
pub fn LessonPicker(label: &'static str, with_drafts: bool, on_pick: Callback<(String, String)>) -> impl IntoView {
    let lesson_groups = RwSignal::new(LessonGroups::new());
    storage::run_storage_task(message!("studio-drafts-unreadable"), move || async move {
        let mut groups = list_built_in_groups().await;
        lesson_groups.try_set(groups.clone());
        if with_drafts {
            let to_entry =
                |(id, text): (String, String)| (format!("{DRAFT_SOURCE}{id}"), content_store::read_title(&text));
            let drafts = drafts::list_drafts(get_store()).await?.into_iter().rev().map(to_entry).collect();
            groups.insert(0, (text!("picker-own-drafts"), drafts));
            lesson_groups.try_set(groups);
        }
        Ok(())
    });
    let handle_change = move |event| {
        let picked = lesson_groups
            .get_untracked()
            .into_iter()
            .flat_map(|(_, group)| group)
            .find(|(source, _)| *source == event_target_value(&event));
        event_target::<web_sys::HtmlSelectElement>(&event).set_value("");
        if let Some(picked) = picked {
            on_pick.run(picked);
        }
    };
    let render_group = |(heading, lessons): (String, Vec<(String, String)>)| {
        let options: Vec<_> =
            lessons.into_iter().map(|(source, name)| view! { <option value=source>{name}</option> }).collect();
        (!options.is_empty()).then(|| view! { <optgroup label=heading>{options}</optgroup> })
    };
    view! { <select aria-label=label on:change=handle_change><option value="">{label}"…"</option>{move || lesson_groups.get().into_iter().map(render_group).collect_view()}</select> }
}

/// `on_pick` gets a theme or "mix", a rating and a number.
#[component]
pub fn PuzzlePicker(label: &'static str, on_pick: Callback<(&'static str, u32, usize)>) -> impl IntoView {
    let themes: Vec<(&str, &str)> = [("mix", "Any theme")].into_iter().chain(MOTIFS).chain(KINDS).collect();
    let ratings: Vec<u32> = (600..=2200).step_by(200).collect();
    let counts = [6, 12, 18, 24, MAX_PUZZLES];
    let [theme, rating, count] = [0, 2, 0].map(RwSignal::new);
    view! {
        <div class="row">
            <Options chosen=theme options=themes.iter().map(|(_, name)| (*name).to_owned()).collect() attr:aria-label="Theme" />
            <Options chosen=rating options=ratings.iter().map(|rating| text!("picker-rating", rating)).collect() attr:aria-label="Level" />
            <Options chosen=count options=counts.map(|count| text!("count-puzzles", count)).to_vec() attr:aria-label="How many" />
            <button on:click=move |_| on_pick.run((themes[theme.get()].0, ratings[rating.get()], counts[count.get()]))>{label}</button>
        </div>
    }
}
