//! The screen before the first attempt.

use leptos::prelude::*;
use tabiya_messages::text;
use tabiya_tutor::lesson::Lesson;

use super::binding::QuizBinding;
use crate::components::{Icon, Prose};

fn list_rules(quiz: &Lesson) -> [String; 4] {
    let one_try = "One try each".to_owned();
    let Some(method) = &quiz.assessment else {
        return [
            text!("quiz-question-count", count = quiz.exercises().count()),
            one_try,
            text!("quiz-pass-mark", percent = quiz.quiz.map_or(0, |rules| rules.pass)),
            text!("quiz-time-limit", minutes = quiz.quiz.and_then(|rules| rules.minutes)),
        ];
    };
    let puzzle_count = if method.margin.is_some() {
        text!("assessment-max-puzzle-count", count = method.questions)
    } else {
        text!("count-puzzles", count = method.questions)
    };
    [puzzle_count, one_try, text!("assessment-time-limit", seconds = method.seconds), "Stop and go on later".to_owned()]
}

pub(super) fn render_rules(binding: QuizBinding, quiz: &Lesson) -> AnyView {
    let is_assessment = quiz.assessment.is_some();
    let can_skip_steps = is_assessment && quiz.exercises().next().is_some();
    view! {
        <section class="sheet narrow finale">
            <span class="seal">{Icon::Medal.view()}</span>
            <h1>{quiz.title.clone()}</h1>
            <Prose text=quiz.preamble.clone() />
            <ul class="facts">{list_rules(quiz).map(|rule| view! { <li>{rule}</li> })}</ul>
            <div class="actions">
                <button class="primary large" on:click=move |_| binding.start_attempt(false)>
                    {if is_assessment { "Start the test" } else { "Start the quiz" }}
                </button>
                <button class="large" hidden=!can_skip_steps on:click=move |_| binding.start_attempt(true)>"I know the rules: skip them"</button>
            </div>
        </section>
    }
    .into_any()
}
