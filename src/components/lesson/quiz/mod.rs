//! The screens of a quiz.

mod assessment;
mod assessment_report;
mod binding;
mod miss_review;
mod questions;
mod result;
mod rules;
mod screen;

pub use binding::QuizEmbedding;
pub use screen::render_quiz;
