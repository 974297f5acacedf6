//! Positions, notation and game trees, on top of [`shakmaty`].
//!
//! ```
//! use tabiya_chess::{fen, notation, prelude::*};
//!
//! let position = fen::read("6k1/5ppp/8/8/8/8/8/R3K3 w - -")?;
//! let mate = notation::read_typed(&position, "ra8")?;
//! assert!(position.after(mate).is_checkmate());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod attack_map;
pub mod clock;
pub mod editing;
pub mod epd;
pub mod epd_operation;
mod excerpt;
pub mod fen;
mod game_ending;
mod game_in_progress;
pub mod illegal;
mod move_destination;
mod move_error;
pub mod movetext;
pub mod names;
pub mod notation;
pub mod pgn;
pub mod phrases;
mod position;
mod sandbox;
pub mod shapes;
mod status;
mod tree;

pub use excerpt::create_excerpt;
pub use game_ending::GameEnding;
pub use game_in_progress::GameInProgress;
pub use move_destination::get_destination;
pub use position::{Position, value};
pub use shakmaty;
pub use shakmaty::{Bitboard, Board, CastlingSide, Color, File, Move, Piece, Rank, Role, Square};
pub use status::{Status, StatusDescription};
pub use tree::{Node, NodeId, Tree};

/// Brings the methods of shakmaty's position trait into scope.
pub mod prelude {
    pub use shakmaty::Position as _;
}
