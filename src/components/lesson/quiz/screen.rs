//! Selects the view for a `QuizScreen`.

use std::sync::Arc;

use leptos::prelude::*;
use tabiya_tutor::{lesson::Lesson, session::quiz::QuizScreen};

use super::{
    assessment::render_assessment,
    binding::{QuizBinding, QuizEmbedding},
    questions::render_questions,
    result::render_result,
    rules::render_rules,
};

pub fn render_quiz(quiz: Arc<Lesson>, embedding: QuizEmbedding) -> AnyView {
    let binding = QuizBinding::new(quiz.clone(), embedding);
    let screen = Memo::new(move |_| binding.session.read().get_screen());
    let render_screen = move || {
        let screen = screen.get();
        untrack(|| match screen {
            QuizScreen::Rules => render_rules(binding, &quiz),
            QuizScreen::Questions { .. } => render_questions(binding, &quiz),
            QuizScreen::Assessment { attempt_id } => render_assessment(binding, quiz.clone(), attempt_id),
            QuizScreen::Result { .. } => render_result(binding, &quiz),
        })
    };
    render_screen.into_any()
}
