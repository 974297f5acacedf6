//! Optimistic transactions that span several reads and writes.

use std::{cell::RefCell, collections::BTreeMap, future::ready, rc::Rc};

use super::{has_prefix, overlay_keys};
use crate::{Key, Result, StorageError, Store, StoreFuture, Table, Transaction, Value};

/// Each conflict means that another tab has committed, so only sustained contention reaches this limit.
const MAX_ATTEMPTS: usize = 50;

type Items = BTreeMap<Key, Option<Value>>;

/// Collects writes in memory. `get` and `list_keys` see them, and `scan_table` does not.
pub(crate) struct StagedStore<'a> {
    inner: &'a dyn Store,
    /// The first value that was read from `inner` for each key.
    reads: Rc<RefCell<Items>>,
    writes: RefCell<Items>,
}

impl<'a> StagedStore<'a> {
    pub(crate) fn new(inner: &'a dyn Store) -> StagedStore<'a> {
        StagedStore { inner, reads: Rc::default(), writes: RefCell::default() }
    }

    /// The writes, on condition that each written key that was read is unchanged.
    fn into_transaction(self) -> Transaction {
        let writes = self.writes.into_inner();
        let conditions = self.reads.take().into_iter().filter(|(key, _)| writes.contains_key(key)).collect();
        Transaction { conditions, writes: writes.into_iter().collect() }
    }
}

impl Store for StagedStore<'_> {
    fn get(&self, key: &Key) -> StoreFuture<Option<Value>> {
        if let Some(value) = self.writes.borrow().get(key).or(self.reads.borrow().get(key)) {
            return Box::pin(ready(Ok(value.clone())));
        }
        let request = self.inner.get(key);
        let key = key.clone();
        let reads = self.reads.clone();
        Box::pin(async move { request.await.inspect(|value| _ = reads.borrow_mut().insert(key, value.clone())) })
    }

    fn list_keys(&self, prefix: &Key) -> StoreFuture<Vec<Key>> {
        let request = self.inner.list_keys(prefix);
        let all_writes = self.writes.borrow();
        let writes = all_writes.range(prefix..).take_while(|(key, _)| has_prefix(key, prefix));
        let writes: Items = writes.map(|(key, value)| (key.clone(), value.clone())).collect();
        let prefix = prefix.clone();
        Box::pin(async move {
            let mut keys = request.await?;
            overlay_keys(&mut keys, &prefix, writes.iter());
            Ok(keys)
        })
    }

    fn scan_table(&self, table: Table, after_id: &str, limit: u32) -> StoreFuture<Vec<(Key, Value)>> {
        self.inner.scan_table(table, after_id, limit)
    }

    fn commit(&self, transaction: Transaction) -> StoreFuture<()> {
        for (key, expected) in transaction.conditions {
            self.reads.borrow_mut().entry(key).or_insert(expected);
        }
        self.writes.borrow_mut().extend(transaction.writes);
        Box::pin(ready(Ok(())))
    }
}

/// Runs `operation`, and commits all of its writes at once. If another tab has changed an item that `operation` both
/// read and wrote, it runs again.
pub async fn run_transaction<T>(store: &dyn Store, operation: impl AsyncFn(&dyn Store) -> Result<T>) -> Result<T> {
    for _ in 0..MAX_ATTEMPTS {
        let staged = StagedStore::new(store);
        let output = operation(&staged).await?;
        let transaction = staged.into_transaction();
        if transaction.writes.is_empty() {
            return Ok(output);
        }
        match store.commit(transaction).await {
            Err(StorageError::Conflict) => {}
            result => return result.map(|()| output),
        }
    }
    Err(StorageError::Conflict)
}
