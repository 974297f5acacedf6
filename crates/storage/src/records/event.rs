//! An event of the log, as one line of JSON.
//!
//! Format 2 adds the kinds `hinted`, `signed` and `clock-adjusted`, and names a review's phases and clock bands.
//! Format 1 has those as arrays in the order of the fields below, which serde also accepts, so one type reads both.

use serde::{Deserialize, Serialize};
use tabiya_coach::review::{ClockBand, ErrorCount, GamePhase, MotifOccurrence, MotifOutcome, ReviewSummary};
use tabiya_tutor::{
    judge::Verdict,
    progress::{Event, EventKind, PuzzleAttempt, PuzzleContext, StepKey},
};

use super::{define_enum_record, encode_json, is_default, puzzle::PuzzleRecord};

const FORMAT: u32 = 2;

define_enum_record!(VerdictRecord for Verdict { Solves = "solves", Good = "good", Wrong = "wrong" });
define_enum_record!(OutcomeRecord for MotifOutcome { Found = "found", Missed = "missed", Allowed = "allowed" });

#[derive(Serialize, Deserialize)]
struct EventRecord {
    format: u32,
    id: String,
    at: u64,
    profile: String,
    what: KindRecord,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum KindRecord {
    Read {
        key: StepKeyRecord,
    },
    Tried {
        key: StepKeyRecord,
        fen: String,
        tried: String,
        verdict: VerdictRecord,
        hints: u32,
        #[serde(rename = "sitting")]
        session_id: Option<String>,
        #[serde(rename = "about", skip_serializing_if = "Option::is_none")]
        tested_lesson: Option<String>,
    },
    Hinted {
        key: StepKeyRecord,
    },
    Finished {
        origin: String,
        lesson: String,
    },
    Named {
        name: String,
    },
    QuizStarted {
        origin: String,
        quiz: String,
        #[serde(default, skip_serializing_if = "is_default")]
        skips_steps: bool,
    },
    #[serde(rename = "puzzled")]
    PuzzleAttempted(PuzzleAttemptRecord),
    Reviewed(ReviewSummaryRecord),
    Signed {
        origin: String,
        name: String,
        corrected_name: Option<String>,
    },
    ClockAdjusted,
    Deleted {
        events: Vec<String>,
    },
    Restored {
        events: Vec<String>,
    },
}

#[derive(Serialize, Deserialize)]
struct StepKeyRecord {
    origin: String,
    lesson: String,
    step: String,
    fingerprint: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum PuzzleContextRecord {
    Practice,
    Repeat,
    Mistake,
    Run(String),
    Test(String),
}

#[derive(Serialize, Deserialize)]
struct PuzzleAttemptRecord {
    puzzle: PuzzleRecord,
    solved: bool,
    tried: String,
    fen: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    reason: String,
    occasion: PuzzleContextRecord,
}

#[derive(Serialize, Deserialize)]
struct ReviewSummaryRecord {
    game: String,
    title: String,
    opening: String,
    accuracy: u32,
    phases: PhasesRecord,
    clocks: ClockBandsRecord,
    moments: Vec<MomentRecord>,
    drills: Vec<PuzzleRecord>,
}

#[derive(Serialize, Deserialize)]
struct PhasesRecord {
    opening: ErrorCountRecord,
    middlegame: ErrorCountRecord,
    endgame: ErrorCountRecord,
}

#[derive(Serialize, Deserialize)]
struct ClockBandsRecord {
    over_2_minutes: ErrorCountRecord,
    under_2_minutes: ErrorCountRecord,
    under_30_seconds: ErrorCountRecord,
}

#[derive(Serialize, Deserialize)]
struct ErrorCountRecord {
    errors: u32,
    moves: u32,
}

#[derive(Serialize, Deserialize)]
struct MomentRecord {
    motif: String,
    outcome: OutcomeRecord,
}

pub fn encode_event(event: &Event) -> String {
    let Event { id, clock_time, profile, kind } = event.clone();
    encode_json(&EventRecord { format: FORMAT, id, at: clock_time, profile, what: kind.into() })
}

/// Returns `None` if the record is corrupt or from a newer release. The caller must keep such a record unchanged.
pub fn decode_event(text: &str) -> Option<Event> {
    let EventRecord { format, id, at, profile, what } = serde_json::from_str(text).ok()?;
    (1..=FORMAT).contains(&format).then(|| Event { id, clock_time: at, profile, kind: what.into() })
}

impl From<EventKind> for KindRecord {
    fn from(kind: EventKind) -> KindRecord {
        match kind {
            EventKind::Read { key } => KindRecord::Read { key: key.into() },
            EventKind::Tried { key, fen, answer, verdict, hint_count, session_id, tested_lesson } => {
                KindRecord::Tried {
                    key: key.into(),
                    fen,
                    tried: answer,
                    verdict: verdict.into(),
                    hints: hint_count,
                    session_id,
                    tested_lesson,
                }
            }
            EventKind::Hinted { key } => KindRecord::Hinted { key: key.into() },
            EventKind::Finished { origin, lesson } => KindRecord::Finished { origin, lesson },
            EventKind::Named { name } => KindRecord::Named { name },
            EventKind::QuizStarted { origin, quiz, skips_steps } => {
                KindRecord::QuizStarted { origin, quiz, skips_steps }
            }
            EventKind::PuzzleAttempted(attempt) => KindRecord::PuzzleAttempted(attempt.into()),
            EventKind::Reviewed(summary) => KindRecord::Reviewed(summary.into()),
            EventKind::Signed { origin, name, corrected_name } => KindRecord::Signed { origin, name, corrected_name },
            EventKind::ClockAdjusted => KindRecord::ClockAdjusted,
            EventKind::Deleted { event_ids } => KindRecord::Deleted { events: event_ids },
            EventKind::Restored { event_ids } => KindRecord::Restored { events: event_ids },
        }
    }
}

impl From<KindRecord> for EventKind {
    fn from(record: KindRecord) -> EventKind {
        match record {
            KindRecord::Read { key } => EventKind::Read { key: key.into() },
            KindRecord::Tried { key, fen, tried, verdict, hints, session_id, tested_lesson } => EventKind::Tried {
                key: key.into(),
                fen,
                answer: tried,
                verdict: verdict.into(),
                hint_count: hints,
                session_id,
                tested_lesson,
            },
            KindRecord::Hinted { key } => EventKind::Hinted { key: key.into() },
            KindRecord::Finished { origin, lesson } => EventKind::Finished { origin, lesson },
            KindRecord::Named { name } => EventKind::Named { name },
            KindRecord::QuizStarted { origin, quiz, skips_steps } => {
                EventKind::QuizStarted { origin, quiz, skips_steps }
            }
            KindRecord::PuzzleAttempted(attempt) => EventKind::PuzzleAttempted(attempt.into()),
            KindRecord::Reviewed(summary) => EventKind::Reviewed(summary.into()),
            KindRecord::Signed { origin, name, corrected_name } => EventKind::Signed { origin, name, corrected_name },
            KindRecord::ClockAdjusted => EventKind::ClockAdjusted,
            KindRecord::Deleted { events } => EventKind::Deleted { event_ids: events },
            KindRecord::Restored { events } => EventKind::Restored { event_ids: events },
        }
    }
}

impl From<StepKey> for StepKeyRecord {
    fn from(StepKey { origin, lesson, step, fingerprint }: StepKey) -> StepKeyRecord {
        StepKeyRecord { origin, lesson, step, fingerprint }
    }
}

impl From<StepKeyRecord> for StepKey {
    fn from(StepKeyRecord { origin, lesson, step, fingerprint }: StepKeyRecord) -> StepKey {
        StepKey { origin, lesson, step, fingerprint }
    }
}

impl From<PuzzleAttempt> for PuzzleAttemptRecord {
    fn from(PuzzleAttempt { puzzle, solved, tried, fen, reason, occasion }: PuzzleAttempt) -> PuzzleAttemptRecord {
        let occasion = match occasion {
            PuzzleContext::Practice => PuzzleContextRecord::Practice,
            PuzzleContext::Repeat => PuzzleContextRecord::Repeat,
            PuzzleContext::Mistake => PuzzleContextRecord::Mistake,
            PuzzleContext::Run(id) => PuzzleContextRecord::Run(id),
            PuzzleContext::Test(id) => PuzzleContextRecord::Test(id),
        };
        PuzzleAttemptRecord { puzzle: puzzle.into(), solved, tried, fen, reason, occasion }
    }
}

impl From<PuzzleAttemptRecord> for PuzzleAttempt {
    fn from(
        PuzzleAttemptRecord { puzzle, solved, tried, fen, reason, occasion }: PuzzleAttemptRecord,
    ) -> PuzzleAttempt {
        let occasion = match occasion {
            PuzzleContextRecord::Practice => PuzzleContext::Practice,
            PuzzleContextRecord::Repeat => PuzzleContext::Repeat,
            PuzzleContextRecord::Mistake => PuzzleContext::Mistake,
            PuzzleContextRecord::Run(id) => PuzzleContext::Run(id),
            PuzzleContextRecord::Test(id) => PuzzleContext::Test(id),
        };
        PuzzleAttempt { puzzle: puzzle.into(), solved, tried, fen, reason, occasion }
    }
}

impl From<ErrorCount> for ErrorCountRecord {
    fn from(count: ErrorCount) -> ErrorCountRecord {
        ErrorCountRecord { errors: count.error_count, moves: count.opportunity_count }
    }
}

impl From<ErrorCountRecord> for ErrorCount {
    fn from(record: ErrorCountRecord) -> ErrorCount {
        ErrorCount { error_count: record.errors, opportunity_count: record.moves }
    }
}

impl From<ReviewSummary> for ReviewSummaryRecord {
    fn from(
        ReviewSummary { game, title, opening, accuracy, phases, clocks, moments, drills }: ReviewSummary,
    ) -> ReviewSummaryRecord {
        let to_record = |MotifOccurrence { motif, outcome }| MomentRecord { motif, outcome: outcome.into() };
        ReviewSummaryRecord {
            game,
            title,
            opening,
            accuracy,
            phases: PhasesRecord {
                opening: phases[GamePhase::Opening as usize].into(),
                middlegame: phases[GamePhase::Middlegame as usize].into(),
                endgame: phases[GamePhase::Endgame as usize].into(),
            },
            clocks: ClockBandsRecord {
                over_2_minutes: clocks[ClockBand::Over2Minutes as usize].into(),
                under_2_minutes: clocks[ClockBand::Under2Minutes as usize].into(),
                under_30_seconds: clocks[ClockBand::Under30Seconds as usize].into(),
            },
            moments: moments.into_iter().map(to_record).collect(),
            drills: drills.into_iter().map(Into::into).collect(),
        }
    }
}

impl From<ReviewSummaryRecord> for ReviewSummary {
    fn from(record: ReviewSummaryRecord) -> ReviewSummary {
        let ReviewSummaryRecord { game, title, opening, accuracy, phases, clocks, moments, drills } = record;
        let to_moment = |MomentRecord { motif, outcome }| MotifOccurrence { motif, outcome: outcome.into() };
        let mut summary = ReviewSummary {
            game,
            title,
            opening,
            accuracy,
            phases: Default::default(),
            clocks: Default::default(),
            moments: moments.into_iter().map(to_moment).collect(),
            drills: drills.into_iter().map(Into::into).collect(),
        };
        summary.phases[GamePhase::Opening as usize] = phases.opening.into();
        summary.phases[GamePhase::Middlegame as usize] = phases.middlegame.into();
        summary.phases[GamePhase::Endgame as usize] = phases.endgame.into();
        summary.clocks[ClockBand::Over2Minutes as usize] = clocks.over_2_minutes.into();
        summary.clocks[ClockBand::Under2Minutes as usize] = clocks.under_2_minutes.into();
        summary.clocks[ClockBand::Under30Seconds as usize] = clocks.under_30_seconds.into();
        summary
    }
}
