use tabiya_messages::Localize;

use crate::move_error::MoveError;

#[derive(Clone, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "movetext-error")]
pub struct MovetextError {
    /// The byte offset of the invalid token.
    pub offset: usize,
    pub cause: MovetextProblem,
}

impl std::error::Error for MovetextError {}

#[derive(Clone, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "movetext")]
pub enum MovetextProblem {
    InvalidMove { move_number: u32, text: String, error: MoveError },
    NullMoveInCheck { move_number: u32 },
    UnclosedComment,
    UnclosedVariation,
    VariationBeforeMove,
    UnmatchedParenthesis,
    TooDeep { max_depth: usize },
    TooLong { max_move_count: usize },
    MovesAfterResult,
}
