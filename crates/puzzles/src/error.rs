//! Why a row of a puzzle file is not a puzzle.

use tabiya_chess::{fen::FenError, notation::MoveError};
use tabiya_messages::Localize;

/// Each message is a lower-case clause.
#[derive(Debug, Localize)]
#[localize(prefix = "puzzle-error")]
pub enum PuzzleError {
    MissingColumn { name: &'static str },
    UnclosedQuote,
    MissingField,
    InvalidRating { text: String, max_rating: u32 },
    InvalidFen { cause: FenError },
    IllegalMove { text: String, cause: MoveError },
    TooFewMoves,
    TooManyMoves { max_count: usize },
}

impl std::error::Error for PuzzleError {}
