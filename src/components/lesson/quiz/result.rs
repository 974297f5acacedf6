//! The score of a finished attempt.

use leptos::prelude::*;
use tabiya_messages::text;
use tabiya_tutor::{lesson::Lesson, quiz::QuizAttempt, scoring::QuizScore, session::quiz::MissReview};

use super::{
    binding::QuizBinding,
    miss_review::{render_miss, render_miss_list},
};
use crate::{components::Icon, platform, route::Route};

/// For a retake of a homework quiz, names the mark that the coach sees.
fn describe_marked_attempt(binding: QuizBinding, attempt: &QuizAttempt) -> Option<String> {
    let marked = binding.embedding.get_value().get_marked_attempt?.run(())?;
    (marked.id != attempt.id).then(|| text!("quiz-retake", percent = marked.get_score().percent))
}

pub(super) fn render_result(binding: QuizBinding, quiz: &Lesson) -> AnyView {
    let Some(attempt) = binding.session.with_untracked(|session| session.get_attempt().cloned()) else {
        return ().into_any();
    };
    let QuizScore { won_points, total_points, percent, is_passed } = attempt.get_score();
    let summary = text!(
        "quiz-score",
        title = quiz.title,
        won_points = won_points,
        total_points = total_points,
        percent = percent,
        pass_mark = attempt.pass_mark
    );
    // An assessment shows this screen only if its questions on the rules are failed.
    let (title, suggests_retake) = match (is_passed, &quiz.assessment) {
        (true, _) => ("You passed", false),
        (false, Some(_)) => ("Start with the rules", false),
        (false, None) => ("Not this time", true),
    };
    let (exit_route, exit_label) =
        binding.get_exit_route().map_or((Route::Learn, "All lessons"), |route| (route, "Back to the overview"));
    let misses = MissReview::list_all(&attempt).into_iter().map(|review| render_miss(review, "")).collect();
    platform::schedule_focus("h1");
    view! {
        <div class="sheet narrow">
            <section class="finale">
                <span class="seal" class:won=is_passed>{if is_passed { Icon::Medal } else { Icon::Again }.view()}</span>
                <h1 tabindex="-1">{title}</h1>
                <p role="status">{summary}{describe_marked_attempt(binding, &attempt).map(|note| view! { " "{note} })}</p>
                <div class="actions">
                    <a class="button" class:primary=!suggests_retake href=exit_route.href()>{exit_label}</a>
                    <button class:primary=suggests_retake on:click=move |_| binding.start_attempt(false)>"Take it again"</button>
                </div>
            </section>
            {render_miss_list(misses)}
        </div>
    }
    .into_any()
}
