//! Keeps automatic saves in memory until they succeed, and repeats calls that fail on a closed connection.

use std::{cell::RefCell, future::ready, rc::Rc};

use super::overlay_keys;
use crate::{Key, Result, StorageError, Store, StoreFuture, Table, Transaction, Value};

struct PendingSave {
    serial: u64,
    transaction: Transaction,
    /// `None` while a commit is in progress.
    error: Option<StorageError>,
}

#[derive(Default)]
struct Buffer {
    saves: Vec<PendingSave>,
    last_serial: u64,
}

impl Buffer {
    fn iter_writes(&self) -> impl DoubleEndedIterator<Item = (&Key, &Option<Value>)> {
        self.saves.iter().flat_map(|save| &save.transaction.writes).map(|(key, value)| (key, value))
    }

    fn find_value(&self, key: &Key) -> Option<&Option<Value>> {
        self.iter_writes().rfind(|(other, _)| *other == key).map(|(_, value)| value)
    }

    /// Drops the saves up to `last_serial` that write a key of `writes`.
    fn drop_superseded(&mut self, writes: &[(Key, Option<Value>)], last_serial: u64) {
        let is_written = |(key, _): &(Key, _)| writes.iter().any(|(other, _)| other == key);
        self.saves.retain(|save| save.serial > last_serial || !save.transaction.writes.iter().any(is_written));
    }
}

/// `get` and `list_keys` see unsaved items, so those can be used and backed up. If storage is blocked, they see only
/// unsaved items.
#[derive(Clone)]
pub struct BufferedStore {
    inner: Rc<dyn Store>,
    buffer: Rc<RefCell<Buffer>>,
}

impl BufferedStore {
    pub fn new(inner: Rc<dyn Store>) -> BufferedStore {
        BufferedStore { inner, buffer: Rc::default() }
    }

    /// Commits the writes of one item. If that fails, they stay in memory for [`BufferedStore::retry_saves`], until a
    /// later write to one of their keys replaces them.
    pub fn save_item(&self, transaction: Transaction) -> StoreFuture<()> {
        let mut buffer = self.buffer.borrow_mut();
        buffer.drop_superseded(&transaction.writes, u64::MAX);
        buffer.last_serial += 1;
        let serial = buffer.last_serial;
        buffer.saves.push(PendingSave { serial, transaction, error: None });
        drop(buffer);
        self.commit_save(serial)
    }

    fn commit_save(&self, serial: u64) -> StoreFuture<()> {
        let buffer = self.buffer.clone();
        // A repeated commit must not overwrite a later save, so each one looks the save up again.
        let request =
            self.call_with_retry(move |inner| match buffer.borrow().saves.iter().find(|save| save.serial == serial) {
                Some(save) => inner.commit(save.transaction.clone()),
                None => Box::pin(ready(Ok(()))),
            });
        let buffer = self.buffer.clone();
        Box::pin(async move {
            let result = request.await;
            let saves = &mut buffer.borrow_mut().saves;
            if let Some(index) = saves.iter().position(|save| save.serial == serial) {
                match &result {
                    Ok(()) => _ = saves.remove(index),
                    Err(error) => saves[index].error = Some(error.clone()),
                }
            }
            result
        })
    }

    /// Commits each failed save again. Those that fail again remain in [`BufferedStore::list_failures`].
    pub async fn retry_saves(&self) -> Result<()> {
        let mut serials = Vec::new();
        for save in &mut self.buffer.borrow_mut().saves {
            serials.extend(save.error.take().map(|_| save.serial));
        }
        let requests: Vec<_> = serials.into_iter().map(|serial| self.commit_save(serial)).collect();
        let mut result = Ok(());
        for request in requests {
            result = result.and(request.await);
        }
        result
    }

    /// Drops the unsaved writes of an item that another tab has taken over.
    pub fn discard_save(&self, key: Key) {
        self.buffer.borrow_mut().drop_superseded(&[(key, None)], u64::MAX);
    }

    /// The first key of each save that has failed, with the error.
    pub fn list_failures(&self) -> Vec<(Key, StorageError)> {
        let to_failure = |save: &PendingSave| Some((save.transaction.writes.first()?.0.clone(), save.error.clone()?));
        self.buffer.borrow().saves.iter().filter_map(to_failure).collect()
    }

    /// Starts `call` at once, and repeats it once if the connection is lost.
    fn call_with_retry<T: 'static>(&self, call: impl Fn(&dyn Store) -> StoreFuture<T> + 'static) -> StoreFuture<T> {
        let inner = self.inner.clone();
        let request = call(&*inner);
        Box::pin(async move {
            match request.await {
                Err(StorageError::ConnectionLost { .. }) => call(&*inner).await,
                result => result,
            }
        })
    }
}

fn default_if_blocked<T: Default>(result: Result<T>) -> Result<T> {
    match result {
        Err(StorageError::Blocked { .. }) => Ok(T::default()),
        result => result,
    }
}

impl Store for BufferedStore {
    fn get(&self, key: &Key) -> StoreFuture<Option<Value>> {
        if let Some(value) = self.buffer.borrow().find_value(key) {
            return Box::pin(ready(Ok(value.clone())));
        }
        let key = key.clone();
        let request = self.call_with_retry(move |inner| inner.get(&key));
        Box::pin(async move { default_if_blocked(request.await) })
    }

    fn list_keys(&self, prefix: &Key) -> StoreFuture<Vec<Key>> {
        let request = self.call_with_retry({
            let prefix = prefix.clone();
            move |inner| inner.list_keys(&prefix)
        });
        let prefix = prefix.clone();
        let buffer = self.buffer.clone();
        Box::pin(async move {
            let mut keys = default_if_blocked(request.await)?;
            overlay_keys(&mut keys, &prefix, buffer.borrow().iter_writes());
            Ok(keys)
        })
    }

    fn scan_table(&self, table: Table, after_id: &str, limit: u32) -> StoreFuture<Vec<(Key, Value)>> {
        let after_id = after_id.to_owned();
        self.call_with_retry(move |inner| inner.scan_table(table, &after_id, limit))
    }

    fn commit(&self, mut transaction: Transaction) -> StoreFuture<()> {
        let buffer = self.buffer.clone();
        let last_serial = buffer.borrow().last_serial;
        // The database cannot check a value that was read from the buffer.
        transaction.conditions.retain(|(key, expected)| buffer.borrow().find_value(key) != Some(expected));
        let transaction = Rc::new(transaction);
        let request = self.call_with_retry({
            let transaction = transaction.clone();
            move |inner| inner.commit((*transaction).clone())
        });
        Box::pin(async move {
            request.await?;
            buffer.borrow_mut().drop_superseded(&transaction.writes, last_serial);
            Ok(())
        })
    }
}
