//! The ways in which a worker request fails.

use serde::{Deserialize, Serialize};
use tabiya_messages::{Localize, Message};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Localize)]
#[localize(prefix = "worker-error")]
pub enum WorkerError {
    /// The script or a model could not be loaded, or the instance crashed.
    Unavailable,
    /// A message could not be decoded, lacked an attachment, or did not fit the request in progress.
    InvalidMessage,
    /// The caller's progress callback returned `false`.
    Cancelled,
    /// The review's engine failed.
    EngineFailed,
    /// Reading or decompressing an attachment failed. `cause` is the I/O error's diagnostic.
    UnreadableFile { cause: String },
    /// The request's content was rejected.
    InvalidInput { cause: Message },
}

impl std::error::Error for WorkerError {}

impl From<std::io::Error> for WorkerError {
    fn from(error: std::io::Error) -> WorkerError {
        WorkerError::UnreadableFile { cause: error.to_string() }
    }
}
