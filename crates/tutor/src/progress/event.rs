//! Events, and the counter that orders them.

use tabiya_coach::review::ReviewSummary;

use super::puzzle_attempt::PuzzleAttempt;
use crate::{
    judge::Verdict,
    lesson::{Lesson, Step},
    player::StepAttempt,
};

/// The limits on a counter that is taken from a clock and from an id. Each leaves room for increments within the
/// 11 hexadecimal digits of an id.
const MAX_CLOCK_COUNTER: u64 = 0xe00_0000_0000;
const MAX_COUNTER: u64 = 0xf00_0000_0000;
const PUZZLE_ORIGIN: &str = "puzzle";

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// The counter as 11 hexadecimal digits, a hyphen and a random suffix. Events are ordered by `id`.
    pub id: String,
    /// The device's clock, in milliseconds since 1970. It may be wrong, and never determines order.
    pub clock_time: u64,
    pub profile: String,
    pub kind: EventKind,
}

/// Identifies a step as it was when the event was recorded.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct StepKey {
    pub origin: String,
    pub lesson: String,
    pub step: String,
    pub fingerprint: String,
}

impl StepKey {
    pub fn new(lesson: &Lesson, step: &Step) -> StepKey {
        StepKey {
            origin: lesson.origin.clone(),
            lesson: lesson.id.clone(),
            step: step.id.clone(),
            fingerprint: step.compute_fingerprint(),
        }
    }

    pub fn from_puzzle_id(puzzle_id: &str) -> StepKey {
        StepKey {
            origin: PUZZLE_ORIGIN.to_owned(),
            lesson: String::new(),
            step: puzzle_id.to_owned(),
            fingerprint: String::new(),
        }
    }

    pub(super) fn is_puzzle(&self, puzzle_id: &str) -> bool {
        self.origin == PUZZLE_ORIGIN && self.step == puzzle_id
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum EventKind {
    /// A step without an exercise was read.
    Read {
        key: StepKey,
    },
    Tried {
        key: StepKey,
        fen: String,
        answer: String,
        verdict: Verdict,
        hint_count: u32,
        /// The id of the `QuizStarted` event, or of the drill, that the answer belongs to.
        session_id: Option<String>,
        /// The lesson that a quiz question tests.
        tested_lesson: Option<String>,
    },
    /// One hint was shown.
    Hinted {
        key: StepKey,
    },
    /// Every exercise of a lesson is solved.
    Finished {
        origin: String,
        lesson: String,
    },
    /// Sets the name of the event's profile.
    Named {
        name: String,
    },
    QuizStarted {
        origin: String,
        quiz: String,
        /// The learner skipped an assessment's questions on the rules.
        skips_steps: bool,
    },
    PuzzleAttempted(PuzzleAttempt),
    /// One of the learner's games was reviewed.
    Reviewed(ReviewSummary),
    /// Attributes the homework answers since the previous `Signed` event to `name`.
    Signed {
        origin: String,
        name: String,
        /// Also reattributes the answers that were signed with this name.
        corrected_name: Option<String>,
    },
    /// The device's clock was found to be earlier than the profile's last event.
    ClockAdjusted,
    /// Deactivates the events with these ids.
    Deleted {
        event_ids: Vec<String>,
    },
    /// Reactivates the events with these ids.
    Restored {
        event_ids: Vec<String>,
    },
}

impl EventKind {
    pub fn from_step_attempt(
        lesson: &Lesson,
        step: &Step,
        attempt: StepAttempt,
        session_id: Option<String>,
    ) -> EventKind {
        EventKind::Tried {
            key: StepKey::new(lesson, step),
            fen: attempt.fen,
            answer: attempt.answer,
            verdict: attempt.verdict,
            hint_count: attempt.hint_count,
            session_id,
            tested_lesson: step.lesson.as_ref().map(|lesson| lesson.id.clone()),
        }
    }
}

impl Event {
    /// Returns 0 if `id` does not start with a counter.
    pub fn get_counter(&self) -> u64 {
        let digits = self.id.split_once('-').map_or("", |(digits, _)| digits);
        u64::from_str_radix(digits, 16).ok().filter(|counter| *counter < MAX_COUNTER).unwrap_or(0)
    }
}

/// Creates events with increasing counters.
///
/// A counter is greater than every counter in the log, and at least the clock's time. The first rule makes the order
/// independent of the clock. The second interleaves two devices' events chronologically when their logs are merged.
#[derive(Clone, Debug)]
pub struct EventFactory {
    profile: String,
    next_counter: u64,
    clock_time: u64,
    nonce: u64,
}

impl EventFactory {
    pub(super) fn new(profile: &str, last_counter: u64, clock_time: u64, nonce: u64) -> EventFactory {
        let next_counter = clock_time.min(MAX_CLOCK_COUNTER).max(last_counter + 1);
        EventFactory { profile: profile.to_owned(), next_counter, clock_time, nonce }
    }

    /// Orders all further events after `event`, which need not be in the log.
    pub fn advance_past(&mut self, event: &Event) {
        self.next_counter = self.next_counter.max(event.get_counter() + 1);
    }

    pub fn create_event(&mut self, kind: EventKind) -> Event {
        let id = format!("{:011x}-{:016x}", self.next_counter, self.nonce);
        self.next_counter += 1;
        Event { id, clock_time: self.clock_time, profile: self.profile.clone(), kind }
    }
}
