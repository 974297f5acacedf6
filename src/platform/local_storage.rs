//! The `SettingsStore` that is backed by local storage.

use tabiya_storage::{Result, SettingsStore, StorageError};

use super::indexed_db::to_storage_error;

pub struct LocalStorage;

fn get_storage() -> Result<web_sys::Storage> {
    let storage = leptos::prelude::window().local_storage().map_err(to_storage_error)?;
    storage.ok_or_else(|| StorageError::Blocked { cause: "local storage is disabled".to_owned() })
}

impl SettingsStore for LocalStorage {
    fn get_item(&self, key: &str) -> Result<Option<String>> {
        get_storage()?.get_item(key).map_err(to_storage_error)
    }

    fn set_item(&self, key: &str, text: Option<&str>) -> Result<()> {
        let storage = get_storage()?;
        text.map_or_else(|| storage.remove_item(key), |text| storage.set_item(key, text)).map_err(to_storage_error)
    }
}
