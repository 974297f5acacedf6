//! Playing a game against an engine, or against a second person at the same board.

mod game;
mod lobby;

pub use game::EngineGamePage;
pub use lobby::LobbyPage;
