//! Records events as a page does, with a clock that the test sets.
#![allow(dead_code, reason = "each test file uses a different subset")]

use tabiya_tutor::{
    judge::Verdict,
    lesson::Lesson,
    player::StepAttempt,
    progress::{EventKind, Log},
    quiz::QuizAttempt,
};

pub const MINUTE: u64 = 60_000;

pub struct Session {
    pub log: Log,
    pub now: u64,
}

pub fn create_quiz_text() -> String {
    let create_step = |index: usize| {
        format!(
            "## Question {{#q{index}}}\nMate.\n```exercise\nfen = \"6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1\"\ngoal = \"mate in 1\"\npoints = {}\n```\n",
            index + 1
        )
    };
    let steps: String = (0..3).map(create_step).collect();
    format!("+++\nformat = 1\nid = \"quiz\"\ntitle = \"Quiz\"\nquiz = {{ pass = 50, minutes = 5 }}\n+++\n{steps}")
}

impl Session {
    pub fn new() -> Session {
        Session { log: Log::default(), now: 1_800_000_000_000 }
    }

    pub fn record_event(&mut self, kind: EventKind) {
        // Nonces decrease, so that only the counter can order events.
        let nonce = u64::MAX - self.log.len() as u64;
        assert!(self.log.insert(self.log.create_event_factory(self.now, nonce).create_event(kind)));
    }

    /// Sets the clock, and opens a page.
    pub fn set_clock(&mut self, now: u64) {
        self.now = now;
        if self.log.is_clock_behind(now) {
            self.record_event(EventKind::ClockAdjusted);
        }
    }

    pub fn record_answer(&mut self, lesson: &Lesson, index: usize, is_right: bool, session_id: Option<String>) {
        let attempt = StepAttempt {
            verdict: if is_right { Verdict::Solves } else { Verdict::Wrong },
            ..StepAttempt::create_skipped()
        };
        self.record_event(EventKind::from_step_attempt(
            lesson,
            lesson.exercises().nth(index).unwrap(),
            attempt,
            session_id,
        ));
    }

    pub fn start_quiz(&mut self, quiz: &Lesson) {
        self.record_event(EventKind::QuizStarted {
            origin: quiz.origin.clone(),
            quiz: quiz.id.clone(),
            skips_steps: false,
        });
    }

    pub fn get_attempt(&self, quiz: &Lesson) -> Option<QuizAttempt> {
        QuizAttempt::list_all(&self.log, quiz).pop()
    }

    /// Answers the open question, if there is one.
    pub fn answer_question(&mut self, quiz: &Lesson, is_right: bool) {
        if let Some(attempt) = self.get_attempt(quiz)
            && let Some(index) = attempt.get_current_index(self.now)
        {
            self.record_answer(quiz, index, is_right, Some(attempt.id));
        }
    }
}
