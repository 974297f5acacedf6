//! Simulated learners who follow the daily plan, compared with one pass through every lesson.
//!
//! The plan, the state machines and the learner model are those of the page. Only the answers are simulated, by
//! learning models that differ from the tutor's own.

mod content;
mod driver;
mod report;
mod student;

pub use content::{SimulationContent, SimulationError};
pub use report::{MAX_DAYS, SimulationReport, simulate_learners};
pub use student::LearningModel;
