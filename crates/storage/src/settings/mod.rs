//! Settings: small JSON values under keys of the form `tabiya.VERSION.NAME`.

mod catalog;
mod migrations;
mod user_text;

pub use catalog::*;
use serde::{Serialize, de::DeserializeOwned};
pub use user_text::archive_text;

use crate::{
    Result, SettingsStore,
    ownership::sees_unowned_items,
    records::{decode_json, encode_json},
};

/// Reads a setting's value from the keys of version 1. The second argument is the profile.
type Migration<T> = fn(&dyn SettingsStore, &str) -> Result<Option<T>>;

pub struct Setting<T> {
    key: &'static str,
    /// Each profile has its own value, under `KEY.PROFILE`.
    is_personal: bool,
    create_default: fn() -> T,
    migration: Option<Migration<T>>,
}

impl<T> Clone for Setting<T> {
    fn clone(&self) -> Setting<T> {
        *self
    }
}

impl<T> Copy for Setting<T> {}

impl<T> Setting<T> {
    const fn for_device(key: &'static str, create_default: fn() -> T) -> Setting<T> {
        Setting { key, is_personal: false, create_default, migration: None }
    }

    const fn for_profile(key: &'static str, create_default: fn() -> T) -> Setting<T> {
        Setting { key, is_personal: true, create_default, migration: None }
    }

    const fn with_migration(self, migration: Migration<T>) -> Setting<T> {
        Setting { migration: Some(migration), ..self }
    }

    /// A device's setting ignores `profile`, here and in the other methods.
    pub fn get_key(&self, profile: &str) -> String {
        if self.is_personal { format!("{}.{profile}", self.key) } else { self.key.to_owned() }
    }

    pub fn get_default(&self) -> T {
        (self.create_default)()
    }
}

impl<T: Serialize + DeserializeOwned> Setting<T> {
    /// Returns the stored value, or else the migrated value of version 1, or else the default.
    pub fn read(&self, store: &dyn SettingsStore, profile: &str) -> Result<T> {
        let value = match (read_json(store, &self.get_key(profile))?, self.migration) {
            (None, Some(migrate)) if !self.is_personal || sees_unowned_items(profile) => migrate(store, profile)?,
            (value, _) => value,
        };
        Ok(value.unwrap_or_else(self.create_default))
    }

    pub fn encode_value(&self, value: &T) -> String {
        encode_json(value)
    }

    pub fn decode_value(&self, text: &str) -> Option<T> {
        decode_json(self.key, text).ok()
    }

    pub fn write(&self, store: &dyn SettingsStore, profile: &str, value: &T) -> Result<()> {
        store.set_item(&self.get_key(profile), Some(&encode_json(value)))
    }
}

fn read_json<T: DeserializeOwned>(store: &dyn SettingsStore, key: &str) -> Result<Option<T>> {
    store.get_item(key)?.map(|text| decode_json(key, &text)).transpose()
}
