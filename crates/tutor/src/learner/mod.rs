//! The learner model: one mastery estimate for each concept, derived from lessons, quizzes, puzzles and games.

mod concept_state;
mod event_evidence;
mod exercise_selection;
mod game_evidence;
mod game_history;
mod mastery;
pub mod memory;
mod model;
mod placement;
mod recommendation;
mod recommender;
mod snapshot;

pub use concept_state::Evidence;
pub use mastery::{MASTERY_THRESHOLD, MasteryStatus};
pub use model::Learner;
pub use placement::MAX_PLACEMENT_QUESTIONS;
pub use recommendation::{Activity, Recommendation, RecommendationReason};
pub use snapshot::{ConceptSnapshot, LearnerSnapshot};
