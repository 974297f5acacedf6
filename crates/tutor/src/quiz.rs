//! Attempts at a quiz. They are derived from the log, so that they survive a reload.

use std::sync::Arc;

use crate::{
    judge::Verdict,
    lesson::{Lesson, Step},
    progress::{Event, EventKind, Log, StepKey},
};

#[derive(Clone, Debug)]
pub struct QuizAttempt {
    /// The id of the `QuizStarted` event.
    pub id: String,
    /// In milliseconds since 1970, like `deadline`.
    pub start_time: u64,
    pub deadline: Option<u64>,
    pub pass_mark: u32,
    pub questions: Vec<(Arc<Step>, Option<QuizAnswer>)>,
}

/// The first scored answer to a question before the deadline.
#[derive(Clone, Debug, PartialEq)]
pub struct QuizAnswer {
    pub verdict: Verdict,
    pub hint_count: u32,
    /// A move in UCI, a square or a choice's text. It is empty if the question was skipped.
    pub answer: String,
    /// The position in which the answer was given.
    pub fen: String,
}

impl QuizAttempt {
    /// Lists the current profile's attempts at `quiz`, oldest first.
    pub fn list_all(log: &Log, quiz: &Lesson) -> Vec<QuizAttempt> {
        QuizAttempt::list_in_timeline(&log.get_timeline(""), quiz)
    }

    pub(crate) fn list_in_timeline(timeline: &[(u64, &Event)], quiz: &Lesson) -> Vec<QuizAttempt> {
        let events: Vec<_> = timeline.iter().copied().filter(|(_, event)| is_about_quiz(event, quiz)).collect();
        let mut attempts: Vec<QuizAttempt> = Vec::new();
        for &(start_time, start) in &events {
            if let EventKind::QuizStarted { skips_steps, .. } = start.kind {
                // A second tap or tab restarts an open attempt before its first answer.
                attempts.pop_if(|last| last.get_current_index(start_time).is_some() && !last.has_answer());
                attempts.push(QuizAttempt::new(&start.id, start_time, skips_steps, &events, quiz));
            }
        }
        attempts
    }

    fn new(id: &str, start_time: u64, skips_steps: bool, events: &[(u64, &Event)], quiz: &Lesson) -> QuizAttempt {
        let minutes = quiz.quiz.and_then(|rules| rules.minutes);
        let deadline = minutes.map(|minutes| start_time.saturating_add(u64::from(minutes) * 60_000));
        let find_answer = |step: &Step| {
            let step_key = StepKey::new(quiz, step);
            let mut timely_events = events.iter().filter(|(time, _)| deadline.is_none_or(|deadline| *time <= deadline));
            timely_events.find_map(|(_, event)| match &event.kind {
                EventKind::Tried { key, session_id: Some(session_id), verdict, hint_count, answer, fen, .. }
                    if *key == step_key && session_id == id && verdict.is_scored() =>
                {
                    Some(QuizAnswer {
                        verdict: *verdict,
                        hint_count: *hint_count,
                        answer: answer.clone(),
                        fen: fen.clone(),
                    })
                }
                _ => None,
            })
        };
        QuizAttempt {
            id: id.to_owned(),
            start_time,
            deadline,
            pass_mark: quiz.quiz.map_or(0, |rules| rules.pass),
            questions: quiz
                .exercises()
                .filter(|_| !skips_steps)
                .map(|step| (step.clone(), find_answer(step)))
                .collect(),
        }
    }

    fn has_answer(&self) -> bool {
        self.questions.iter().any(|(_, answer)| answer.is_some())
    }

    /// Returns the index of the question to ask at time `now`, or `None` if the attempt is over.
    pub fn get_current_index(&self, now: u64) -> Option<usize> {
        let index = self.questions.iter().position(|(_, answer)| answer.is_none());
        index.filter(|_| !self.is_expired(now))
    }

    pub fn is_expired(&self, now: u64) -> bool {
        self.deadline.is_some_and(|deadline| now >= deadline)
    }

    pub fn is_over(&self, now: u64) -> bool {
        self.get_current_index(now).is_none()
    }

    pub fn iter_unanswered(&self) -> impl Iterator<Item = &Arc<Step>> {
        self.questions.iter().filter(|(_, answer)| answer.is_none()).map(|(step, _)| step)
    }
}

fn is_about_quiz(event: &Event, lesson: &Lesson) -> bool {
    match &event.kind {
        EventKind::QuizStarted { origin, quiz, .. } => *origin == lesson.origin && *quiz == lesson.id,
        EventKind::Tried { key, .. } => key.lesson == lesson.id,
        _ => false,
    }
}
