//! An in-memory store, which can be made to fail.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    future::ready,
    ops::{Bound, Range},
};

use super::has_prefix;
use crate::{Key, Result, SettingsStore, StorageError, Store, StoreFuture, Table, Transaction, Value};

#[derive(Clone, Debug, Default)]
pub struct MemoryStore {
    items: RefCell<BTreeMap<Key, Value>>,
    settings: RefCell<BTreeMap<String, String>>,
    call_count: Cell<usize>,
    failure: RefCell<Option<(Range<usize>, StorageError)>>,
}

/// Two stores are equal if their content is.
impl PartialEq for MemoryStore {
    fn eq(&self, other: &MemoryStore) -> bool {
        self.items == other.items && self.settings == other.settings
    }
}

impl MemoryStore {
    /// Restarts the call count, and makes the calls with these indexes return `error`.
    pub fn fail_calls(&self, call_indexes: Range<usize>, error: StorageError) {
        self.call_count.set(0);
        self.failure.replace(Some((call_indexes, error)));
    }

    pub fn clear_failure(&self) {
        self.failure.take();
    }

    pub fn get_call_count(&self) -> usize {
        self.call_count.get()
    }

    fn count_call(&self) -> Result<()> {
        let index = self.call_count.replace(self.call_count.get() + 1);
        match &*self.failure.borrow() {
            Some((call_indexes, error)) if call_indexes.contains(&index) => Err(error.clone()),
            _ => Ok(()),
        }
    }

    fn apply_transaction(&self, transaction: Transaction) -> Result<()> {
        self.count_call()?;
        let mut items = self.items.borrow_mut();
        if transaction.conditions.iter().any(|(key, expected)| items.get(key) != expected.as_ref()) {
            return Err(StorageError::Conflict);
        }
        for (key, value) in transaction.writes {
            match value {
                Some(value) => items.insert(key, value),
                None => items.remove(&key),
            };
        }
        Ok(())
    }
}

impl Store for MemoryStore {
    fn get(&self, key: &Key) -> StoreFuture<Option<Value>> {
        Box::pin(ready(self.count_call().map(|()| self.items.borrow().get(key).cloned())))
    }

    fn list_keys(&self, prefix: &Key) -> StoreFuture<Vec<Key>> {
        let items = self.items.borrow();
        let keys = items.range(prefix..).map(|(key, _)| key).take_while(|key| has_prefix(key, prefix));
        Box::pin(ready(self.count_call().map(|()| keys.cloned().collect())))
    }

    fn scan_table(&self, table: Table, after_id: &str, limit: u32) -> StoreFuture<Vec<(Key, Value)>> {
        let items = self.items.borrow();
        let range = items.range((Bound::Excluded(Key { table, id: after_id.to_owned() }), Bound::Unbounded));
        let page = range.take_while(|(key, _)| key.table == table).take(limit as usize);
        Box::pin(ready(self.count_call().map(|()| page.map(|(key, value)| (key.clone(), value.clone())).collect())))
    }

    fn commit(&self, transaction: Transaction) -> StoreFuture<()> {
        Box::pin(ready(self.apply_transaction(transaction)))
    }
}

impl SettingsStore for MemoryStore {
    fn get_item(&self, key: &str) -> Result<Option<String>> {
        self.count_call().map(|()| self.settings.borrow().get(key).cloned())
    }

    fn set_item(&self, key: &str, text: Option<&str>) -> Result<()> {
        self.count_call()?;
        match text {
            Some(text) => self.settings.borrow_mut().insert(key.to_owned(), text.to_owned()),
            None => self.settings.borrow_mut().remove(key),
        };
        Ok(())
    }
}
