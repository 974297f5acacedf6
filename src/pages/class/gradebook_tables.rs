//! The sections of a gradebook: the results grid, the weak topics and the commonest wrong answers.

use leptos::prelude::*;
use tabiya_chess::{create_excerpt, fen, shapes::Brush};
use tabiya_messages::text;
use tabiya_tutor::{
    authoring,
    homework::{Gradebook, GradebookRow, TopicScore, WeakTopic, WrongAnswer},
    scoring::QuizScore,
    session::quiz::AnswerDescription,
};

use crate::{
    board::Diagram,
    components::{Icon, IconButton},
    route::Route,
};

const MAX_WEAK_TOPIC_COUNT: usize = 3;
const MAX_WRONG_ANSWER_COUNT: usize = 8;

fn format_percent(score: TopicScore) -> Option<String> {
    score.compute_percent().map(|percent| format!("{percent:.0}"))
}

/// `pending_count` is shown below the text unless it is 0.
fn render_cell(css_class: &'static str, text: Option<String>, pending_count: usize) -> impl IntoView {
    let note = (pending_count > 0)
        .then(|| view! { <small>{text!("gradebook-not-done-count", count = pending_count)}</small> });
    view! { <td class=css_class>{text.unwrap_or_else(|| text!("gradebook-not-done"))}{note}</td> }
}

fn render_topic_cell(score: TopicScore, exercise_count: usize) -> impl IntoView {
    let TopicScore { right_count, answered_count } = score;
    if answered_count == 0 {
        return render_cell("", None, 0);
    }
    let text = text!("gradebook-score", right_count, answered_count);
    render_cell(if score.is_weak() { "wrong" } else { "right" }, Some(text), exercise_count - answered_count)
}

fn render_quiz_cell(score: Option<QuizScore>) -> impl IntoView {
    let Some(QuizScore { percent, is_passed, .. }) = score else { return render_cell("", None, 0) };
    render_cell(if is_passed { "right" } else { "wrong" }, Some(text!("gradebook-quiz-score", percent, is_passed)), 0)
}

fn render_row(gradebook: &Gradebook, row: &GradebookRow, on_remove: Callback<GradebookRow>) -> impl IntoView + use<> {
    let scores = row.topic_scores.iter().zip(&gradebook.topics);
    let topic_cells = scores.map(|(score, topic)| render_topic_cell(*score, topic.exercises.len())).collect_view();
    let quiz_cells = row.quiz_scores.iter().copied().map(render_quiz_cell).collect_view();
    let pupil_name = row.pupil_name.clone();
    let row = row.clone();
    view! {
        <tr>
            <th scope="row">{pupil_name}</th>{topic_cells}{quiz_cells}
            <td class="tool"><IconButton icon=Icon::Cross label="Remove this result" on_press=move || on_remove.run(row.clone()) /></td>
        </tr>
    }
}

pub fn render_grid(gradebook: &Gradebook, on_remove: Callback<GradebookRow>) -> AnyView {
    let topic_headings = gradebook.topics.iter().map(|topic| topic.name.clone());
    let quiz_headings = gradebook.quizzes.iter().map(|quiz| text!("gradebook-quiz-heading", title = quiz.title));
    let headings =
        topic_headings.chain(quiz_headings).map(|heading| view! { <th scope="col">{heading}</th> }).collect_view();
    let render_class_cell = |topic_index| {
        let percent = format_percent(gradebook.compute_class_score(topic_index));
        render_cell("", percent.map(|percent| text!("gradebook-percent", percent)), 0)
    };
    view! {
        <section>
            <h2>"Who missed what"</h2>
            <div class="wide" tabindex="0" role="region" aria-label="Results">
                <table class="grid">
                    <thead><tr><th scope="col">"Pupil"</th>{headings}</tr></thead>
                    <tbody>{gradebook.rows.iter().map(|row| render_row(gradebook, row, on_remove)).collect_view()}</tbody>
                    <tfoot><tr><th scope="row">"The class"</th>{(0..gradebook.topics.len()).map(render_class_cell).collect_view()}</tr></tfoot>
                </table>
            </div>
            <p class="about">"An answer counts as right if it was the first try, with no hint."</p>
        </section>
    }
    .into_any()
}

pub fn render_weak_topics(gradebook: &Gradebook) -> AnyView {
    let render_item = |WeakTopic { topic, class_score, weak_pupil_names }: WeakTopic<'_>| {
        let advice = text!("gradebook-weak-topic", percent = format_percent(class_score), names = weak_pupil_names);
        let link =
            topic.lesson_id.as_ref().map(|id| view! { " "<a href=Route::lesson(id).href()>"Open the lesson"</a> });
        view! { <li><b>{topic.name.clone()}</b>{advice}{link}</li> }
    };
    let items: Vec<_> = gradebook.list_weak_topics().into_iter().take(MAX_WEAK_TOPIC_COUNT).map(render_item).collect();
    view! {
        <section>
            <h2>"What to teach next"</h2>
            {items.is_empty().then_some(view! { <p>"Everyone got two in three or more on each topic, so you can move on."</p> })}
            <ol>{items}</ol>
        </section>
    }
    .into_any()
}

fn render_wrong_answer(WrongAnswer { step, answer, fen, pupil_names }: &WrongAnswer) -> impl IntoView + use<> {
    let position = fen::read_teaching(fen).unwrap_or_else(|_| step.position.clone());
    let AnswerDescription { notation, shape } = AnswerDescription::new(step, &position, answer, Brush::Red);
    let summary = text!("gradebook-wrong-answer", count = pupil_names.len(), answer = create_excerpt(&notation));
    view! {
        <li>
            <Diagram position view=step.view shapes=shape.into_iter().collect() />
            <div>
                <h3>{step.title.clone()}</h3>
                <p class="given">{Icon::Cross.view()}{summary}</p>
                <p>{text!("gradebook-pupil-names", names = pupil_names)}</p>
                <p class="right">{Icon::Tick.view()}{authoring::describe_answer_key(step).render()}</p>
            </div>
        </li>
    }
}

pub fn render_wrong_answers(gradebook: &Gradebook) -> AnyView {
    view! {
        <section hidden=gradebook.wrong_answers.is_empty()>
            <h2>"The commonest wrong answers"</h2>
            <ol class="misses">{gradebook.wrong_answers.iter().take(MAX_WRONG_ANSWER_COUNT).map(render_wrong_answer).collect_view()}</ol>
        </section>
    }
    .into_any()
}
