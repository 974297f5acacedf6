//! Chess knowledge as named patterns in text. `docs/patterns.md` describes the language.
//!
//! ```
//! use tabiya_patterns::{Library, PositionLine};
//!
//! let mut library = Library::default();
//! library.read("pattern knight-check on position when some knight-square in our knight & attackers(their king)")?;
//! let position = tabiya_chess::fen::read("4k3/8/5N2/8/8/8/P7/4K3 b")?;
//! let found = library.get("knight-check").unwrap().find(&mut PositionLine::new(&position, &[]), 0)?.unwrap();
//! assert_eq!(found.squares, [("knight-square", tabiya_chess::Square::F6.into())]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builtins;
mod error;
mod expression;
mod lexer;
mod library;
mod matcher;
mod pattern;
pub mod plans;
mod sentence;
pub mod workshop;

pub use error::{ExampleError, ExpectedSyntax, SyntaxError, SyntaxProblem};
pub use library::{Library, SHIPPED};
pub use matcher::{MAX_STEPS, PositionLine, StepLimitExceeded};
pub use pattern::{Example, Match, Pattern, Subject};
