//! The state machine of one step: a `StepAction` goes in, and a new state and `StepEffect`s come out.

mod action;
mod answers;
mod attempt;
mod dispatch;
mod engine;
mod hints;
mod moves;
mod playback;
mod solution;
mod state;
mod view_state;

pub use action::{StepAction, StepEffect};
pub use answers::get_choice_letter;
pub use attempt::StepAttempt;
pub use state::{StepMode, StepPhase, StepPlayer};
pub use view_state::{FeedbackTone, StepDiagram, StepFeedback};
