//! The page of a built-in lesson, and its ending.

use std::sync::Arc;

use leptos::prelude::*;
use tabiya_messages::text;
use tabiya_tutor::{
    course::Course,
    lesson::Lesson,
    session::lesson::{LessonContinuation, LessonEnding},
};

use crate::{
    components::{
        Icon,
        lesson::{ENDING_STEP_ID, render_lesson},
        practice::get_recommendation_route,
        render_when_ready,
    },
    platform,
    route::Route,
    services::{history::History, site_content},
};

#[component]
pub fn LessonPage(id: String, step: Signal<Option<String>>) -> impl IntoView {
    let load_content = async move {
        let (lesson, courses) =
            futures::future::join(site_content::fetch_lesson(&id), site_content::fetch_courses()).await;
        Ok((lesson?, courses.unwrap_or_default()))
    };
    let render_content = move |(lesson, courses): (Arc<Lesson>, Vec<Course>)| {
        platform::set_title(&lesson.title);
        let is_ended = Memo::new(move |_| step.get().as_deref() == Some(ENDING_STEP_ID));
        let render_screen = move || {
            if is_ended.get() {
                render_ending(&lesson, &courses)
            } else {
                untrack(|| render_lesson(lesson.clone(), step, None))
            }
        };
        render_screen.into_any()
    };
    // The board does not wait for the concepts, which load after it is shown.
    let history = expect_context::<History>();
    render_when_ready(move || history.loaded.get(), "This lesson cannot be opened", load_content, render_content)
}

fn render_ending(lesson: &Lesson, courses: &[Course]) -> AnyView {
    let history = expect_context::<History>();
    let learner = history.learner.get().unwrap_or_default();
    let LessonEnding { solved_count, exercise_count, unsolved_step_id, continuation } =
        LessonEnding::new(lesson, courses, &history.log.read(), &learner, platform::get_time_ms());
    let is_complete = unsolved_step_id.is_none();
    let unsolved_link = unsolved_step_id.map(|step_id| (Route::step(&lesson.id, &step_id), "Solve the rest"));
    let continuation_link = continuation.map(|continuation| match continuation {
        LessonContinuation::Return(recommendation) => {
            (get_recommendation_route(&learner, &recommendation), "Back to where you were")
        }
        LessonContinuation::Lesson(id) => (Route::lesson(&id), "Next lesson"),
        LessonContinuation::Quiz(id) => (Route::quiz(&id), "Take the quiz"),
    });
    let links =
        [unsolved_link, continuation_link, Some((Route::Learn, "All lessons"))].into_iter().flatten().enumerate();
    let summary =
        text!("lesson-summary", title = lesson.title, solved_count = solved_count, exercise_count = exercise_count);
    platform::schedule_focus(".actions a");
    view! {
        <section class="sheet narrow finale">
            <span class="seal" class:won=is_complete>{if is_complete { Icon::Tick } else { Icon::Again }.view()}</span>
            <h1>{if is_complete { "Lesson complete" } else { "Almost there" }}</h1>
            <p role="status">{summary}</p>
            <div class="actions">
                {links.map(|(index, (route, label))| view! { <a class="button" class:primary=index == 0 href=route.href()>{label}</a> }).collect_view()}
            </div>
        </section>
    }
    .into_any()
}
