//! The rooms of one server.

use std::collections::BTreeMap;

use super::{
    protocol::{OpenRoomRequest, RoomError},
    server::Room,
};

pub const MAX_ROOM_COUNT: usize = 200;
/// When the registry is full, it evicts the rooms that have had no request for this long.
pub const IDLE_TIMEOUT_MS: u64 = 600_000;

#[derive(Debug)]
struct RegisteredRoom {
    room: Room,
    last_request_at: u64,
}

#[derive(Debug, Default)]
pub struct RoomRegistry {
    rooms: BTreeMap<String, RegisteredRoom>,
}

impl RoomRegistry {
    /// Returns the room's name. Anyone who knows it can join, so `random_value` must be unpredictable.
    pub fn open_room(&mut self, request: OpenRoomRequest, random_value: u64, now: u64) -> Result<String, RoomError> {
        if self.rooms.len() >= MAX_ROOM_COUNT {
            self.rooms.retain(|_, registered| now < registered.last_request_at + IDLE_TIMEOUT_MS);
        }
        if self.rooms.len() >= MAX_ROOM_COUNT {
            return Err(RoomError::ServerFull);
        }
        let name = format!("{random_value:016x}");
        let room = Room::new(request.terms, request.secret, now);
        self.rooms.insert(name.clone(), RegisteredRoom { room, last_request_at: now });
        Ok(name)
    }

    /// Also restarts the room's idle timeout.
    pub fn access_room(&mut self, name: &str, now: u64) -> Result<&mut Room, RoomError> {
        let registered = self.rooms.get_mut(name).ok_or(RoomError::NotFound)?;
        registered.last_request_at = now;
        Ok(&mut registered.room)
    }
}
