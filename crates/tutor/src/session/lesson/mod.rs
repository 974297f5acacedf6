//! The state machine of one lesson: which step is open, which events to record, and what follows.

mod ending;
mod machine;
mod offer;

pub use ending::{LessonContinuation, LessonEnding};
pub use machine::{LessonEffect, LessonEvent, LessonSession, NextStep};
pub use offer::LessonOffer;
