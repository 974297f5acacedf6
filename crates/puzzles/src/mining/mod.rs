//! Finds positions with one clearly best line. Cheap searches and the patterns run first, and the engine last.

mod hard;
mod miner;
mod screen;
mod solution;

pub use miner::PuzzleMiner;
pub use solution::SearchCallback;
