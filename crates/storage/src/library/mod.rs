//! The library: games in batches, and batches in collections.

mod batch_key;
mod batches;
mod import;
mod pasted_text;
mod search;

pub use batch_key::{BatchKey, PersonalCollection};
pub use batches::{
    StoredGame, create_game_write, delete_collection, delete_game, list_collection, list_visible_batches, load_game,
    load_rows, load_text,
};
pub(crate) use batches::{create_batch_write, list_batch_keys};
pub use import::{CollectionImport, ImportOutcome, ImportedBatch, delete_abandoned_imports};
pub use pasted_text::{PastedText, classify_pasted_text};
pub use search::{Collection, SearchQuery, SearchResults, search_games};
