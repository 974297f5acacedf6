//! Errors in pattern and plan files.

use std::error::Error;

use tabiya_chess::{fen::FenError, movetext::MovetextError};
use tabiya_messages::Localize;

#[derive(Clone, Debug, Localize, PartialEq, Eq)]
#[localize(prefix = "pattern-syntax-error")]
pub struct SyntaxError {
    pub line: usize,
    pub column: usize,
    pub cause: SyntaxProblem,
}

impl Error for SyntaxError {}

#[derive(Clone, Debug, Localize, PartialEq, Eq)]
#[localize(prefix = "pattern-syntax")]
pub enum SyntaxProblem {
    TooLarge,
    UnclosedQuote,
    UnexpectedEnd { expected: ExpectedSyntax },
    UnexpectedToken { text: String, expected: ExpectedSyntax },
    ReservedName { name: String },
    UnknownName { name: String },
    MisspelledName { name: String, suggestion: String },
    UnboundVariable { name: String },
    MisspelledVariable { name: String, suggestion: String },
    ArgumentCount { name: String, count: usize },
    SquaresAsNumber,
    NumberAsCondition,
    NumberAsSquares,
    ConditionAsSquares,
    ConditionAsNumber,
    TooComplex { max_depth: usize, max_variables: usize },
    TooManyFacts { max_facts: usize },
}

/// What the grammar allows where an unexpected token stands.
#[derive(Clone, Copy, Debug, Localize, PartialEq, Eq)]
#[localize(prefix = "pattern-expected")]
pub enum ExpectedSyntax {
    Literal { text: &'static str },
    QuotedText,
    Name,
    Value,
    SmallNumber,
    Subject,
    Goal,
    PatternItem,
    PlanItem,
    EndOfCondition,
}

/// An `example` or `miss` that is not a valid position with legal moves.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ExampleError {
    #[error(transparent)]
    Fen(FenError),
    #[error(transparent)]
    Moves(MovetextError),
}
