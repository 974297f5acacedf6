//! Components of the analysis board that other pages use.

mod fen_box;

pub use fen_box::FenBox;
