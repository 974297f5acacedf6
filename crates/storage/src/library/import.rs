//! Imports a file as a collection, in several commits if it is large. The collection appears with the last commit.

use super::{
    BatchKey, PersonalCollection, create_batch_write, delete_collection, list_batch_keys, list_visible_batches,
};
use crate::{Key, Namespace, Result, Store, Transaction, records::batch::BatchHeader};

/// An import that started longer ago than this, in milliseconds, belongs to a tab that was closed.
const IMPORT_TIMEOUT: u64 = 3_600_000;

pub struct ImportedBatch {
    pub id: String,
    pub rows: String,
    pub text: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ImportOutcome {
    pub collection: String,
    /// The library already had these games as `collection`, so nothing was added.
    pub is_duplicate: bool,
}

pub struct CollectionImport {
    id: String,
    name: String,
    start_time: u64,
    batch_count: usize,
    has_marker: bool,
    /// The collections that equal this one so far. `None` before the first batch.
    equal_collections: Option<Vec<String>>,
}

impl CollectionImport {
    pub fn new(id: &str, name: &str, start_time: u64) -> CollectionImport {
        CollectionImport {
            id: id.to_owned(),
            name: name.to_owned(),
            start_time,
            batch_count: 0,
            has_marker: false,
            equal_collections: None,
        }
    }

    fn create_marker_key(&self) -> Key {
        Namespace::PendingImport.create_key(&self.id)
    }

    /// Returns the collections that also have each of `batches`.
    async fn find_equal_collections(&mut self, store: &dyn Store, batches: &[ImportedBatch]) -> Result<Vec<String>> {
        let candidates = match self.equal_collections.take() {
            Some(collections) => collections,
            None => {
                let keys = list_visible_batches(store, "").await?;
                let mut collections: Vec<String> = keys.into_iter().map(|key| key.collection).collect();
                collections.dedup();
                collections.retain(|id| PersonalCollection::from_id(id).is_none());
                collections
            }
        };
        let mut equal_collections = Vec::new();
        'candidates: for collection in candidates {
            for batch in batches {
                let stored = store.get(&BatchKey::new(&collection, None, &batch.id).to_text_key()).await?;
                if stored.is_none_or(|text| text.as_bytes() != batch.text) {
                    continue 'candidates;
                }
            }
            equal_collections.push(collection);
        }
        Ok(equal_collections)
    }

    fn create_write(&mut self, batches: Vec<ImportedBatch>) -> Transaction {
        let header = BatchHeader::new(&self.name, None);
        let mut transaction = Transaction::default();
        if self.has_marker {
            // Another tab may have deleted the earlier batches as abandoned.
            transaction.conditions.push((self.create_marker_key(), Some(self.start_time.to_string().into())));
        }
        self.batch_count += batches.len();
        for batch in batches {
            let key = BatchKey::new(&self.id, None, &batch.id);
            transaction
                .writes
                .extend(create_batch_write(&key, header.encode_with_rows(&batch.rows), batch.text).writes);
        }
        transaction
    }

    /// Stores batches that stay hidden until [`CollectionImport::finish_import`].
    pub async fn append_batches(&mut self, store: &dyn Store, batches: Vec<ImportedBatch>) -> Result<()> {
        self.equal_collections = Some(self.find_equal_collections(store, &batches).await?);
        let mut transaction = self.create_write(batches);
        transaction.put(self.create_marker_key(), self.start_time.to_string());
        store.commit(transaction).await?;
        self.has_marker = true;
        Ok(())
    }

    pub async fn finish_import(&mut self, store: &dyn Store, batches: Vec<ImportedBatch>) -> Result<ImportOutcome> {
        let equal_collections = self.find_equal_collections(store, &batches).await?;
        let mut transaction = self.create_write(batches);
        for collection in equal_collections {
            if list_batch_keys(store, &format!("{collection}/")).await?.len() == self.batch_count {
                self.abort_import(store).await?;
                return Ok(ImportOutcome { collection, is_duplicate: true });
            }
        }
        transaction.delete(self.create_marker_key());
        store.commit(transaction).await?;
        Ok(ImportOutcome { collection: self.id.clone(), is_duplicate: false })
    }

    /// Deletes the hidden batches. If that fails, [`delete_abandoned_imports`] deletes them later.
    pub async fn abort_import(&self, store: &dyn Store) -> Result<()> {
        if self.has_marker { delete_collection(store, "", &self.id).await } else { Ok(()) }
    }
}

pub async fn delete_abandoned_imports(store: &dyn Store, now: u64) -> Result<()> {
    for id in store.list_names(Namespace::PendingImport, "").await? {
        let start_time = store.get_text(&Namespace::PendingImport.create_key(&id)).await?;
        if start_time.and_then(|text| text.parse::<u64>().ok()).is_some_and(|time| time.abs_diff(now) > IMPORT_TIMEOUT)
        {
            delete_collection(store, "", &id).await?;
        }
    }
    Ok(())
}
