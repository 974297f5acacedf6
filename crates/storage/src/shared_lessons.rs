//! Lessons, courses and homework that a learner has received or set. Each is stored as its file, under its digest.

use crate::{
    Key, Namespace, Result, Store, Transaction,
    ownership::{add_owner, list_visible_names, split_owner},
};

async fn list_visible_keys(store: &dyn Store, profile: &str, digest: &str) -> Result<Vec<Key>> {
    let names = list_visible_names(store, Namespace::SharedLesson, "", profile, digest).await?;
    let copies = names.iter().filter(|name| split_owner(name).1 == digest);
    Ok(copies.map(|name| Namespace::SharedLesson.create_key(name)).collect())
}

pub async fn has_lesson(store: &dyn Store, profile: &str, digest: &str) -> Result<bool> {
    Ok(!list_visible_keys(store, profile, digest).await?.is_empty())
}

pub fn create_write(profile: &str, digest: &str, text: &str) -> Transaction {
    Transaction::from_write(Namespace::SharedLesson.create_key(&add_owner(profile, digest)), text.to_owned())
}

/// Loads any profile's copy: the caller has the digest from a link or a pupil's result.
pub async fn load_lesson(store: &dyn Store, digest: &str) -> Result<Option<String>> {
    let names = store.list_names(Namespace::SharedLesson, "").await?;
    match names.iter().find(|name| split_owner(name).1 == digest) {
        Some(name) => store.get_text(&Namespace::SharedLesson.create_key(name)).await,
        None => Ok(None),
    }
}

/// Returns the digest and the text of each lesson that `profile` has, sorted by digest.
pub async fn list_lessons(store: &dyn Store, profile: &str) -> Result<Vec<(String, String)>> {
    let mut lessons = Vec::new();
    for name in list_visible_names(store, Namespace::SharedLesson, "", profile, "").await? {
        let text = store.get_text(&Namespace::SharedLesson.create_key(&name)).await?;
        lessons.extend(text.map(|text| (split_owner(&name).1.to_owned(), text)));
    }
    lessons.sort();
    lessons.dedup();
    Ok(lessons)
}

pub async fn delete_lesson(store: &dyn Store, profile: &str, digest: &str) -> Result<()> {
    store.commit(Transaction::from_deletions(list_visible_keys(store, profile, digest).await?)).await
}
