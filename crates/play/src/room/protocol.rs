//! The JSON bodies that a page and `tabiya serve` exchange.

use serde::{Deserialize, Serialize};
use tabiya_messages::{Localize, Message};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct RoomTerms {
    /// With 0 the game has no clock.
    pub minutes: u16,
    #[serde(rename = "increment")]
    pub increment_seconds: u16,
    pub host_is_white: bool,
}

/// The body of `POST rooms`. The response is the room's name.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OpenRoomRequest {
    pub secret: String,
    pub terms: RoomTerms,
}

/// The body of `POST rooms/NAME`. The response is a [`RoomSnapshot`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoomRequest {
    /// Identifies the visitor.
    pub secret: String,
    pub action: Option<RoomAction>,
    /// The server delays the response while the room has this version.
    #[serde(rename = "seen")]
    pub known_version: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RoomAction {
    /// The number of plies before the move, and the move in UCI. It is ignored at any other ply count.
    Move(usize, String),
    /// Offers a draw, or accepts the opponent's offer.
    Draw,
    Resign,
}

/// The state of a room, for one visitor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomSnapshot {
    /// Increases with each change.
    pub version: u64,
    pub pgn: String,
    /// `None` for a spectator.
    pub is_white: Option<bool>,
    pub is_full: bool,
    /// The remaining milliseconds of White and of Black, and whether the time of the side to move is running.
    pub clock: Option<([u64; 2], bool)>,
    /// `None` if no draw is offered.
    pub white_offers_draw: Option<bool>,
}

/// The body of an error response.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Localize)]
#[serde(rename_all = "kebab-case")]
#[localize(prefix = "room-error")]
pub enum RoomError {
    Spectator,
    OpponentAbsent,
    WrongTurn,
    InvalidMove {
        error: Message,
    },
    NotFound,
    ServerFull,
    /// The server cannot serve rooms, or its response is not part of this protocol.
    ServerUnavailable,
}

impl std::error::Error for RoomError {}
