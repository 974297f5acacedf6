//! The record of one answer.

use crate::judge::{FeedbackMessage, Verdict, render_messages};

/// A wrong or good answer, or the answer that finished the step.
#[derive(Clone, Debug, PartialEq)]
pub struct StepAttempt {
    /// A move in UCI, a square, or a choice's text, as the event log stores it. It is empty for a skipped question.
    pub answer: String,
    /// The position in which the answer was given.
    pub fen: String,
    pub verdict: Verdict,
    pub hint_count: u32,
    /// The feedback that is specific to this answer.
    pub feedback: Vec<FeedbackMessage>,
}

impl StepAttempt {
    pub fn create_skipped() -> StepAttempt {
        StepAttempt {
            answer: String::new(),
            fen: String::new(),
            verdict: Verdict::Wrong,
            hint_count: 0,
            feedback: Vec::new(),
        }
    }

    pub fn render_feedback(&self) -> String {
        render_messages(&self.feedback)
    }
}
