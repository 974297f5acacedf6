//! The learner's history: an append-only log of events, from which all progress is derived.

mod event;
mod lessons;
mod log;
mod profiles;
mod puzzle_attempt;
mod timeline;

pub use event::{Event, EventFactory, EventKind, StepKey};
pub use log::{FIRST_PROFILE, Log};
pub use profiles::{MAX_NAME_LENGTH, Profile, create_unique_name};
pub use puzzle_attempt::{PuzzleAttempt, PuzzleContext};
pub use timeline::DAY_MS;
