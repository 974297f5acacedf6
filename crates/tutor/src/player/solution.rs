//! The right answers of a step.

use tabiya_chess::Position;

use super::{
    action::StepAction,
    state::{StepPhase, StepPlayer},
};
use crate::lesson::Task;

/// No exercise needs more answers than this.
const MAX_ANSWER_COUNT: usize = 2_000;

impl StepPlayer {
    /// Returns the right action in the current state, which the last hint shows.
    pub fn find_solution(&self) -> Option<StepAction> {
        match &self.step.task {
            _ if self.phase == StepPhase::Solved => None,
            Task::Show(_) => Some(StepAction::Forward),
            Task::PlayOut(_) | Task::Pattern(_) => self.hints.queried_move.map(StepAction::Move),
            Task::Click { squares, .. } => (*squares & !self.found_squares).first().map(StepAction::Click),
            Task::Choice(choices) => choices.iter().position(|choice| choice.right).map(StepAction::Choose),
            Task::Line(_) | Task::Goal(_) => {
                let last_reply = self.playback_queue.back().filter(|_| self.phase == StepPhase::AwaitingAnswer);
                let position = last_reply.map_or(&self.question_diagram.position, |reply| &reply.after);
                self.progress.as_ref()?.find_best_move(&self.step, position).map(StepAction::Move)
            }
        }
    }

    /// Plays `find_solution` until the step ends. If it is solved, returns each position with its answer.
    pub fn play_solution(&mut self) -> Option<Vec<(Position, String)>> {
        let mut answers = Vec::new();
        while self.phase == StepPhase::AwaitingAnswer {
            let action = self.find_solution()?;
            let position = self.diagram.position.clone();
            let answer = match (&action, &self.step.task) {
                (StepAction::Move(m), _) => position.uci(*m),
                (StepAction::Click(square), _) => square.to_string(),
                (StepAction::Choose(index), Task::Choice(choices)) => choices[*index].text.clone(),
                _ => String::new(),
            };
            answers.push((position, answer));
            self.apply_action(action);
            self.restore_question();
            self.effects.clear();
            if answers.len() > MAX_ANSWER_COUNT && self.step.is_exercise() {
                return None;
            }
        }
        (self.phase == StepPhase::Solved).then_some(answers)
    }
}
