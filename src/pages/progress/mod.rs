//! What the learner knows, and how their rating has moved.

mod backup;
mod backup_messages;
mod learners;
mod map;
mod restore;
mod summary;

use std::sync::Arc;

use leptos::prelude::*;
use tabiya_tutor::{course::Course, lesson::Lesson};

use crate::{
    components::{Deferred, render_when_loaded},
    platform,
    services::{history::History, site_content},
};

#[component]
pub fn ProgressPage() -> impl IntoView {
    platform::set_title("Your progress");
    let history = expect_context::<History>();
    // A backup must be possible even when the lessons do not load.
    let load = async {
        let courses = site_content::fetch_courses().await.unwrap_or_default();
        let quizzes = futures::future::join_all(
            courses.iter().filter_map(|course| course.quiz.as_deref()).map(site_content::fetch_quiz),
        )
        .await;
        Ok((courses, quizzes.into_iter().flatten().collect()))
    };
    render_when_loaded("", load, move |(courses, quizzes): (Vec<Course>, Vec<Arc<Lesson>>)| {
        let courses = StoredValue::new(courses);
        let get_learner = move || history.learner.get().unwrap_or_default();
        let summary = move || summary::render_summary(&get_learner(), &history.log.read(), &courses.read_value());
        let details = move || {
            let concept_map = map::render_concept_map(&get_learner(), &courses.read_value());
            (concept_map, summary::render_quiz_attempts(&quizzes, &history.log.read()))
        };
        view! {
            <div class="sheet progress">
                <h1>"Your progress"</h1>
                <learners::Learners />
                {summary}
                <backup::BackupSection />
                <Deferred>{details}</Deferred>
                <p class="credits">
                    "Tabiya is free software under the GPL, version 3 or later. Pieces by Colin M. L. Burnett. The engine is Stockfish. "
                    "The opening names are Lichess's, and the models learnt from its players' games and puzzles."
                </p>
            </div>
        }
        .into_any()
    })
}
