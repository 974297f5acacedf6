//! Messages from a worker to the page.

use serde::{Deserialize, Serialize};
use tabiya_coach::{job::CoachReply, review::ReviewReport};
use tabiya_messages::Message;
use tabiya_tutor::{
    Diagnostic,
    authoring::{ImportedLesson, LessonImportError},
};

use crate::{console::ConsoleOutput, error::WorkerError, game_import::GameBatchSummary};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum WorkerResponse {
    /// `None` if the position has no plan.
    CoachJobFinished(Option<CoachReply>),
    LessonChecked(Vec<Diagnostic>),
    LessonsImported(LessonImport),
    /// Not final. Attachments: the batch's rows as a string, and its text as a `Uint8Array`.
    GameBatch(GameBatchSummary),
    GamesRead {
        line_count: usize,
    },
    /// Attachments: each pack as a string.
    PuzzlesRead(PuzzleFileSummary),
    /// Not final.
    ReviewProgress(ReviewReport),
    ReviewFinished(ReviewReport),
    /// Not final.
    EngineOutput {
        lines: Vec<String>,
    },
    /// Not final.
    Console(ConsoleOutput),
    Failed(WorkerError),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LessonImport {
    pub lessons: Result<Vec<ImportedLesson>, LessonImportError>,
    /// The errors and warnings of the games.
    pub problems: Vec<Message>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PuzzleFileSummary {
    /// The path of each attached pack.
    pub pack_paths: Vec<String>,
    /// The packs' index, in its stored format.
    pub index: String,
    /// Sentences on the rows that were skipped.
    pub warnings: Vec<Message>,
}
