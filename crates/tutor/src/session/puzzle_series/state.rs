//! The state machine of a series.

use super::question::{QuestionContent, SeriesQuestion};
use crate::{
    player::{StepAttempt, StepMode},
    progress::{EventKind, PuzzleAttempt, PuzzleContext, StepKey},
    scoring::is_solved_without_hints,
};

#[derive(Clone, Debug, PartialEq)]
pub struct SeriesSettings {
    pub mode: StepMode,
    pub context: PuzzleContext,
    /// The time limit for each question.
    pub question_seconds: Option<u32>,
    /// The time at which the series ends. The open question is then not scored.
    pub deadline: Option<u64>,
    /// The delay after which a solved question is replaced without a request from the learner.
    pub auto_advance_ms: Option<u32>,
}

impl SeriesSettings {
    pub fn new(mode: StepMode, context: PuzzleContext) -> SeriesSettings {
        SeriesSettings { mode, context, question_seconds: None, deadline: None, auto_advance_ms: None }
    }
}

/// `index` counts the series' questions from 0. An event for any other than the current question is ignored.
#[derive(Clone, Debug)]
pub enum SeriesEvent {
    /// The reply to [`SeriesEffect::LoadQuestion`]. `question` is `None` if there is no further question.
    QuestionLoaded {
        index: usize,
        question: Option<SeriesQuestion>,
    },
    Attempted {
        index: usize,
        attempt: StepAttempt,
    },
    /// Moves on from a question. If it is still open, it is scored as wrong.
    NextRequested {
        index: usize,
    },
    /// Time has passed. `is_judging` is set while the engine judges a move, which then counts even after the limit.
    Tick {
        is_judging: bool,
    },
}

/// Effects must be applied in order, so that a selector sees the recorded answer.
#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "a value is consumed at once, and never stored")]
pub enum SeriesEffect {
    Record(EventKind),
    /// Select and load a question, and send [`SeriesEvent::QuestionLoaded`].
    LoadQuestion {
        index: usize,
    },
    /// Send [`SeriesEvent::NextRequested`] after `delay_ms`.
    ScheduleNext {
        index: usize,
        delay_ms: u32,
    },
    /// Tell the step's player that its time is up.
    ExpireQuestion,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum SeriesPhase {
    /// The previous question, if there is one, is still shown.
    Loading,
    Asking,
    Answered,
    Ended,
}

#[derive(Clone, Debug)]
pub struct PuzzleSeries {
    settings: SeriesSettings,
    /// Marks the answers to lessons' exercises as tests.
    session_id: String,
    phase: SeriesPhase,
    question: Option<SeriesQuestion>,
    question_index: usize,
    question_start_time: u64,
    results: Vec<bool>,
}

impl PuzzleSeries {
    pub fn start(settings: SeriesSettings, session_id: String) -> (PuzzleSeries, Vec<SeriesEffect>) {
        let series = PuzzleSeries {
            settings,
            session_id,
            phase: SeriesPhase::Loading,
            question: None,
            question_index: 0,
            question_start_time: 0,
            results: Vec::new(),
        };
        (series, vec![SeriesEffect::LoadQuestion { index: 0 }])
    }

    pub fn handle_event(&mut self, event: SeriesEvent, now: u64) -> Vec<SeriesEffect> {
        if self.settings.deadline.is_some_and(|deadline| now >= deadline) {
            self.phase = SeriesPhase::Ended;
        }
        let mut effects = Vec::new();
        match (event, self.phase) {
            (SeriesEvent::QuestionLoaded { index, question }, SeriesPhase::Loading) if index == self.results.len() => {
                if question.is_some() {
                    self.phase = SeriesPhase::Asking;
                    self.question = question;
                    self.question_index = index;
                    self.question_start_time = now;
                } else {
                    self.phase = SeriesPhase::Ended;
                }
            }
            (SeriesEvent::Attempted { index, attempt }, SeriesPhase::Asking)
                if index == self.question_index && attempt.verdict.is_scored() =>
            {
                effects.extend(self.score_question(attempt));
                if let (Some(true), Some(delay_ms)) = (self.get_result(), self.settings.auto_advance_ms) {
                    effects.push(SeriesEffect::ScheduleNext { index, delay_ms });
                }
            }
            (SeriesEvent::NextRequested { index }, SeriesPhase::Asking | SeriesPhase::Answered)
                if index == self.question_index =>
            {
                if self.phase == SeriesPhase::Asking {
                    effects.extend(self.score_question(StepAttempt::create_skipped()));
                }
                self.phase = SeriesPhase::Loading;
                effects.push(SeriesEffect::LoadQuestion { index: index + 1 });
            }
            (SeriesEvent::Tick { is_judging: false }, SeriesPhase::Asking) if self.is_tick_due(now) => {
                effects.extend(self.score_question(StepAttempt::create_skipped()));
                effects.push(SeriesEffect::ExpireQuestion);
            }
            _ => {}
        }
        effects
    }

    fn score_question(&mut self, attempt: StepAttempt) -> Option<SeriesEffect> {
        let SeriesQuestion { content, step, .. } = self.question.as_ref()?;
        self.phase = SeriesPhase::Answered;
        self.results.push(is_solved_without_hints(attempt.verdict, attempt.hint_count));
        Some(SeriesEffect::Record(match content {
            QuestionContent::Exercise(lesson) => {
                EventKind::from_step_attempt(lesson, step, attempt, Some(self.session_id.clone()))
            }
            QuestionContent::Puzzle(puzzle) => {
                EventKind::PuzzleAttempted(PuzzleAttempt::new(puzzle.clone(), attempt, self.settings.context.clone()))
            }
        }))
    }

    pub fn get_settings(&self) -> &SeriesSettings {
        &self.settings
    }

    /// Returns the question that is shown, or `None` until the first one has loaded.
    pub fn get_question(&self) -> Option<&SeriesQuestion> {
        self.question.as_ref()
    }

    pub fn get_question_index(&self) -> usize {
        self.question_index
    }

    /// Returns whether the question that is shown was solved, or `None` if it is not scored yet.
    pub fn get_result(&self) -> Option<bool> {
        self.results.get(self.question_index).copied()
    }

    /// Returns whether each scored question was solved at the first attempt, without a hint.
    pub fn get_results(&self) -> &[bool] {
        &self.results
    }

    /// Returns the key to log a hint under, or `None` if a hint no longer affects the score.
    pub fn get_hint_key(&self) -> Option<StepKey> {
        self.get_question().filter(|_| self.phase == SeriesPhase::Asking).map(SeriesQuestion::get_step_key)
    }

    /// Returns `None` unless a question with a time limit is open.
    pub fn get_question_deadline(&self) -> Option<u64> {
        let seconds = self.settings.question_seconds.filter(|_| self.phase == SeriesPhase::Asking)?;
        Some(self.question_start_time + 1000 * u64::from(seconds))
    }

    /// Whether a time limit has passed that [`SeriesEvent::Tick`] would apply.
    pub fn is_tick_due(&self, now: u64) -> bool {
        let deadlines = [self.settings.deadline, self.get_question_deadline()];
        !self.is_ended() && deadlines.into_iter().flatten().any(|deadline| now >= deadline)
    }

    pub fn is_ended(&self) -> bool {
        self.phase == SeriesPhase::Ended
    }
}
