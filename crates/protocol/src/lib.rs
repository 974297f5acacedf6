//! The messages between the page and its workers, and between tabs.
//!
//! A worker instance serves one [`WorkerRequest`] at a time, and answers with [`WorkerResponse`]s up to a final one.
//! Each travels as an array: its JSON, then its attachments. Files and bulk bytes are always attachments.
//!
//! ```
//! use tabiya_protocol::TabMessage;
//!
//! let message = TabMessage::DraftChanged { key: "forks", text: "+++" };
//! assert_eq!(TabMessage::decode(&message.encode()), Some(message));
//! ```

mod console;
mod error;
mod game_import;
mod request;
mod response;
mod tab_message;

pub use console::{ConsoleInput, ConsoleOutput, ConsoleState};
pub use error::WorkerError;
pub use game_import::{
    GameBatchSummary, ImportFailure, ImportProblem, ImportProgress, ImportSummary, ShardAggregator, find_game_start,
};
pub use request::WorkerRequest;
pub use response::{LessonImport, PuzzleFileSummary, WorkerResponse};
pub use tab_message::TabMessage;
