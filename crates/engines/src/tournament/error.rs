//! The failures that stop a tournament without deciding a game.

use thiserror::Error;

use crate::EngineError;

#[derive(Clone, Debug, Error, PartialEq)]
pub enum ParticipantError {
    /// The engine cannot be set up or reached. `name` never includes a URL's query string.
    #[error("the engine {name} failed: {cause}")]
    SetupFailed { name: String, cause: EngineError },
    #[error("the engine {name} has changed since the event began: its program, or a file that it loads, was replaced")]
    BuildChanged { name: String },
}

/// `E` is the error of the caller's function that saves a game. `game_number` counts from 1.
#[derive(Clone, Debug, Error, PartialEq)]
pub enum TournamentError<E> {
    #[error("game {game_number} was not counted, because {cause}")]
    GameAborted { game_number: u32, cause: ParticipantError },
    #[error("cannot save game {game_number}: {cause:#}")]
    SaveFailed { game_number: u32, cause: E },
}

impl ParticipantError {
    /// Returns true if the game may succeed when it is restarted with fewer concurrent sessions.
    pub(super) fn is_retryable(&self) -> bool {
        matches!(self, ParticipantError::SetupFailed { cause: EngineError::SessionEvicted, .. })
    }
}
