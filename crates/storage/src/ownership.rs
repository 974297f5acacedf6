//! The owners of personal items, such as games and received homework.
//!
//! A personal item's name is `PROFILE~ID`. Release 0.1.0 stored most items without an owner, and showed them to every
//! profile. They stay visible to the profiles that it created, whose ids lack [`PROFILE_PREFIX`].

use crate::{Namespace, Result, Store};

const PROFILE_PREFIX: &str = "learner-";
const SEPARATOR: char = '~';

pub fn create_profile_id(unique_id: &str) -> String {
    format!("{PROFILE_PREFIX}{unique_id}")
}

/// Whether the profile sees the items and settings that have no owner.
pub fn sees_unowned_items(profile: &str) -> bool {
    !profile.starts_with(PROFILE_PREFIX)
}

pub(crate) fn add_owner(profile: &str, id: &str) -> String {
    format!("{profile}{SEPARATOR}{id}")
}

/// Splits an item's name into its owner and its id.
pub(crate) fn split_owner(name: &str) -> (Option<&str>, &str) {
    name.split_once(SEPARATOR).map_or((None, name), |(owner, id)| (Some(owner), id))
}

pub(crate) fn is_visible(owner: Option<&str>, profile: &str) -> bool {
    owner.map_or(sees_unowned_items(profile), |owner| owner == profile)
}

/// Lists the names, without `directory`, of the items that `profile` sees and whose ids start with `id_prefix`.
pub(crate) async fn list_visible_names(
    store: &dyn Store,
    namespace: Namespace,
    directory: &str,
    profile: &str,
    id_prefix: &str,
) -> Result<Vec<String>> {
    let mut names = store.list_names(namespace, &[directory, &add_owner(profile, id_prefix)].concat()).await?;
    if sees_unowned_items(profile) {
        let unowned = store.list_names(namespace, &[directory, id_prefix].concat()).await?;
        names.extend(unowned.into_iter().filter(|name| !name.contains(SEPARATOR)));
    }
    Ok(names.into_iter().map(|name| name[directory.len()..].to_owned()).collect())
}
