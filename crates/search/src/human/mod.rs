//! What a human of a given rating plays.

pub mod features;
mod model;
mod opponent;

pub use features::Situation;
pub use model::{Model, eighths};
pub use opponent::{HumanOpponent, RATINGS};
