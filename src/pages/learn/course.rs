//! A course on the home page. Its lessons are fetched when it is opened.

use std::sync::Arc;

use leptos::{prelude::*, task::spawn_local};
use tabiya_messages::text;
use tabiya_tutor::{
    course::Course,
    daily_plan::{self, CardStatus},
    learner::Learner,
    lesson::Lesson,
    progress::Log,
};

use crate::{
    board::PieceImage,
    components::Icon,
    platform,
    route::Route,
    services::{
        history::History,
        site_content::{self, LoadedCourse},
    },
};

pub fn render_course(course: Course) -> impl IntoView {
    let history = expect_context::<History>();
    let get_learner = move || history.learner.get().unwrap_or_default();
    let is_current = daily_plan::is_current_course(&get_learner(), &course, platform::get_time_ms());
    let title = course.title.clone();
    let summary = course.summary.clone();
    let lesson_count = course.lessons().count();
    let course = StoredValue::new(course);
    let loaded_course = RwSignal::new(None);
    let is_requested = StoredValue::new(false);
    let load_lessons = move || {
        if !std::mem::replace(&mut *is_requested.write_value(), true) {
            let course = course.get_value();
            spawn_local(async move { _ = loaded_course.try_set(Some(site_content::fetch_course_files(course).await)) });
        }
    };
    if is_current {
        load_lessons();
    }
    let completed_count = Memo::new(move |_| daily_plan::count_completed_lessons(&get_learner(), &course.read_value()));
    let chapters = move || {
        let log = history.loaded.get().then(|| history.log.read());
        Some(render_chapters(loaded_course.read().as_ref()?, &get_learner(), log.as_deref().unwrap_or(&Log::default())))
    };
    view! {
        <details class="course" open=is_current on:toggle=move |_| load_lessons()>
            <summary>
                {Icon::Forward.view()}
                <div><h2>{title}</h2><p>{summary}</p></div>
                <span>
                    {move || text!("course-progress", completed_count = completed_count.get(), lesson_count)}
                    <progress aria-hidden="true" max=lesson_count value=completed_count></progress>
                </span>
            </summary>
            {chapters}
        </details>
    }
}

fn render_chapters(loaded: &LoadedCourse, learner: &Learner, log: &Log) -> impl IntoView + use<> {
    let now = platform::get_time_ms();
    let next_lesson_id = daily_plan::find_next_lesson(learner, now);
    let render_card = |lesson: &Arc<Lesson>| {
        render_lesson_card(lesson, CardStatus::new(lesson, learner, log, now), next_lesson_id == Some(&lesson.id))
    };
    let render_chapter = |title: &str, lessons: Vec<&Arc<Lesson>>| {
        view! { <h3>{title.to_owned()}</h3><ol class="cards">{lessons.into_iter().map(render_card).collect_view()}</ol> }
    };
    let find_lesson = |id: &String| loaded.lessons.iter().find(|lesson| lesson.id == *id);
    view! {
        {loaded.errors.iter().map(|error| view! { <p class="warning" role="alert">{error.render()}</p> }).collect_view()}
        {loaded.course.chapters.iter().map(|chapter| render_chapter(&chapter.title, chapter.lessons.iter().filter_map(find_lesson).collect())).collect_view()}
        {loaded.quiz.as_ref().map(|quiz| render_chapter("Test yourself", vec![quiz]))}
    }
}

fn render_lesson_card(lesson: &Lesson, status: CardStatus, is_next: bool) -> impl IntoView + use<> {
    let is_completed = status.is_completed();
    let route = if lesson.quiz.is_some() { Route::quiz(&lesson.id) } else { Route::lesson(&lesson.id) };
    let emblem = match lesson.icon.filter(|_| lesson.quiz.is_none()) {
        Some(piece) => view! { <PieceImage piece /> }.into_any(),
        None => Icon::Medal.view().into_any(),
    };
    view! {
        <li>
            <a class="card" class:done=is_completed class:next=is_next href=route.href()>
                <span class="emblem">{emblem}</span>
                <span class="card-text">
                    <strong>{lesson.title.clone()}</strong>
                    <span>{lesson.summary.clone()}</span>
                    <small>{is_completed.then(|| Icon::Tick.view())}{is_next.then(|| view! { <b>"Up next"</b>" · " })}{status.to_string()}</small>
                </span>
            </a>
        </li>
    }
}
