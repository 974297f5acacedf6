//! PGN movetext: moves, variations, comments and glyphs. No token is dropped unreported.
//!
//! ```
//! use tabiya_chess::{Position, movetext};
//!
//! let tree = movetext::read(Position::default(), "1.e4 e5 (1…c5!? {Sicilian}) 2.♘f3")?;
//! assert_eq!(movetext::write(&tree), "1. e4 e5 (1... c5 $5 { Sicilian }) 2. Nf3");
//! # Ok::<(), movetext::MovetextError>(())
//! ```

mod error;
pub mod glyph;
mod lexer;
pub(crate) mod notes;
mod reader;
mod writer;

pub use error::{MovetextError, MovetextProblem};
pub(crate) use lexer::{MovetextLexer, MovetextToken};
pub use notes::Notes;
pub use reader::{MAX_MOVES, MAX_NESTING, read};
pub(crate) use reader::{MovetextVisitor, TreeBuilder, replay};
pub use writer::{Item, items, move_number, write};
