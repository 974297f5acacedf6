//! A coach's drafts. Each is stored as its lesson file, whose header has the format's version.

use crate::{Key, Namespace, Result, Store, Transaction};

pub fn create_key(id: &str) -> Key {
    Namespace::Draft.create_key(id)
}

pub fn create_write(id: &str, text: &str) -> Transaction {
    Transaction::from_write(create_key(id), text.to_owned())
}

pub async fn load_draft(store: &dyn Store, id: &str) -> Result<Option<String>> {
    store.get_text(&create_key(id)).await
}

/// Returns the id and the text of each draft, oldest first.
pub async fn list_drafts(store: &dyn Store) -> Result<Vec<(String, String)>> {
    let mut drafts = Vec::new();
    for id in store.list_names(Namespace::Draft, "").await? {
        drafts.extend(load_draft(store, &id).await?.map(|text| (id, text)));
    }
    Ok(drafts)
}

pub async fn delete_draft(store: &dyn Store, id: &str) -> Result<()> {
    store.commit(Transaction::from_deletions([create_key(id)])).await
}
