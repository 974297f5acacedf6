//! The puzzle files that a learner has added. Each is a source with an index and packs.

use tabiya_puzzles::{Puzzle, bank::RatingBand};

use crate::{
    Listing, Namespace, Result, Store, Transaction,
    records::puzzle::{decode_index, decode_pack},
};

/// Starts the name of every added source, and so the path of each of its packs.
pub const SOURCE_PREFIX: &str = "added-";

/// Returns the bands of each added source.
pub async fn list_sources(store: &dyn Store) -> Result<Listing<Vec<RatingBand>>> {
    let mut listing = Listing::default();
    for key in store.list_keys(&Namespace::PuzzleIndex.create_key("")).await? {
        listing.push(store.get_text(&key).await?.map(|text| decode_index(&key.id, &text)).transpose())?;
    }
    Ok(listing)
}

pub async fn load_pack(store: &dyn Store, path: &str) -> Result<Option<Vec<Puzzle>>> {
    store.get_text(&Namespace::PuzzlePack.create_key(path)).await?.map(|text| decode_pack(path, &text)).transpose()
}

async fn has_equal_packs(store: &dyn Store, source: &str, packs: &[(String, String)]) -> Result<bool> {
    for (path, text) in packs {
        let file_name = path.rsplit('/').next().unwrap_or_default();
        let key = Namespace::PuzzlePack.create_key(&format!("{source}/{file_name}"));
        if store.get_text(&key).await?.as_ref() != Some(text) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Stores an encoded index and packs, each of which is a path and a text. Returns `false`, and stores nothing, if
/// another source has the same packs.
pub async fn add_source(store: &dyn Store, source: &str, index: String, packs: Vec<(String, String)>) -> Result<bool> {
    for other_source in store.list_names(Namespace::PuzzleIndex, "").await? {
        if has_equal_packs(store, &other_source, &packs).await? {
            return Ok(false);
        }
    }
    let mut transaction = Transaction::from_write(Namespace::PuzzleIndex.create_key(source), index);
    for (path, text) in packs {
        transaction.put(Namespace::PuzzlePack.create_key(&path), text);
    }
    store.commit(transaction).await.map(|()| true)
}

pub async fn delete_sources(store: &dyn Store) -> Result<()> {
    let mut keys = store.list_keys(&Namespace::PuzzleIndex.create_key("")).await?;
    keys.extend(store.list_keys(&Namespace::PuzzlePack.create_key(SOURCE_PREFIX)).await?);
    store.commit(Transaction::from_deletions(keys)).await
}
