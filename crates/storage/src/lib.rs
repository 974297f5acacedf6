//! Everything that Tabiya stores in a browser: keys, versioned records, atomic operations and backups.
//!
//! The crate does no I/O. Each operation takes a [`Store`], and either completes or changes nothing.
//!
//! ```
//! use tabiya_storage::{MemoryStore, Store, drafts};
//!
//! # pollster::block_on(async {
//! let store = MemoryStore::default();
//! store.commit(drafts::create_write("first", "Text")).await?;
//! assert_eq!(drafts::load_draft(&store, "first").await?.as_deref(), Some("Text"));
//! assert_eq!(drafts::load_draft(&store, "second").await?, None);
//! # Ok::<(), tabiya_storage::StorageError>(())
//! # }).unwrap();
//! ```

pub mod backup;
pub mod drafts;
mod error;
pub mod events;
pub mod games;
mod key;
pub mod library;
pub mod ownership;
pub mod profiles;
pub mod puzzles;
pub mod records;
pub mod reviews;
pub mod settings;
pub mod shared_lessons;
mod store;
mod stores;
pub mod submissions;
pub mod tournaments;

pub use error::{Listing, Result, StorageError};
pub use key::{Key, Namespace, Table};
pub use store::{SettingsStore, Store, StoreFuture, Transaction, Value};
pub use stores::{BufferedStore, MemoryStore, run_transaction};
