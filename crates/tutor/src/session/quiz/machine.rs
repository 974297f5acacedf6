//! The transitions of `QuizSession`.

use std::sync::Arc;

use crate::{
    lesson::{Lesson, Step},
    player::StepAttempt,
    progress::{EventKind, Log},
    quiz::{QuizAnswer, QuizAttempt},
};

#[derive(Clone, Debug, PartialEq)]
pub enum QuizEvent {
    /// Starts a new attempt. `skips_steps` omits the questions that precede an assessment's puzzles.
    Start { skips_steps: bool },
    /// An answer from the `StepPlayer` of `step_id`. It is ignored unless that question awaits one.
    Attempted { step_id: String, attempt: StepAttempt },
    /// Marks the unanswered question as wrong, and advances.
    Skip,
    /// Leaves the feedback on the answered question.
    Advance,
    /// Time has passed.
    Tick,
}

/// Each `attempt_id` is the id of the latest attempt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum QuizScreen {
    Rules,
    Questions {
        attempt_id: String,
    },
    /// The questions of an assessment are passed, and its puzzles follow.
    Assessment {
        attempt_id: String,
    },
    Result {
        attempt_id: String,
    },
}

#[derive(Clone, Debug)]
pub struct QuizQuestion {
    pub index: usize,
    pub step: Arc<Step>,
    /// The feedback on an answered question stays until [`QuizEvent::Advance`], even after the deadline.
    pub is_answered: bool,
}

#[derive(Clone, Debug)]
pub struct QuizSession {
    quiz: Arc<Lesson>,
    attempt: Option<QuizAttempt>,
    question: Option<QuizQuestion>,
}

impl QuizSession {
    /// Resumes the current profile's latest attempt, if there is one.
    pub fn new(quiz: Arc<Lesson>, log: &Log, now: u64) -> QuizSession {
        let mut session = QuizSession { quiz, attempt: None, question: None };
        session.sync_with_log(log, now);
        session
    }

    /// Reloads the latest attempt. Call it whenever `log` changes, which another tab may cause.
    pub fn sync_with_log(&mut self, log: &Log, now: u64) {
        let attempt = QuizAttempt::list_all(log, &self.quiz).pop();
        if attempt.as_ref().map(|attempt| &attempt.id) != self.attempt.as_ref().map(|attempt| &attempt.id) {
            self.question = None;
        }
        self.attempt = attempt;
        self.update_question(now);
    }

    /// Returns the event that the caller must append to the log, before it calls `sync_with_log`.
    pub fn handle_event(&mut self, event: QuizEvent, now: u64) -> Option<EventKind> {
        self.update_question(now);
        let mut record = None;
        match (event, &self.question) {
            (QuizEvent::Start { skips_steps }, None) => {
                let Lesson { origin, id, .. } = &*self.quiz;
                record = Some(EventKind::QuizStarted { origin: origin.clone(), quiz: id.clone(), skips_steps });
            }
            (QuizEvent::Attempted { step_id, attempt }, Some(question))
                if !question.is_answered && question.step.id == step_id =>
            {
                record = self.record_answer(attempt);
            }
            (QuizEvent::Skip, Some(question)) if !question.is_answered => {
                record = self.record_answer(StepAttempt::create_skipped());
                self.question = None;
            }
            (QuizEvent::Advance, Some(question)) if question.is_answered => self.question = None,
            _ => {}
        }
        self.update_question(now);
        record
    }

    pub fn get_screen(&self) -> QuizScreen {
        let Some(attempt) = &self.attempt else { return QuizScreen::Rules };
        let attempt_id = attempt.id.clone();
        if self.question.is_some() {
            QuizScreen::Questions { attempt_id }
        } else if self.quiz.assessment.is_some() && attempt.get_score().is_passed {
            QuizScreen::Assessment { attempt_id }
        } else {
            QuizScreen::Result { attempt_id }
        }
    }

    pub fn get_attempt(&self) -> Option<&QuizAttempt> {
        self.attempt.as_ref()
    }

    /// Returns `None` unless the screen is [`QuizScreen::Questions`].
    pub fn get_question(&self) -> Option<&QuizQuestion> {
        self.question.as_ref()
    }

    /// Opens the next question if none is open, and closes an unanswered one if the attempt is over.
    fn update_question(&mut self, now: u64) {
        let Some(attempt) = &self.attempt else { return };
        if let Some(index) = attempt.get_current_index(now) {
            let step = attempt.questions[index].0.clone();
            self.question.get_or_insert(QuizQuestion { index, step, is_answered: false });
        } else {
            self.question.take_if(|question| !question.is_answered);
        }
    }

    fn record_answer(&mut self, answer: StepAttempt) -> Option<EventKind> {
        let attempt = self.attempt.as_mut()?;
        let question = self.question.as_mut()?;
        if answer.verdict.is_scored() {
            question.is_answered = true;
            // An earlier answer from another tab takes precedence, as it does in the log.
            attempt.questions[question.index].1.get_or_insert_with(|| QuizAnswer {
                verdict: answer.verdict,
                hint_count: answer.hint_count,
                answer: answer.answer.clone(),
                fen: answer.fen.clone(),
            });
        }
        let session_id = Some(attempt.id.clone());
        Some(EventKind::from_step_attempt(&self.quiz, &question.step, answer, session_id))
    }
}
