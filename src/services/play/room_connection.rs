//! Connects a [`RoomClient`] to its server and to the library.

use leptos::{prelude::*, task::spawn_local};
use tabiya_messages::message;
use tabiya_play::room::{RoomCall, RoomClient};
use tabiya_storage::games;

use super::room_api::{fetch_public_address, send_call};
use crate::{
    platform::{self, timer},
    services::{
        settings::get_profile,
        storage::{self, get_store},
    },
};

#[derive(Clone, Copy)]
pub struct RoomConnection {
    client: RwSignal<RoomClient>,
    room_name: StoredValue<String>,
    /// Set before the client joins.
    public_address: StoredValue<String>,
}

impl RoomConnection {
    /// Polls the room until the server rejects a poll, or the current reactive owner is disposed.
    pub fn join_room(room_name: String) -> RoomConnection {
        let connection = RoomConnection {
            client: RwSignal::default(),
            room_name: StoredValue::new(room_name),
            public_address: StoredValue::default(),
        };
        spawn_local(async move {
            connection.public_address.try_set_value(fetch_public_address().await.unwrap_or_default());
            connection.run_calls(RoomCall::default()).await;
        });
        connection
    }

    pub fn get_client(self) -> ReadSignal<RoomClient> {
        self.client.read_only()
    }

    pub fn get_room_name(self) -> String {
        self.room_name.get_value()
    }

    pub fn get_public_address(self) -> String {
        self.public_address.get_value()
    }

    /// Sends the call that `action` returns, if any.
    pub fn perform_action(self, action: impl FnOnce(&mut RoomClient) -> Option<RoomCall>) {
        if let Some(call) = self.client.try_update(action).flatten() {
            spawn_local(self.run_calls(call));
        }
    }

    async fn run_calls(self, first_call: RoomCall) {
        let mut next_call = Some(first_call);
        while let Some(call) = next_call {
            if call.delay_ms > 0 {
                timer::sleep(call.delay_ms).await;
            }
            let Some(room_name) = self.room_name.try_get_value() else { return };
            let response = send_call(&room_name, &call).await;
            let now = platform::get_monotonic_time();
            next_call = self.client.try_update(|client| client.handle_response(call, response, now)).flatten();
        }
    }

    /// Saves the game to the library after each change, since the server does not persist its rooms.
    pub fn start_saving(self) {
        let key = RwSignal::new(None);
        let room_name = self.get_room_name();
        storage::run_storage_task(message!("play-room-save-failed"), move || {
            let room_name = room_name.clone();
            async move {
                key.try_set(Some(games::resolve_room_key(get_store(), &get_profile(), &room_name).await?));
                Ok(())
            }
        });
        let revision = Memo::new(move |_| self.client.read().get_revision());
        Effect::new(move || {
            revision.track();
            if let Some(key) = key.get()
                && let Some(record) = self.client.with_untracked(RoomClient::create_saved_record)
            {
                storage::save_item(games::create_room_write(&key, &record));
            }
        });
    }
}
