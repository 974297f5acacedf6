//! The state machine of a quiz: its questions, its deadline, and the review of its misses.
//!
//! The puzzles that follow the questions of an assessment are in [`crate::assessment`].

mod machine;
mod review;

pub use machine::{QuizEvent, QuizQuestion, QuizScreen, QuizSession};
pub use review::{AnswerDescription, GivenAnswer, MissReview};
