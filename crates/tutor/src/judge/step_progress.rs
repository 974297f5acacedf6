//! The state of a step that is answered with moves.

use tabiya_chess::{Bitboard, Move};

use super::line_cursor::LineCursor;
use crate::lesson::{Goal, PatternGoal, PlayOutGoal, SoloGoal, Step, Task};

#[derive(Clone, Debug)]
pub enum StepProgress {
    Line(LineCursor),
    /// `goal` is what remains after the learner's `move_count` moves.
    Goal {
        goal: Goal,
        move_count: u32,
    },
    /// `moves` holds both sides' moves.
    PlayOut {
        goal: PlayOutGoal,
        moves: Vec<Move>,
    },
    Pattern(PatternGoal),
}

impl StepProgress {
    /// Returns the initial state, or `None` if `step` is not answered with moves.
    pub fn from_step(step: &Step) -> Option<StepProgress> {
        match &step.task {
            Task::Line(_) => Some(StepProgress::Line(LineCursor::default())),
            Task::Goal(goal) => Some(StepProgress::Goal { goal: *goal, move_count: 0 }),
            Task::Pattern(pattern) => Some(StepProgress::Pattern(pattern.clone())),
            Task::PlayOut(goal) => Some(StepProgress::PlayOut { goal: *goal, moves: Vec::new() }),
            Task::Show(_) | Task::Click { .. } | Task::Choice(_) => None,
        }
    }

    pub fn get_remaining_stars(&self) -> Bitboard {
        match self {
            StepProgress::Goal { goal: Goal::Solo { aim: SoloGoal::Stars(stars), .. }, .. } => *stars,
            _ => Bitboard::EMPTY,
        }
    }
}
