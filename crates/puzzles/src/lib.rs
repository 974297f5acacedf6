//! Puzzles: Lichess's file format, themes, difficulty, mining from games, and a bank of packs.

pub mod bank;
pub mod difficulty;
mod error;
pub mod file;
pub mod mining;
mod puzzle;
pub mod themes;

pub use error::PuzzleError;
pub use puzzle::Puzzle;
