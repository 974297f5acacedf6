//! Assesses a learner's move, and selects the opponent's reply.

mod blunder;
mod dispatch;
mod engine_query;
mod engine_verdict;
mod evaluation;
mod feedback;
mod goal;
pub mod line;
mod line_cursor;
mod move_assessment;
pub(crate) mod play_out;
mod playback;
mod query_runner;
mod script_tree;
mod solo_goal;
mod step_progress;
mod verdict;

pub use engine_query::{EngineQuery, PatternQueryError};
pub(crate) use engine_verdict::apply_evaluations;
pub use evaluation::{MoveEvaluation, MoveReason};
pub use feedback::{EscapeMethod, FeedbackMessage, HintMessage, render_messages};
pub use move_assessment::MoveAssessment;
pub use playback::PlaybackMove;
pub use query_runner::run_queries;
pub use step_progress::StepProgress;
pub use verdict::Verdict;
