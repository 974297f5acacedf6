//! Adds a backup's documents to a store, without replacing anything.

use tabiya_chess::pgn;
use tabiya_play::correspondence::{Relation, compare_games};

use super::{content::BackupContent, file::Document};
use crate::{
    Key, Namespace, Result, StorageError, Store, Transaction, games,
    library::{self, BatchKey, PersonalCollection},
    ownership::{add_owner, list_visible_names, split_owner},
    records::{batch::BatchHeader, submission::decode_submission},
    shared_lessons,
    submissions::{self, MergeOutcome},
};

/// The namespaces of the `records` table that a backup holds.
pub(super) const RECORD_NAMESPACES: [(Namespace, BackupContent); 5] = [
    (Namespace::Draft, BackupContent::Drafts),
    (Namespace::SharedLesson, BackupContent::SharedLessons),
    (Namespace::Submission, BackupContent::Results),
    (Namespace::ReviewQueue, BackupContent::Games),
    (Namespace::Tournament, BackupContent::Tournaments),
];

pub(super) enum DocumentKind<'a> {
    /// A batch's key, and its rows.
    Batch(BatchKey, &'a str),
    /// A namespace, and the name in it.
    Record(Namespace, &'a str),
}

impl Document {
    /// Fails for a batch or a kind of record from a newer release.
    pub(super) fn get_kind(&self) -> Result<DocumentKind<'_>> {
        let kind = match &self.rows {
            Some(rows) => {
                if let Err(error @ StorageError::NewerFormat { .. }) = BatchHeader::decode_with_rows(&self.id, rows) {
                    return Err(error);
                }
                BatchKey::parse(&self.id).map(|key| DocumentKind::Batch(key, rows))
            }
            None => RECORD_NAMESPACES.into_iter().find_map(|(namespace, _)| {
                Some(DocumentKind::Record(namespace, self.id.strip_prefix(namespace.get_location().1)?))
            }),
        };
        kind.ok_or_else(|| StorageError::NewerFormat { item: self.id.clone() })
    }
}

/// Who a document belongs to.
pub(super) enum Ownership<'a> {
    Device,
    /// A personal item that release 0.1.0 stored without an owner.
    Unowned,
    Profile(&'a str),
}

impl DocumentKind<'_> {
    pub fn get_ownership(&self) -> Ownership<'_> {
        let owner = match self {
            DocumentKind::Batch(key, _) if key.get_personal_collection().is_some() => key.owner.as_deref(),
            DocumentKind::Record(Namespace::SharedLesson | Namespace::ReviewQueue, name) => split_owner(name).0,
            _ => return Ownership::Device,
        };
        owner.map_or(Ownership::Unowned, Ownership::Profile)
    }
}

/// The id under which a text is restored if its own id holds a different one.
fn create_copy_id(id: &str, text: &str) -> String {
    format!("{id}-{:08x}", crc32fast::hash(text.as_bytes()))
}

async fn add_if_absent(store: &dyn Store, key: Key, text: &str) -> Result<bool> {
    let is_absent = store.get(&key).await?.is_none();
    if is_absent {
        store.commit(Transaction::from_write(key, text.to_owned())).await?;
    }
    Ok(is_absent)
}

async fn add_batch_if_absent(store: &dyn Store, key: &BatchKey, rows: &str, text: &str) -> Result<bool> {
    let is_absent = store.get(&key.to_rows_key()).await?.is_none();
    if is_absent {
        store.commit(library::create_batch_write(key, rows.to_owned(), text.into())).await?;
    }
    Ok(is_absent)
}

fn is_earlier_version(text: &str, stored_text: &str) -> bool {
    let games = pgn::read_all(text).pop().zip(pgn::read_all(stored_text).pop());
    games.is_some_and(|(entry, stored)| compare_games(&entry.game, &stored.game) == Relation::Earlier)
}

async fn add_personal_game(store: &dyn Store, profile: &str, key: &BatchKey, rows: &str, text: &str) -> Result<bool> {
    let directory = format!("{}/", key.collection);
    let collection = key.get_personal_collection();
    let is_played = collection == Some(PersonalCollection::Played) || games::is_remote_game(key);
    let mut id = key.id.clone();
    // The prefix also finds the copies that earlier restores made.
    for name in list_visible_names(store, Namespace::BatchRows, &directory, profile, &key.id).await? {
        let (owner, stored_id) = split_owner(&name);
        let stored_key = BatchKey::new(&key.collection, owner, stored_id);
        let stored_text = library::load_text(store, &stored_key).await?.unwrap_or_default();
        let has_same_id = stored_id == key.id;
        if stored_text == text
            || (has_same_id && collection == Some(PersonalCollection::Reviewed))
            || (is_played && is_earlier_version(text, &stored_text))
        {
            return Ok(false);
        }
        if has_same_id {
            id = create_copy_id(&key.id, text);
        }
    }
    add_batch_if_absent(store, &BatchKey::new(&key.collection, Some(profile), &id), rows, text).await
}

async fn add_draft(store: &dyn Store, id: &str, text: &str) -> Result<bool> {
    let mut key = Namespace::Draft.create_key(id);
    let own_key = key.clone();
    for stored_key in store.list_keys(&own_key).await? {
        if store.get_text(&stored_key).await?.as_deref() == Some(text) {
            return Ok(false);
        }
        if stored_key == own_key {
            key = Namespace::Draft.create_key(&create_copy_id(id, text));
        }
    }
    add_if_absent(store, key, text).await
}

/// Adds a document that belongs to the device. Returns whether the store changed.
pub(super) async fn add_device_document(store: &dyn Store, kind: &DocumentKind<'_>, text: &str) -> Result<bool> {
    match *kind {
        DocumentKind::Batch(ref key, rows) => add_batch_if_absent(store, key, rows, text).await,
        DocumentKind::Record(Namespace::Draft, id) => add_draft(store, id, text).await,
        DocumentKind::Record(Namespace::Submission, name) if let Ok(submission) = decode_submission(name, text) => {
            Ok(submissions::merge_submission(store, &submission).await? != MergeOutcome::Unchanged)
        }
        DocumentKind::Record(namespace, name) => add_if_absent(store, namespace.create_key(name), text).await,
    }
}

/// Adds a personal document to `profile`. Returns whether the store changed.
pub(super) async fn add_personal_document(
    store: &dyn Store,
    profile: &str,
    kind: &DocumentKind<'_>,
    text: &str,
) -> Result<bool> {
    match *kind {
        DocumentKind::Batch(ref key, rows) => add_personal_game(store, profile, key, rows, text).await,
        DocumentKind::Record(namespace, name) => {
            let id = split_owner(name).1;
            let is_stored = if namespace == Namespace::ReviewQueue {
                // A game that the store has already keeps its own review state.
                store.get(&PersonalCollection::Reviewed.create_key(profile, id).to_rows_key()).await?.is_some()
            } else {
                shared_lessons::has_lesson(store, profile, id).await?
            };
            Ok(!is_stored && add_if_absent(store, namespace.create_key(&add_owner(profile, id)), text).await?)
        }
    }
}
