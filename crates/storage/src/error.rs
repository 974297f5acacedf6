//! Storage errors. An absent item is `Ok(None)`, and never an error.

use std::fmt::Display;

use tabiya_messages::{Localize, Message, message};
use thiserror::Error;

pub type Result<T, E = StorageError> = std::result::Result<T, E>;

/// A `cause` is the message of the browser or the parser. An `item` is the key of what was being read.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum StorageError {
    /// The browser denies this site any storage.
    #[error("storage is blocked: {cause}")]
    Blocked { cause: String },
    #[error("the storage quota is exceeded: {cause}")]
    QuotaExceeded { cause: String },
    /// The next call opens a new connection.
    #[error("the database connection was closed: {cause}")]
    ConnectionLost { cause: String },
    #[error("the storage call failed: {cause}")]
    Failed { cause: String },
    /// A condition of the transaction did not hold.
    #[error("another tab changed the same item")]
    Conflict,
    #[error("{item} has a format from a newer release")]
    NewerFormat { item: String },
    #[error("{item} is corrupt: {cause}")]
    Corrupt { item: String, cause: String },
}

/// The cause as a sentence for a learner. `Display` is the diagnostic for programmers.
impl Localize for StorageError {
    fn to_message(&self) -> Message {
        match self {
            StorageError::Blocked { .. } => message!("storage-error-blocked"),
            StorageError::QuotaExceeded { .. } => message!("storage-error-quota-exceeded"),
            StorageError::NewerFormat { .. } => message!("storage-error-newer-format"),
            StorageError::Conflict => message!("storage-error-conflict"),
            StorageError::Corrupt { item, cause } => message!("storage-error-corrupt", item, cause),
            StorageError::ConnectionLost { cause } | StorageError::Failed { cause } => {
                message!("storage-error-failed", cause)
            }
        }
    }
}

impl StorageError {
    pub(crate) fn from_corrupt_item(item: &dyn Display, cause: &dyn Display) -> StorageError {
        StorageError::Corrupt { item: item.to_string(), cause: cause.to_string() }
    }

    /// Whether the error is in one item's content, so that other items can still be read.
    pub fn is_content_error(&self) -> bool {
        matches!(self, StorageError::NewerFormat { .. } | StorageError::Corrupt { .. })
    }
}

/// The readable items of a list, and an error for each of the others.
#[derive(Clone, Debug, PartialEq)]
pub struct Listing<T> {
    pub items: Vec<T>,
    pub unreadable: Vec<StorageError>,
}

impl<T> Default for Listing<T> {
    fn default() -> Listing<T> {
        Listing { items: Vec::new(), unreadable: Vec::new() }
    }
}

impl<T> Listing<T> {
    /// Returns the error if the store itself failed.
    pub(crate) fn push(&mut self, item: Result<Option<T>>) -> Result<()> {
        match item {
            Ok(item) => self.items.extend(item),
            Err(error) if error.is_content_error() => self.unreadable.push(error),
            Err(error) => return Err(error),
        }
        Ok(())
    }
}
