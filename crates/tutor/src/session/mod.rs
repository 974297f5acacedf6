//! The state machines of learning activities. Time, randomness and stored events are passed in.

pub mod drill;
pub mod lesson;
pub mod puzzle_series;
pub mod quiz;
pub mod timed_run;
pub mod walkthrough;
