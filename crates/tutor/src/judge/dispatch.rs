//! Selects the judge for a step's task.

use tabiya_chess::{Move, Position};

use super::{goal, line, move_assessment::MoveAssessment, step_progress::StepProgress, verdict::Verdict};
use crate::lesson::{Goal, Step, Task};

impl StepProgress {
    /// Assesses `m` without an engine. Play-outs and patterns need an `EngineQuery` instead.
    pub fn assess_move(&self, step: &Step, position: &Position, m: Move) -> MoveAssessment {
        match (self, &step.task) {
            (StepProgress::Line(cursor), Task::Line(script)) => {
                line::assess_move(step, &script.tree, cursor, position, m)
            }
            (StepProgress::Goal { goal, move_count }, _) => goal::assess_move(step, *goal, *move_count, position, m),
            _ => MoveAssessment::new(Verdict::Wrong),
        }
    }

    /// Returns the move that a hint shows, if it can be found without an engine.
    pub fn find_best_move(&self, step: &Step, position: &Position) -> Option<Move> {
        match (self, &step.task) {
            (StepProgress::Line(cursor), Task::Line(script)) => line::find_best_move(&script.tree, cursor),
            (StepProgress::Goal { goal, move_count }, _) => goal::find_best_move(step, *goal, *move_count, position),
            _ => None,
        }
    }

    /// Returns the solution to compare the learner's move with, if an engine must confirm `assessment`.
    pub(crate) fn find_reference_move(
        &self,
        step: &Step,
        position: &Position,
        assessment: &MoveAssessment,
    ) -> Option<Move> {
        let is_judged_on_merit = !step.rules
            && matches!(self, StepProgress::Line(_) | StepProgress::Goal { goal: Goal::Mate(_) | Goal::Safe, .. });
        let is_provisional = assessment.verdict == Verdict::Wrong && !assessment.is_final;
        if is_provisional && is_judged_on_merit && position.as_chess().is_some() {
            self.find_best_move(step, position)
        } else {
            None
        }
    }
}
