//! The messages of a console session. The console runs in the worker, and the page provides its files and engines.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ConsoleInput {
    Line {
        text: String,
    },
    Scenario {
        name: String,
        text: String,
    },
    Complete {
        line: String,
    },
    /// Answers [`ConsoleOutput::Prompt`].
    Answer {
        text: String,
    },
    /// Answers [`ConsoleOutput::ReadFile`]. The file is attached as a `Blob`, unless it does not exist.
    File,
    EngineLine {
        connection_id: u32,
        line: String,
    },
    /// The engine is still downloading, which extends the timeout of its handshake.
    EngineLoading {
        connection_id: u32,
    },
    EngineClosed {
        connection_id: u32,
        cause: String,
        /// True if the engine is not at fault, so that a match must not count a forfeit.
        is_setup_failure: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ConsoleOutput {
    Print {
        text: String,
    },
    Draw {
        fen: String,
    },
    Prompt {
        text: String,
    },
    ReadFile {
        name: String,
    },
    WriteFile {
        name: String,
        text: String,
    },
    OpenEngine {
        connection_id: u32,
        address: String,
    },
    SendEngineLine {
        connection_id: u32,
        line: String,
    },
    /// The console is waiting for a line, so an HTTP transport must poll.
    PollEngine {
        connection_id: u32,
    },
    CloseEngine {
        connection_id: u32,
    },
    /// `prefix` is the part of the line before the word that each of `choices` completes.
    Completions {
        prefix: String,
        choices: Vec<String>,
    },
    Finished(ConsoleState),
    Failed {
        diagnostic: String,
    },
}

/// The console's state after a line or a scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ConsoleState {
    Ready,
    /// A loop is open, and needs more lines.
    InBlock,
    Quit,
}
