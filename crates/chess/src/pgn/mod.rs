//! Whole games: PGN and EPD files as people have them, in and out.
//!
//! ```
//! let games = tabiya_chess::pgn::read_all("[White \"Ann\"]\n1. f3 e5 2. g4 Qh4# 0-1");
//! assert_eq!(games[0].game.tags.get("Result"), Some("0-1"));
//! assert!(games[0].game.to_pgn().ends_with("1. f3 e5 2. g4 Qh4# 0-1\n"));
//! ```

mod chunks;
mod error;
mod export;
pub(crate) mod game;
mod import;
pub mod link;
mod tags;

pub use chunks::{Chunk, Chunks, MAX_GAME_SIZE};
pub use error::{GameError, GameSizeError, PgnProblem};
pub use game::Game;
pub use import::{Entry, Scan, Scanned};
pub use tags::{Tags, get_player_tag};

/// Every game of a short text. Files go through [`Chunks`].
pub fn read_all(text: &str) -> Vec<Entry> {
    Chunk { text: text.to_owned(), line: 1 }.games().0
}
