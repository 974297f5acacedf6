//! The learner's totals, puzzle rating and quiz results.

use std::sync::Arc;

use leptos::prelude::*;
use tabiya_messages::{message, text};
use tabiya_tutor::{
    course::Course, learner::Learner, lesson::Lesson, practice::PracticeRecord, progress::Log, quiz::QuizAttempt,
};

use crate::{
    components::practice::{LEVEL_TEST_ID, describe_rating, render_level_chart},
    platform,
    route::Route,
};

pub fn render_summary(learner: &Learner, log: &Log, courses: &[Course]) -> impl IntoView + use<> {
    let record = PracticeRecord::from_log(log);
    let mastered_share =
        text!("progress-concept-share", count = learner.count_mastered_concepts(), total = learner.concepts.len());
    let finished_count = courses.iter().flat_map(Course::lessons).filter(|id| learner.has_finished(id)).count();
    let render_figure = |value: String, label: String| view! { <li><strong>{value}</strong>" "{label}</li> };
    let rating = describe_rating(&record).unwrap_or_else(|| message!("progress-no-rating")).render();
    view! {
        <ul class="figures">
            {render_figure(mastered_share, text!("progress-concepts-label"))}
            {render_figure(finished_count.to_string(), text!("progress-lessons-label", count = finished_count))}
            {render_figure(record.solved_count.to_string(), text!("progress-puzzles-label", count = record.solved_count))}
        </ul>
        <section>
            <h2>"Puzzle rating"</h2>
            <p>{rating}" "<a href=Route::quiz(LEVEL_TEST_ID).href()>"Find your level"</a></p>
            {render_level_chart(&record.level_history)}
        </section>
    }
}

pub fn render_quiz_attempts(quizzes: &[Arc<Lesson>], log: &Log) -> impl IntoView + use<> {
    let mut items = Vec::new();
    for quiz in quizzes {
        for attempt in
            QuizAttempt::list_all(log, quiz).iter().filter(|attempt| attempt.is_over(platform::get_time_ms()))
        {
            let score = attempt.get_score();
            let date = platform::format_local_date(attempt.start_time);
            let description = text!(
                "progress-quiz-attempt",
                title = quiz.title,
                date,
                percent = score.percent,
                is_passed = score.is_passed
            );
            items.push(view! { <li>{description}</li> });
        }
    }
    (!items.is_empty()).then(|| view! { <section><h2>"Quizzes"</h2><ul class="sittings">{items}</ul></section> })
}
