use tabiya_messages::Localize;

use crate::{fen::FenError, movetext::MovetextProblem};

/// An error in a game, or a warning about a file.
#[derive(Clone, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "pgn-error")]
pub struct GameError {
    /// Counted from 1.
    pub line: usize,
    pub cause: PgnProblem,
}

impl std::error::Error for GameError {}

/// Each `text` is an excerpt of the input.
#[derive(Clone, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "pgn")]
pub enum PgnProblem {
    /// A line of FEN or EPD is invalid.
    #[localize(transparent)]
    InvalidRecord(FenError),
    #[localize(transparent)]
    InvalidMovetext(MovetextProblem),
    MalformedTag {
        text: String,
    },
    InvalidFenTag {
        error: FenError,
    },
    UnsupportedVariant {
        variant: String,
    },
    SkippedText {
        text: String,
    },
    MissingStart {
        move_number: u32,
    },
    ResultMismatch {
        movetext_result: &'static str,
        tag_result: &'static str,
    },
}

/// The payload of the I/O error that ends a stream in which a game exceeds `MAX_GAME_SIZE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "pgn-game-too-large")]
pub struct GameSizeError {
    pub line: usize,
}

impl std::error::Error for GameSizeError {}
