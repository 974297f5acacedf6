//! Collects everything that the user made.

use std::{collections::BTreeSet, ops::Deref};

use tabiya_tutor::progress::Log;

use super::{
    content::BackupContent,
    documents::RECORD_NAMESPACES,
    file::{Document, encode_file, encode_unreadable_event},
    workspace::WorkspaceBackup,
};
use crate::{
    Namespace, Result, SettingsStore, StorageError, Store, events,
    library::{self, BatchKey},
    records::{batch::Row, event::encode_event},
};

/// The limit on the total PGN of imported files in a backup, in bytes. The user has those files elsewhere.
const MAX_IMPORTED_SIZE: usize = 10 << 20;

#[derive(Debug)]
pub struct CreatedBackup {
    pub text: String,
    /// What could not be read. The backup is complete only if this is empty.
    pub missing: Vec<(BackupContent, StorageError)>,
    /// The names of the imported files that exceed the limit.
    pub omitted_files: Vec<String>,
    /// Whether the store has added puzzle files, which are never in a backup.
    pub has_puzzle_files: bool,
    /// The browser denies storage, so the backup has only what is in memory.
    pub is_storage_blocked: bool,
}

async fn read_records(store: &dyn Store, namespace: Namespace, documents: &mut Vec<Document>) -> Result<()> {
    for key in store.list_keys(&namespace.create_key("")).await? {
        documents.extend(store.get_text(&key).await?.map(|text| Document { id: key.id, text, rows: None }));
    }
    Ok(())
}

async fn check_unknown_records(store: &dyn Store) -> Result<()> {
    let known = RECORD_NAMESPACES.map(|(namespace, _)| namespace);
    for key in store.list_keys(&Namespace::AnyRecord.create_key("")).await? {
        if known.iter().chain(&[Namespace::PendingImport]).all(|namespace| namespace.parse_name(&key).is_none()) {
            return Err(StorageError::NewerFormat { item: key.id });
        }
    }
    Ok(())
}

/// Returns a collection's name and the size of its PGN, which is measured only until it exceeds `limit`.
async fn measure_collection(store: &dyn Store, keys: &[BatchKey], limit: usize) -> Result<(String, usize)> {
    let mut name = String::new();
    let mut size = 0;
    for key in keys {
        if let Some((header, rows)) = library::load_rows(store, key).await? {
            name = header.collection;
            size += rows.lines().last().and_then(Row::parse).map_or(0, |row| row.span.end);
        }
        if size > limit {
            break;
        }
    }
    Ok((name, size))
}

async fn read_games(store: &dyn Store, documents: &mut Vec<Document>, omitted_files: &mut Vec<String>) -> Result<()> {
    let keys = library::list_batch_keys(store, "").await?;
    let pending_ids = store.list_names(Namespace::PendingImport, "").await?;
    let tournament_ids = store.list_names(Namespace::Tournament, "").await?;
    let mut remaining_size = MAX_IMPORTED_SIZE;
    // Personal collections come first, and then the others from the newest.
    for keys in keys.chunk_by(|one, other| one.collection == other.collection).rev() {
        let collection = &keys[0].collection;
        if pending_ids.contains(collection) {
            continue;
        }
        if keys[0].get_personal_collection().is_none() && !tournament_ids.contains(collection) {
            let (name, size) = measure_collection(store, keys, remaining_size).await?;
            if size > remaining_size {
                omitted_files.push(name);
                continue;
            }
            remaining_size -= size;
        }
        for key in keys {
            let rows = store.get_text(&key.to_rows_key()).await?;
            let text = library::load_text(store, key).await?;
            documents.extend(rows.zip(text).map(|(rows, text)| Document {
                id: key.to_string(),
                text,
                rows: Some(rows),
            }));
        }
    }
    Ok(())
}

/// `borrow_log` lends the page's log, whose events may include some that could not be saved.
pub async fn create_backup<L: Deref<Target = Log>>(
    store: &dyn Store,
    settings: &dyn SettingsStore,
    borrow_log: impl Fn() -> L,
) -> CreatedBackup {
    let mut failures = Vec::new();
    let mut note_failure =
        |content: BackupContent, result: Result<()>| failures.extend(result.err().map(|error| (content, error)));

    let mut event_lines = Vec::new();
    let mut stored_ids = BTreeSet::new();
    let result = events::visit_events(store, &mut |key, text| {
        let is_decoded = borrow_log().get(&key.id).is_some();
        event_lines.push(if is_decoded { text } else { encode_unreadable_event(key.id.clone(), text) });
        stored_ids.insert(key.id);
    })
    .await;
    note_failure(BackupContent::Progress, result);
    event_lines.extend(borrow_log().iter_all().filter(|event| !stored_ids.contains(&event.id)).map(encode_event));

    let mut documents = Vec::new();
    let mut omitted_files = Vec::new();
    for (namespace, content) in RECORD_NAMESPACES {
        note_failure(content, read_records(store, namespace, &mut documents).await);
    }
    note_failure(BackupContent::Games, read_games(store, &mut documents, &mut omitted_files).await);
    note_failure(BackupContent::Unknown, check_unknown_records(store).await);
    let mut has_puzzle_files = false;
    let puzzle_sources = store.list_names(Namespace::PuzzleIndex, "").await;
    note_failure(BackupContent::Unknown, puzzle_sources.map(|sources| has_puzzle_files = !sources.is_empty()));
    let mut workspace = WorkspaceBackup::default();
    note_failure(BackupContent::Workspace, WorkspaceBackup::read(settings).map(|stored| workspace = stored));

    let (blocked, missing): (Vec<_>, Vec<_>) =
        failures.into_iter().partition(|(_, error)| matches!(error, StorageError::Blocked { .. }));
    let text = encode_file(&event_lines, &documents, &workspace);
    CreatedBackup { text, missing, omitted_files, has_puzzle_files, is_storage_blocked: !blocked.is_empty() }
}
