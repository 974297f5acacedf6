//! Answers by square or by choice, and the end of every attempt.

use tabiya_chess::Square;

use super::{
    action::StepEffect,
    attempt::StepAttempt,
    state::{StepMode, StepPhase, StepPlayer},
    view_state::{FeedbackTone, StepFeedback},
};
use crate::{
    judge::{FeedbackMessage, Verdict},
    lesson::Task,
};

/// Choices are labelled with letters, since their texts are often numbers.
pub fn get_choice_letter(index: usize) -> char {
    ('A'..='Z').nth(index).unwrap_or('•')
}

fn to_authored_message(text: Option<&String>) -> Option<FeedbackMessage> {
    FeedbackMessage::from_authored_text(text?)
}

impl StepPlayer {
    pub(super) fn submit_typed_square(&mut self, text: &str) {
        match text.to_lowercase().parse() {
            Ok(square) => self.submit_square(square),
            Err(_) => self.set_plain_feedback(FeedbackMessage::ExpectedSquare),
        }
    }

    pub(super) fn submit_square(&mut self, square: Square) {
        let Task::Click { squares, subject, any } = self.step.task else { return };
        if subject.contains(square) {
            return self.set_plain_feedback(FeedbackMessage::SubjectSquare { square });
        }
        self.diagram.shapes = self.step.shapes.clone();
        self.wrong_square = (!squares.contains(square)).then_some(square);
        if self.wrong_square.is_some() {
            let feedback =
                vec![FeedbackMessage::ClickedSquare { square }, self.get_wrong_message(FeedbackMessage::WrongSquare)];
            return self.finish_attempt(square.to_string(), Verdict::Wrong, feedback, None);
        }
        self.found_squares.add(square);
        let remaining_count = (squares & !self.found_squares).count();
        if any || remaining_count == 0 {
            self.finish_attempt(square.to_string(), Verdict::Solves, Vec::new(), None);
        } else {
            self.set_plain_feedback(FeedbackMessage::SquaresRemaining { square, remaining_count });
        }
    }

    /// Accepts a choice's text, or else its letter.
    pub(super) fn submit_typed_choice(&mut self, text: &str) {
        let Task::Choice(choices) = &self.step.task else { return };
        let has_letter = |index: &usize| text.eq_ignore_ascii_case(&get_choice_letter(*index).to_string());
        let index = choices.iter().position(|choice| choice.text.eq_ignore_ascii_case(text));
        match index.or_else(|| (0..choices.len()).find(has_letter)) {
            Some(index) => self.submit_choice(index),
            None => self.set_plain_feedback(FeedbackMessage::ExpectedChoice),
        }
    }

    pub(super) fn submit_choice(&mut self, index: usize) {
        let Task::Choice(choices) = &self.step.task else { return };
        let Some(choice) = choices.get(index).filter(|_| !self.used_choices.contains(&index)).cloned() else { return };
        self.used_choices.push(index);
        let verdict = if choice.right { Verdict::Solves } else { Verdict::Wrong };
        let message = to_authored_message(choice.why.as_ref())
            .or_else(|| (!choice.right).then(|| self.get_wrong_message(FeedbackMessage::WrongChoice)));
        self.finish_attempt(choice.text, verdict, message.into_iter().collect(), choice.remedy);
    }

    /// Returns the step's `wrong` text, or else `default`.
    fn get_wrong_message(&self, default: FeedbackMessage) -> FeedbackMessage {
        to_authored_message(self.step.wrong.as_ref()).unwrap_or(default)
    }

    /// Records an answer that fails or finishes the step, and shows its feedback.
    pub(super) fn finish_attempt(
        &mut self,
        answer: String,
        verdict: Verdict,
        mut messages: Vec<FeedbackMessage>,
        remedy_id: Option<String>,
    ) {
        self.effects.push(StepEffect::RecordAttempt(StepAttempt {
            answer,
            fen: self.question_diagram.position.fen(),
            verdict,
            hint_count: self.hints.count,
            feedback: messages.clone(),
        }));
        self.effects.push(StepEffect::AnnounceVerdict(verdict));
        self.remedy_id = None;
        let tone = match verdict {
            Verdict::Solves => {
                self.phase = StepPhase::Solved;
                // The `success` text follows the pending playback.
                let last_messages = self.playback_queue.back_mut().map_or(&mut messages, |last| &mut last.feedback);
                last_messages.extend(to_authored_message(self.step.success.as_ref()));
                FeedbackTone::Right
            }
            Verdict::Good => {
                if messages.is_empty() {
                    messages.push(FeedbackMessage::GoodMove);
                }
                FeedbackTone::Good
            }
            Verdict::Wrong => {
                if messages.is_empty() {
                    let default =
                        if self.step.rules { FeedbackMessage::WrongAnswer } else { FeedbackMessage::WrongMove };
                    messages.push(self.get_wrong_message(default));
                }
                match self.mode {
                    StepMode::Quiz => self.phase = StepPhase::Missed,
                    StepMode::Lesson => self.remedy_id = remedy_id.or_else(|| self.step.remedy.clone()),
                }
                FeedbackTone::Wrong
            }
        };
        self.feedback = StepFeedback { tone, messages };
    }
}
