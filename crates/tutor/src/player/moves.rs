//! Steps that are answered with moves.

use tabiya_chess::{
    Move,
    illegal::IllegalMove,
    notation::{self, MoveError},
    prelude::*,
};

use super::{
    action::StepEffect,
    playback::REPLY_DELAY_MS,
    state::{QueryPurpose, StepPhase, StepPlayer},
    view_state::{FeedbackTone, StepDiagram, StepFeedback},
};
use crate::judge::{EngineQuery, FeedbackMessage, MoveAssessment, PlaybackMove, StepProgress, Verdict, play_out};

const REFUTATION_DELAY_MS: u32 = REPLY_DELAY_MS * 3 / 2;

impl StepPlayer {
    pub(super) fn submit_typed_move(&mut self, text: &str) {
        self.restore_question();
        match notation::read_typed(&self.diagram.position, text) {
            Ok(m) => self.submit_move(m),
            Err(MoveError::Illegal(cause)) => self.reject_illegal_move(cause),
            Err(MoveError::NeedsPromotion { from, to }) => self.effects.push(StepEffect::RequestPromotion { from, to }),
            Err(error) => self.set_plain_feedback(FeedbackMessage::RejectedMove(error.into())),
        }
    }

    pub(super) fn reject_illegal_move(&mut self, cause: IllegalMove) {
        self.restore_question();
        self.diagram.shapes = cause.get_shapes();
        self.set_plain_feedback(FeedbackMessage::RejectedMove(cause.into()));
    }

    pub(super) fn submit_move(&mut self, m: Move) {
        self.restore_question();
        let Some(progress) = self.progress.as_ref().filter(|_| self.diagram.position.is_legal(m)) else { return };
        let position = self.question_diagram.position.clone();
        let (queries, purpose) = match progress {
            StepProgress::PlayOut { goal, moves } => {
                let moves = [moves, &[m][..]].concat();
                if let Some(assessment) = play_out::assess_ending(*goal, &self.step.position, &moves) {
                    return self.apply_assessment(m, assessment);
                }
                (vec![play_out::create_reply_query(*goal, &self.step.position, &moves)], QueryPurpose::FindReply(m))
            }
            StepProgress::Pattern(goal) => {
                (vec![EngineQuery::for_pattern(&position, goal)], QueryPurpose::MatchPattern(m))
            }
            StepProgress::Line(_) | StepProgress::Goal { .. } => {
                let assessment = progress.assess_move(&self.step, &position, m);
                let Some(solution) = progress.find_reference_move(&self.step, &position, &assessment) else {
                    return self.apply_assessment(m, assessment);
                };
                (self.create_comparison_queries(m, solution), QueryPurpose::ConfirmVerdict(m, assessment))
            }
        };
        self.show_move(PlaybackMove::new(&position, m));
        self.start_queries(queries, purpose);
    }

    pub(super) fn apply_assessment(&mut self, m: Move, assessment: MoveAssessment) {
        let MoveAssessment { verdict, mut feedback, shapes, playback, next_progress, remedy_id, restarts_step, .. } =
            assessment;
        let is_right = verdict == Verdict::Solves;
        let answer = self.question_diagram.position.uci(m);
        self.show_move(PlaybackMove::new(&self.question_diagram.position, m));
        self.diagram.shapes = shapes;
        self.playback_queue = playback.into();
        if is_right {
            self.diagram.stars = next_progress.as_ref().map(StepProgress::get_remaining_stars).unwrap_or_default();
            self.progress = next_progress;
            self.hints.reset_for_next_move();
            self.remedy_id = None;
        } else {
            self.phase = StepPhase::Failed;
        }
        if is_right && let Some(progress) = &self.progress {
            // A move gets no praise in a play-out, or while the opponent passes.
            let is_scripted = matches!(progress, StepProgress::Line(_) | StepProgress::Goal { .. });
            if feedback.is_empty() && is_scripted && self.has_pending_playback() {
                feedback.push(FeedbackMessage::KeepGoing);
            }
            self.feedback = StepFeedback { tone: FeedbackTone::Plain, messages: feedback };
        } else {
            if feedback.is_empty() && self.step.success.is_none() && self.diagram.position.is_checkmate() {
                feedback.push(FeedbackMessage::Checkmate);
            }
            self.finish_attempt(answer, verdict, feedback, remedy_id);
        }
        if restarts_step {
            self.progress = StepProgress::from_step(&self.step);
            self.question_diagram = StepDiagram::from_step(&self.step);
            self.hints.reset_for_next_move();
        }
        self.schedule_playback(if is_right { REPLY_DELAY_MS } else { REFUTATION_DELAY_MS });
    }
}
