//! A game against an engine, or between two people at one board.
//!
//! The host passes each [`GameEvent`] to [`GameController::handle_event`], and runs the returned [`GameEffect`]s in order.
//!
//! ```
//! use tabiya_chess::pgn::Game;
//! use tabiya_play::{GameSetup, engine_game::{GameController, GameEffect, GameEvent}};
//!
//! let mut controller = GameController::new(Game::new(Default::default()), GameSetup { opponent: None, clock: None }, 0);
//! controller.handle_event(GameEvent::Start, 0);
//! let effects = controller.handle_event(GameEvent::TypeMove("e4".to_owned()), 1_000);
//! assert!(effects.iter().any(|effect| matches!(effect, GameEffect::Save)));
//! assert_eq!(controller.list_feedback()[0].to_string(), "Black to move.");
//! ```

mod blunder_stop;
mod controller;
mod event;
mod feedback;

pub use blunder_stop::BlunderFeedback;
pub use controller::{EngineGamePhase, GameController, MoveInput};
pub use event::{GameEffect, GameEvent, Premove, RequestId, StepDirection};
pub use feedback::GameFeedback;
