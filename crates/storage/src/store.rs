//! The interfaces that a platform implements.

use std::{pin::Pin, rc::Rc};

use crate::{Key, Namespace, Result, StorageError, Table};

pub type StoreFuture<T> = Pin<Box<dyn Future<Output = Result<T>>>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Text(Rc<String>),
    Bytes(Rc<Vec<u8>>),
}

impl From<String> for Value {
    fn from(text: String) -> Value {
        Value::Text(Rc::new(text))
    }
}

impl From<Vec<u8>> for Value {
    fn from(bytes: Vec<u8>) -> Value {
        Value::Bytes(Rc::new(bytes))
    }
}

impl Value {
    /// `key` names the item in the error for bytes that are not UTF-8.
    pub fn into_text(self, key: &Key) -> Result<String> {
        match self {
            Value::Text(text) => Ok(Rc::unwrap_or_clone(text)),
            Value::Bytes(bytes) => String::from_utf8(Rc::unwrap_or_clone(bytes))
                .map_err(|error| StorageError::from_corrupt_item(key, &error)),
        }
    }

    pub fn as_bytes(&self) -> &[u8] {
        match self {
            Value::Text(text) => text.as_bytes(),
            Value::Bytes(bytes) => bytes,
        }
    }
}

/// Writes that take effect together or not at all. In both lists, `None` stands for an absent item.
#[derive(Clone, Debug, Default)]
pub struct Transaction {
    /// The commit fails with [`StorageError::Conflict`] unless each key has this value.
    pub conditions: Vec<(Key, Option<Value>)>,
    pub writes: Vec<(Key, Option<Value>)>,
}

impl Transaction {
    pub fn from_write(key: Key, value: impl Into<Value>) -> Transaction {
        Transaction { conditions: Vec::new(), writes: vec![(key, Some(value.into()))] }
    }

    pub fn from_deletions(keys: impl IntoIterator<Item = Key>) -> Transaction {
        Transaction { conditions: Vec::new(), writes: keys.into_iter().map(|key| (key, None)).collect() }
    }

    pub fn put(&mut self, key: Key, value: impl Into<Value>) {
        self.writes.push((key, Some(value.into())));
    }

    /// Deletes exactly `key`.
    pub fn delete(&mut self, key: Key) {
        self.writes.push((key, None));
    }
}

/// A transactional key-value database.
pub trait Store {
    fn get(&self, key: &Key) -> StoreFuture<Option<Value>>;

    /// Lists the keys of `prefix.table` whose ids start with `prefix.id`, sorted.
    fn list_keys(&self, prefix: &Key) -> StoreFuture<Vec<Key>>;

    /// Returns up to `limit` items of `table` whose ids are greater than `after_id`, sorted.
    fn scan_table(&self, table: Table, after_id: &str, limit: u32) -> StoreFuture<Vec<(Key, Value)>>;

    /// An implementation starts the write before it returns if it can, so that a reload cannot lose it.
    fn commit(&self, transaction: Transaction) -> StoreFuture<()>;
}

impl dyn Store + '_ {
    pub async fn get_text(&self, key: &Key) -> Result<Option<String>> {
        self.get(key).await?.map(|value| value.into_text(key)).transpose()
    }

    /// Lists the names in `namespace` that start with `prefix`, sorted.
    pub async fn list_names(&self, namespace: Namespace, prefix: &str) -> Result<Vec<String>> {
        let keys = self.list_keys(&namespace.create_key(prefix)).await?;
        Ok(keys.iter().filter_map(|key| namespace.parse_name(key)).map(str::to_owned).collect())
    }
}

/// A synchronous store for small texts, such as the browser's local storage.
pub trait SettingsStore {
    fn get_item(&self, key: &str) -> Result<Option<String>>;

    /// Removes the item if `text` is `None`.
    fn set_item(&self, key: &str, text: Option<&str>) -> Result<()>;
}
