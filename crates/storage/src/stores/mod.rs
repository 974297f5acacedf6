//! The implementations of [`crate::Store`] that need no platform.

mod buffered;
mod memory;
mod staged;

pub use buffered::BufferedStore;
pub use memory::MemoryStore;
pub(crate) use staged::StagedStore;
pub use staged::run_transaction;

use crate::{Key, Value};

/// Applies uncommitted `writes` to the sorted `keys` that a store listed for `prefix`.
fn overlay_keys<'a>(keys: &mut Vec<Key>, prefix: &Key, writes: impl Iterator<Item = (&'a Key, &'a Option<Value>)>) {
    for (key, value) in writes.filter(|(key, _)| has_prefix(key, prefix)) {
        match (keys.binary_search(key), value) {
            (Err(index), Some(_)) => keys.insert(index, key.clone()),
            (Ok(index), None) => _ = keys.remove(index),
            _ => {}
        }
    }
}

fn has_prefix(key: &Key, prefix: &Key) -> bool {
    key.table == prefix.table && key.id.starts_with(&prefix.id)
}
