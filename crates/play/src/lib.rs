//! The rules of games that people play, as state machines with no I/O. Each `now` is a monotonic time in milliseconds.
//!
//! | Module | Game |
//! |---|---|
//! | [`engine_game`] | Against an engine, or two people at one board |
//! | [`correspondence`] | By exchanging links |
//! | [`room`] | Live, through `tabiya serve` |

mod clock_setting;
pub mod correspondence;
mod draw_offer;
pub mod engine_game;
pub mod new_game;
mod opponent;
pub mod room;

pub use clock_setting::ClockSetting;
pub use draw_offer::DrawOffer;
pub use opponent::{EngineOpponent, GameSetup, MAX_LEVEL, Strength};
