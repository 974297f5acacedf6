//! The entry point of `StepPlayer`.

use super::{
    action::{StepAction, StepEffect},
    state::{StepPhase, StepPlayer},
};
use crate::{judge::FeedbackMessage, lesson::Task};

impl StepPlayer {
    /// Ignores an action that does not apply to the current phase or task.
    pub fn handle_action(&mut self, action: StepAction) -> Vec<StepEffect> {
        self.apply_action(action);
        std::mem::take(&mut self.effects)
    }

    pub(super) fn apply_action(&mut self, action: StepAction) {
        match action {
            StepAction::Tick => self.advance_playback(),
            StepAction::Forward => self.move_through_script(1),
            StepAction::Backward => self.move_through_script(-1),
            StepAction::QueryResponse { queries, evaluations } => self.handle_query_response(&queries, &evaluations),
            StepAction::Type(text) if let Some(pending) = &mut self.pending_queries => {
                pending.buffered_input = Some(text);
            }
            _ if !self.phase.accepts_answer() => {}
            StepAction::Retry => self.restore_question(),
            StepAction::Timeout => {
                self.restore_question();
                self.phase = StepPhase::Missed;
                self.set_plain_feedback(FeedbackMessage::Timeout);
            }
            StepAction::Move(m) => self.submit_move(m),
            StepAction::IllegalMove(cause) => self.reject_illegal_move(cause),
            StepAction::Click(square) => self.submit_square(square),
            StepAction::Choose(index) => self.submit_choice(index),
            StepAction::Type(text) => self.submit_text(text.trim()),
            StepAction::Hint => self.show_hint(),
        }
    }

    fn submit_text(&mut self, text: &str) {
        match &self.step.task {
            Task::Line(_) | Task::Goal(_) | Task::PlayOut(_) | Task::Pattern(_) => self.submit_typed_move(text),
            Task::Click { .. } => self.submit_typed_square(text),
            Task::Choice(_) => self.submit_typed_choice(text),
            Task::Show(_) => self.set_plain_feedback(FeedbackMessage::NoMoveExpected),
        }
    }
}
