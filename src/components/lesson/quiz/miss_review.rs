//! The list of missed questions.

use leptos::prelude::*;
use tabiya_tutor::session::quiz::MissReview;

use crate::{
    board::Diagram,
    components::{Icon, Prose},
    route::Route,
};

/// Renders nothing if `items` is empty.
pub(super) fn render_miss_list(items: Vec<AnyView>) -> impl IntoView {
    (!items.is_empty()).then(|| view! { <h2>"Worth another look"</h2><ol class="misses">{items}</ol> })
}

/// `stored_feedback` is the Markdown that was shown for the wrong answer, if the log has it.
pub(super) fn render_miss(review: MissReview, stored_feedback: &str) -> AnyView {
    let right_answer = review.describe_right_answer().map(|message| message.render());
    let MissReview { step, diagram, given_answer, solution_feedback, .. } = review;
    view! {
        <li>
            <Diagram position=diagram.position view=step.view shapes=diagram.shapes stars=diagram.stars />
            <div>
                <h3>{step.title.clone()}</h3>
                <Prose text=step.text.clone() />
                <p class="given">{Icon::Cross.view()}{given_answer.to_string()}</p>
                <Prose text=stored_feedback.to_owned() />
                {right_answer.map(|text| view! { <p class="right">{Icon::Tick.view()}{text}</p> })}
                <Prose text=solution_feedback.render_text() />
                {step.lesson.as_ref().map(|lesson| view! { <a href=Route::lesson(&lesson.id).href()>"Go over the lesson"</a> })}
                {step.any_good.then(|| view! { <a href=Route::position(&step.position, step.view).href()>"Analyse it"</a> })}
            </div>
        </li>
    }
    .into_any()
}
