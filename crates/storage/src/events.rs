//! The log's events.

use tabiya_tutor::progress::{Event, Log};

use crate::{Key, Namespace, Result, Store, Table, Transaction, Value, records::event};

/// The number of events that one call reads, so that a long log does not block the page.
pub const PAGE_SIZE: u32 = 2_000;

pub fn create_write<'a>(events: impl IntoIterator<Item = &'a Event>) -> Transaction {
    let mut transaction = Transaction::default();
    for event in events {
        transaction.put(Namespace::Event.create_key(&event.id), event::encode_event(event));
    }
    transaction
}

/// Calls `visit` with the key and the text of each stored event, in counter order.
pub(crate) async fn visit_events(store: &dyn Store, visit: &mut dyn FnMut(Key, String)) -> Result<()> {
    let mut last_id = String::new();
    loop {
        let page: Vec<(Key, Value)> = store.scan_table(Table::Events, &last_id, PAGE_SIZE).await?;
        let next_id = page.get(PAGE_SIZE as usize - 1).map(|(key, _)| key.id.clone());
        for (key, value) in page {
            let text = value.into_text(&key)?;
            visit(key, text);
        }
        match next_id {
            Some(id) => last_id = id,
            None => return Ok(()),
        }
    }
}

#[derive(Default)]
pub struct StoredLog {
    pub log: Log,
    /// The ids of the events that are corrupt or from a newer release. They stay stored, and go into backups.
    pub unreadable_ids: Vec<String>,
}

pub async fn load_log(store: &dyn Store) -> Result<StoredLog> {
    let mut stored = StoredLog::default();
    visit_events(store, &mut |key, text| match event::decode_event(&text) {
        Some(event) => _ = stored.log.insert(event),
        None => stored.unreadable_ids.push(key.id),
    })
    .await?;
    Ok(stored)
}
