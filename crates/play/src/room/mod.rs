//! A live game between two people. The server's [`RoomRegistry`] holds each [`Room`], which owns the moves and the
//! clock. Each visitor's [`RoomClient`] long-polls it, and sends actions that are safe to repeat.

mod client;
mod protocol;
mod registry;
mod server;

pub use client::{RoomCall, RoomClient, RoomFeedback, RoomResponse};
pub use protocol::{OpenRoomRequest, RoomAction, RoomError, RoomRequest, RoomSnapshot, RoomTerms};
pub use registry::{IDLE_TIMEOUT_MS, MAX_ROOM_COUNT, RoomRegistry};
pub use server::Room;
