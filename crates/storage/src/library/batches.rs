//! Reads, writes and deletes batches.

use tabiya_chess::pgn::{self, Chunk, Entry, Game};

use super::BatchKey;
use crate::{
    Namespace, Result, StorageError, Store, Transaction,
    records::batch::{Batch, BatchHeader, Row},
};

pub struct StoredGame {
    pub entry: Entry,
    /// The encoded record of what the game needs beyond its PGN.
    pub state: Option<String>,
}

/// `rows` starts with the encoded header.
pub(crate) fn create_batch_write(key: &BatchKey, rows: String, text: Vec<u8>) -> Transaction {
    let mut transaction = Transaction::from_write(key.to_rows_key(), rows);
    transaction.put(key.to_text_key(), text);
    transaction
}

/// Writes a batch that holds one game.
pub fn create_game_write(key: &BatchKey, collection_name: &str, game: &Game, state: Option<String>) -> Transaction {
    let mut batch = Batch::default();
    batch.add_chunk(&Chunk { text: game.to_pgn(), line: 1 });
    create_batch_write(key, BatchHeader::new(collection_name, state).encode_with_rows(&batch.rows), batch.text.into())
}

/// Returns a batch's header, and its rows with one line for each game.
pub async fn load_rows(store: &dyn Store, key: &BatchKey) -> Result<Option<(BatchHeader, String)>> {
    let key = key.to_rows_key();
    let Some(text) = store.get_text(&key).await? else { return Ok(None) };
    BatchHeader::decode_with_rows(&key.id, &text).map(|(header, rows)| Some((header, rows.to_owned())))
}

pub async fn load_text(store: &dyn Store, key: &BatchKey) -> Result<Option<String>> {
    store.get_text(&key.to_text_key()).await
}

pub async fn load_game(store: &dyn Store, key: &BatchKey, index: usize) -> Result<Option<StoredGame>> {
    let Some((header, rows)) = load_rows(store, key).await? else { return Ok(None) };
    let Some(row) = rows.lines().nth(index) else { return Ok(None) };
    let text = load_text(store, key).await?;
    // Another tab may rewrite a personal game between the two reads, so the row's span is not used for one.
    let pgn = match key.get_personal_collection() {
        Some(_) => text.as_deref(),
        None => Row::parse(row).and_then(|row| text.as_deref()?.get(row.span)),
    };
    let entry = pgn.and_then(|pgn| pgn::read_all(pgn).into_iter().next());
    let entry = entry.ok_or_else(|| StorageError::from_corrupt_item(key, &"the row has no game text"))?;
    Ok(Some(StoredGame { entry, state: header.state }))
}

pub(crate) async fn list_batch_keys(store: &dyn Store, prefix: &str) -> Result<Vec<BatchKey>> {
    Ok(store.list_names(Namespace::BatchRows, prefix).await?.iter().filter_map(|name| BatchKey::parse(name)).collect())
}

fn retain_visible(keys: &mut Vec<BatchKey>, profile: &str) {
    keys.retain(|key| key.is_visible_to(profile));
    keys.sort_by(|one, other| (&one.collection, &one.id).cmp(&(&other.collection, &other.id)));
}

/// Lists the batches that `profile` sees, sorted by collection and id. Unfinished imports are left out.
pub async fn list_visible_batches(store: &dyn Store, profile: &str) -> Result<Vec<BatchKey>> {
    let mut keys = list_batch_keys(store, "").await?;
    let pending_collections = store.list_names(Namespace::PendingImport, "").await?;
    keys.retain(|key| !pending_collections.contains(&key.collection));
    retain_visible(&mut keys, profile);
    Ok(keys)
}

/// Lists the batches of one collection that `profile` sees, sorted by id.
pub async fn list_collection(store: &dyn Store, profile: &str, collection: &str) -> Result<Vec<BatchKey>> {
    let mut keys = list_batch_keys(store, &format!("{collection}/")).await?;
    retain_visible(&mut keys, profile);
    Ok(keys)
}

pub async fn delete_game(store: &dyn Store, key: &BatchKey) -> Result<()> {
    store.commit(Transaction::from_deletions([key.to_rows_key(), key.to_text_key()])).await
}

/// Deletes the batches of a collection that `profile` sees, and the tournament or unfinished import with its id.
/// Reviewed games are deleted through [`crate::reviews::ReviewRepository`], which also updates the log.
pub async fn delete_collection(store: &dyn Store, profile: &str, collection: &str) -> Result<()> {
    let records = [Namespace::Tournament, Namespace::PendingImport].map(|namespace| namespace.create_key(collection));
    let mut transaction = Transaction::from_deletions(records);
    for key in list_collection(store, profile, collection).await? {
        key.add_deletion(&mut transaction);
    }
    store.commit(transaction).await
}
