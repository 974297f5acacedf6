//! The cached learner model. It is derived from the log, so an earlier format is rebuilt rather than migrated.

use serde::{Deserialize, Serialize};
use tabiya_tutor::learner::{ConceptSnapshot, LearnerSnapshot, memory::MemoryState};

/// Stability, difficulty, and the time of the last review.
type MemoryRecord = (f64, f64, u64);

#[derive(Serialize, Deserialize)]
pub struct SummaryRecord {
    concepts: Vec<ConceptRecord>,
    pretested_count: u32,
    pretested_known_count: u32,
    difficult_concept: Option<(String, u64)>,
    finished_lessons: Vec<String>,
    started_quizzes: Vec<String>,
    last_lesson: Option<String>,
    recent_games: Vec<(String, Vec<String>)>,
    drills: Vec<(String, Option<MemoryRecord>)>,
}

#[derive(Serialize, Deserialize)]
struct ConceptRecord {
    id: String,
    initially_unknown: [f64; 2],
    initially_known: [f64; 2],
    recent_misses: u8,
    attempt_count: u32,
    last_attempt_time: u64,
    is_taught: bool,
    memory: Option<MemoryRecord>,
}

fn to_memory_record(MemoryState { stability, difficulty, last_review_time }: MemoryState) -> MemoryRecord {
    (stability, difficulty, last_review_time)
}

fn to_memory((stability, difficulty, last_review_time): MemoryRecord) -> MemoryState {
    MemoryState { stability, difficulty, last_review_time }
}

impl From<LearnerSnapshot> for SummaryRecord {
    fn from(snapshot: LearnerSnapshot) -> SummaryRecord {
        let to_record = |concept: ConceptSnapshot| ConceptRecord {
            id: concept.id,
            initially_unknown: concept.initially_unknown,
            initially_known: concept.initially_known,
            recent_misses: concept.recent_misses,
            attempt_count: concept.attempt_count,
            last_attempt_time: concept.last_attempt_time,
            is_taught: concept.is_taught,
            memory: concept.memory.map(to_memory_record),
        };
        SummaryRecord {
            concepts: snapshot.concepts.into_iter().map(to_record).collect(),
            pretested_count: snapshot.pretested_count,
            pretested_known_count: snapshot.pretested_known_count,
            difficult_concept: snapshot.difficult_concept,
            finished_lessons: snapshot.finished_lessons,
            started_quizzes: snapshot.started_quizzes,
            last_lesson: snapshot.last_lesson,
            recent_games: snapshot.recent_games,
            drills: snapshot.drills.into_iter().map(|(id, memory)| (id, memory.map(to_memory_record))).collect(),
        }
    }
}

impl From<SummaryRecord> for LearnerSnapshot {
    fn from(record: SummaryRecord) -> LearnerSnapshot {
        let to_snapshot = |concept: ConceptRecord| ConceptSnapshot {
            id: concept.id,
            initially_unknown: concept.initially_unknown,
            initially_known: concept.initially_known,
            recent_misses: concept.recent_misses,
            attempt_count: concept.attempt_count,
            last_attempt_time: concept.last_attempt_time,
            is_taught: concept.is_taught,
            memory: concept.memory.map(to_memory),
        };
        LearnerSnapshot {
            concepts: record.concepts.into_iter().map(to_snapshot).collect(),
            pretested_count: record.pretested_count,
            pretested_known_count: record.pretested_known_count,
            difficult_concept: record.difficult_concept,
            finished_lessons: record.finished_lessons,
            started_quizzes: record.started_quizzes,
            last_lesson: record.last_lesson,
            recent_games: record.recent_games,
            drills: record.drills.into_iter().map(|(id, memory)| (id, memory.map(to_memory))).collect(),
        }
    }
}
