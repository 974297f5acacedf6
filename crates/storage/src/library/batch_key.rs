//! The names of batches.

use std::fmt;

use crate::{
    Key, Namespace, Result, Store, Transaction,
    ownership::{add_owner, is_visible, sees_unowned_items, split_owner},
};

/// A collection with one game in each batch, of which each profile sees its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PersonalCollection {
    Played,
    Reviewed,
    Saved,
}

impl PersonalCollection {
    pub const ALL: [PersonalCollection; 3] =
        [PersonalCollection::Played, PersonalCollection::Reviewed, PersonalCollection::Saved];

    pub fn from_id(id: &str) -> Option<PersonalCollection> {
        PersonalCollection::ALL.into_iter().find(|collection| collection.get_id() == id)
    }

    /// These ids sort after those of other collections, which start with a hexadecimal time.
    pub fn get_id(self) -> &'static str {
        match self {
            PersonalCollection::Played => "played",
            PersonalCollection::Reviewed => "own",
            PersonalCollection::Saved => "saved",
        }
    }

    pub fn get_name(self) -> &'static str {
        match self {
            PersonalCollection::Played => "Played here",
            PersonalCollection::Reviewed => "My reviewed games",
            PersonalCollection::Saved => "Saved",
        }
    }

    pub fn create_key(self, profile: &str, id: &str) -> BatchKey {
        BatchKey::new(self.get_id(), Some(profile), id)
    }

    /// Returns the key without an owner if that batch exists and `profile` sees it, and else the profile's own key.
    pub async fn resolve_key(self, store: &dyn Store, profile: &str, id: &str) -> Result<BatchKey> {
        let unowned = BatchKey::new(self.get_id(), None, id);
        let is_unowned = sees_unowned_items(profile) && store.get(&unowned.to_rows_key()).await?.is_some();
        Ok(if is_unowned { unowned } else { self.create_key(profile, id) })
    }
}

/// Written `COLLECTION/ID`, or `COLLECTION/OWNER~ID`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BatchKey {
    pub collection: String,
    pub owner: Option<String>,
    pub id: String,
}

impl BatchKey {
    pub fn new(collection: &str, owner: Option<&str>, id: &str) -> BatchKey {
        BatchKey { collection: collection.to_owned(), owner: owner.map(str::to_owned), id: id.to_owned() }
    }

    pub fn parse(text: &str) -> Option<BatchKey> {
        let (collection, name) = text.split_once('/')?;
        let (owner, id) = split_owner(name);
        Some(BatchKey::new(collection, owner, id))
    }

    pub fn get_personal_collection(&self) -> Option<PersonalCollection> {
        PersonalCollection::from_id(&self.collection)
    }

    pub fn is_visible_to(&self, profile: &str) -> bool {
        self.get_personal_collection().is_none() || is_visible(self.owner.as_deref(), profile)
    }

    pub fn to_rows_key(&self) -> Key {
        Namespace::BatchRows.create_key(&self.to_string())
    }

    pub(crate) fn to_text_key(&self) -> Key {
        Namespace::BatchText.create_key(&self.to_string())
    }

    pub(crate) fn add_deletion(&self, transaction: &mut Transaction) {
        transaction.delete(self.to_rows_key());
        transaction.delete(self.to_text_key());
    }
}

impl fmt::Display for BatchKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.owner {
            Some(owner) => write!(f, "{}/{}", self.collection, add_owner(owner, &self.id)),
            None => write!(f, "{}/{}", self.collection, self.id),
        }
    }
}
