//! What a view shows of a step.

use tabiya_chess::{Bitboard, Move, Position, shapes::Shape};

use crate::{
    judge::{FeedbackMessage, StepProgress, render_messages},
    lesson::Step,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FeedbackTone {
    #[default]
    Plain,
    Hint,
    Right,
    Good,
    Wrong,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct StepFeedback {
    pub tone: FeedbackTone,
    pub messages: Vec<FeedbackMessage>,
}

impl StepFeedback {
    /// Returns Markdown.
    pub fn render_text(&self) -> String {
        render_messages(&self.messages)
    }
}

/// The contents of the board.
#[derive(Clone, Debug, Default)]
pub struct StepDiagram {
    pub position: Position,
    /// The last move, and the position before it.
    pub last_move: Option<(Position, Move)>,
    pub shapes: Vec<Shape>,
    pub stars: Bitboard,
}

impl StepDiagram {
    /// The initial diagram of `step`.
    pub fn from_step(step: &Step) -> StepDiagram {
        StepDiagram {
            position: step.position.clone(),
            last_move: step.intro.clone(),
            shapes: step.shapes.clone(),
            stars: StepProgress::from_step(step).as_ref().map_or(Bitboard::EMPTY, StepProgress::get_remaining_stars),
        }
    }
}
