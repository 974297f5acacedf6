//! The `lessons` commands, and the files that they read.

pub mod check;
pub mod simulate;
mod source;

pub use source::{list_shipped_files, load_concepts, read_shipped_lesson};
