//! Messages from the page to a worker.

use serde::{Deserialize, Serialize};
use tabiya_coach::job::CoachJob;

use crate::console::ConsoleInput;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum WorkerRequest {
    RunCoachJob(CoachJob),
    /// `concepts` is the text of `concepts.toml`.
    CheckLesson {
        text: String,
        concepts: String,
    },
    /// Attachment: a `Blob` of games. `default_title` is for games that are not from a study.
    ImportLessons {
        default_title: String,
    },
    /// Attachment: a `Blob` of whole games. Every file may be compressed with zstd.
    ReadGames,
    /// Attachment: a `Blob` in Lichess's puzzle format. `source` is the prefix of the packs' paths.
    ReadPuzzles {
        source: String,
    },
    ReviewGame {
        pgn: String,
    },
    /// Starts a session with a built-in engine, which lasts until the instance is terminated.
    StartEngine {
        name: String,
    },
    /// A UCI command for the engine of `StartEngine`.
    SendEngineLine {
        line: String,
    },
    /// The first input starts a session, which lasts until the instance is terminated.
    Console(ConsoleInput),
}
