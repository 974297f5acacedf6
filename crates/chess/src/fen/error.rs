use shakmaty::{Color, Square};
use tabiya_messages::Localize;

/// Why a text is not a position. Each `text` is an excerpt of the input.
#[derive(Clone, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "fen-error")]
pub enum FenError {
    Missing,
    TooLong { max_length: usize },
    RankCount { rank_count: usize },
    RankLength { rank: usize, text: String, square_count: u32 },
    PieceLetter { rank: usize, letter: char },
    Turn { text: String },
    Castling { text: String },
    EnPassant { text: String },
    Counter { text: String },
    TrailingText { text: String },
    NoKing { color: Color },
    ExtraKing { color: Color },
    PawnOnBackRank { square: Square },
    OppositeCheck { turn: Color },
    ImpossibleCheck { color: Color },
    TooMuchMaterial { color: Color },
}

impl std::error::Error for FenError {}
