//! The analysis board: a game, an engine's evaluation of it, and a URL that follows the current move.

mod board;
mod coach_panel;
mod common_moves;
mod engine_panel;
mod notes_panel;
mod pages;
mod review_panel;
mod share_panel;
mod state;
mod task_slot;

pub use pages::{AnalysisPage, LibraryGamePage, LinkedGamePage};
