//! Components that run lessons and quizzes.

mod feedback_panel;
mod lesson_view;
mod quiz;
mod step_controller;
mod step_view;

pub use feedback_panel::FeedbackPanel;
pub use lesson_view::{ENDING_STEP_ID, render_lesson};
pub use quiz::{QuizEmbedding, render_quiz};
pub use step_controller::StepController;
pub use step_view::StepView;
