//! Runs the effects of `tabiya_play`'s state machines in the browser.

mod engine_game;
mod room_api;
mod room_connection;

pub use engine_game::EngineGameHost;
pub use room_api::{fetch_public_address, open_room};
pub use room_connection::RoomConnection;
