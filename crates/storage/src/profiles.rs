//! Removing a learner.

use tabiya_tutor::progress::Event;

use crate::{
    Namespace, Result, Store, events,
    library::{self, PersonalCollection},
    ownership::{add_owner, split_owner},
    submissions,
};

/// Stores `deletion`, which deletes the profile's events, and deletes the items that only this profile sees. Homework
/// with collected results is kept, since the results cannot be shown without it.
pub async fn delete_profile(store: &dyn Store, profile: &str, deletion: Option<&Event>) -> Result<()> {
    let mut transaction = events::create_write(deletion);
    let prefix = add_owner(profile, "");
    for collection in PersonalCollection::ALL {
        for key in library::list_batch_keys(store, &format!("{}/{prefix}", collection.get_id())).await? {
            key.add_deletion(&mut transaction);
        }
    }
    for key in store.list_keys(&Namespace::ReviewQueue.create_key(&prefix)).await? {
        transaction.delete(key);
    }
    let submission_counts = submissions::count_submissions(store).await?;
    for name in store.list_names(Namespace::SharedLesson, &prefix).await? {
        if !submission_counts.contains_key(split_owner(&name).1) {
            transaction.delete(Namespace::SharedLesson.create_key(&name));
        }
    }
    store.commit(transaction).await
}
