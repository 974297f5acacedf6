//! The rules of the analysis board: navigation, annotation, overlays, and the questions that the coach answers.

mod annotation;
mod overlay;
mod question;
mod tree_cursor;

pub use annotation::{is_main_line, toggle_move_assessment};
pub use overlay::{AttackOverlay, CommonMove, PREDICTED_RATINGS, select_common_moves};
pub use question::{CoachAnswer, CoachAnswerText, CoachBackend, CoachQuestion, answer_question};
pub use tree_cursor::{TreeCursor, TreeStep};
