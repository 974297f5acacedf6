//! Engine failures. Each message is a clause about the engine, to follow "NAME failed:".

use serde::{Deserialize, Serialize};

use crate::options::OptionError;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum HttpError {
    #[error("it did not answer in time")]
    Timeout,
    /// Browsers do not disclose the `cause`.
    #[error("it could not be reached{}", format_optional(": ", cause, ""))]
    Unreachable { cause: Option<String> },
    #[error("it sent more than {} MB, the limit", limit_bytes >> 20)]
    ResponseTooLarge { limit_bytes: usize },
    #[error("it answered with HTTP status {0}")]
    Status(u16),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum EngineError {
    #[error("it cannot be started: {cause}")]
    LaunchFailed { cause: String },
    #[error("it cannot be started: it is not on PATH, and Tabiya's own are {}", built_in_names.join(", "))]
    ProgramNotFound { built_in_names: Vec<String> },
    #[error("\"{command}\" is not a command")]
    InvalidCommand { command: String },
    #[error("there is no engine \"{address}\" here, and a page cannot start a process")]
    UnknownEngine { address: String },
    #[error("it is switched off")]
    Disabled,
    #[error("no engine was found: install stockfish so that it is on PATH, or name one with --engine")]
    StockfishNotFound,
    /// A fault that occurred before the engine was ready for its first search.
    #[error(transparent)]
    StartupFailed(Box<EngineError>),
    #[error("it did not answer")]
    HandshakeTimeout,
    #[error("it does not speak UCI")]
    NotUci,
    #[error("it does not play Chess960")]
    Chess960Unsupported,
    #[error("an XBoard engine cannot search chosen moves alone")]
    SearchMovesUnsupported,
    #[error(transparent)]
    InvalidOption(#[from] OptionError),
    #[error("the server ended its session: it was idle, or the session limit was reached")]
    SessionEvicted,
    #[error("{message}")]
    AccessDenied { message: String },
    /// The engine behind an HTTP server could not be set up.
    #[error("{message}")]
    RemoteSetupFailure { message: String },
    #[error(transparent)]
    Http(#[from] HttpError),
    #[error("it does not know this position")]
    PositionUnknown,
    #[error("it has had too many requests, and is left alone for {}", format_minutes(*retry_after_ms))]
    RateLimited { retry_after_ms: u64 },
    #[error("its reply made no sense")]
    MalformedResponse,
    #[error("it said \"{message}\"")]
    ServiceRefused { message: String },

    /// `stderr` is the last line that the process wrote there.
    #[error("it exited{}{}", format_optional(" (", status, ")"), format_optional(" after saying \"", stderr, "\""))]
    Exited { status: Option<String>, stderr: Option<String> },
    #[error("it crashed, or could not be loaded")]
    WorkerCrashed,
    /// The engine behind an HTTP server failed.
    #[error("{message}")]
    RemoteFailure { message: String },
    #[error("it stopped answering")]
    Unresponsive,
    #[error("it stopped answering: no move and no progress for {timeout_ms} ms")]
    SearchStalled { timeout_ms: u64 },
    #[error("it stopped answering or overran its time: no move after {elapsed_ms} ms, with a limit of {limit_ms} ms")]
    TimeOverrun { limit_ms: u64, elapsed_ms: u64 },
    #[error("it played \"{text}\", which is not a legal move")]
    IllegalMove { text: String },
    #[error("it gave no move")]
    NoMove,
    #[error("it refused the move {text}")]
    MoveRejected { text: String },
    #[error("it refused a command: {line}")]
    CommandRejected { line: String },
}

impl EngineError {
    /// Returns `true` if the cause is the configuration or the environment. Otherwise it is a fault in the engine's
    /// play, which forfeits a game.
    pub fn is_setup_failure(&self) -> bool {
        !matches!(
            self,
            EngineError::Exited { .. }
                | EngineError::WorkerCrashed
                | EngineError::RemoteFailure { .. }
                | EngineError::Unresponsive
                | EngineError::SearchStalled { .. }
                | EngineError::TimeOverrun { .. }
                | EngineError::IllegalMove { .. }
                | EngineError::NoMove
                | EngineError::MoveRejected { .. }
                | EngineError::CommandRejected { .. }
        )
    }

    pub(crate) fn into_setup_failure(self) -> EngineError {
        if self.is_setup_failure() { self } else { EngineError::StartupFailed(Box::new(self)) }
    }
}

fn format_optional(prefix: &str, value: &Option<String>, suffix: &str) -> String {
    value.as_ref().map(|value| format!("{prefix}{value}{suffix}")).unwrap_or_default()
}

fn format_minutes(duration_ms: u64) -> String {
    match duration_ms.div_ceil(60_000) {
        0 | 1 => "a minute".to_owned(),
        minutes => format!("{minutes} minutes"),
    }
}
