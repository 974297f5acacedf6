//! Moves that the learner watches: replies, refutations and the lines of a `show` step.

use tabiya_chess::{NodeId, Tree};

use super::{
    action::StepEffect,
    state::{StepPhase, StepPlayer},
    view_state::StepFeedback,
};
use crate::{
    judge::{FeedbackMessage, PlaybackMove},
    lesson::{Script, Task},
};

/// The delay before a reply, which lets the previous move's animation finish.
pub(super) const REPLY_DELAY_MS: u32 = 550;
/// The delay after a comment, which lets the learner read it.
const READING_DELAY_MS: u32 = 1300;

impl StepPlayer {
    /// Takes back a failed move, or skips the pending playback, so that the learner is to move.
    pub(super) fn restore_question(&mut self) {
        if self.phase == StepPhase::Failed {
            self.playback_queue.clear();
            self.phase = StepPhase::AwaitingAnswer;
            self.diagram = self.question_diagram.clone();
            self.set_plain_feedback(FeedbackMessage::MoveAgain);
        }
        while self.has_pending_playback() {
            self.advance_playback();
        }
    }

    pub(super) fn show_move(&mut self, playback: PlaybackMove) {
        self.diagram.position = playback.after;
        self.diagram.shapes = playback.shapes;
        self.diagram.last_move = playback.played.map(|m| (playback.before, m));
        self.feedback.messages.extend(playback.feedback);
    }

    pub(super) fn advance_playback(&mut self) {
        let Some(playback) = self.playback_queue.pop_front() else { return };
        let delay_ms = if playback.feedback.is_empty() { REPLY_DELAY_MS } else { READING_DELAY_MS };
        self.show_move(playback);
        self.schedule_playback(delay_ms);
    }

    pub(super) fn schedule_playback(&mut self, delay_ms: u32) {
        match self.playback_queue.front() {
            Some(playback) => {
                // A return to another defence replaces the whole position, so it gets the longer delay.
                let delay_ms = if playback.played.is_some() { delay_ms } else { READING_DELAY_MS };
                self.effects.push(StepEffect::StartTimer { delay_ms });
            }
            None if self.phase == StepPhase::AwaitingAnswer => self.question_diagram = self.diagram.clone(),
            None => {}
        }
    }

    /// Moves by `offset` nodes through a `show` step, whose main line precedes its variations.
    pub(super) fn move_through_script(&mut self, offset: isize) {
        let Task::Show(Script { tree, .. }) = &self.step.task else { return };
        let nodes: Vec<NodeId> = tree.walk().collect();
        let index = nodes.iter().position(|id| *id == self.shown_node);
        let Some(&id) = index.and_then(|index| nodes.get(index.checked_add_signed(offset)?)) else { return };
        let main_node = tree[id].parent().and_then(|parent| tree[parent].next()).filter(|main_node| *main_node != id);
        self.feedback = StepFeedback::default();
        if let Some(main_node) = main_node {
            let message = FeedbackMessage::OtherVariation { variation: tree.san(id), main_line: tree.san(main_node) };
            self.feedback.messages.push(message);
        }
        self.shown_node = id;
        self.phase = if nodes.last() == Some(&id) { StepPhase::Solved } else { StepPhase::AwaitingAnswer };
        self.show_move(PlaybackMove::from_node(tree, id));
        if id == Tree::ROOT {
            self.diagram = self.question_diagram.clone();
        }
    }
}
