//! The page of a built-in quiz.

use std::sync::Arc;

use leptos::prelude::*;
use tabiya_tutor::lesson::Lesson;

use crate::{
    components::{
        lesson::{QuizEmbedding, render_quiz},
        render_when_loaded,
    },
    platform,
    services::site_content,
};

#[component]
pub fn QuizPage(id: String) -> impl IntoView {
    render_when_loaded(
        "This quiz cannot be opened",
        async move { site_content::fetch_quiz(&id).await },
        move |quiz: Arc<Lesson>| {
            platform::set_title(&quiz.title);
            render_quiz(quiz, QuizEmbedding::default())
        },
    )
}
