//! Downloads a collection of the library as PGN.

use js_sys::{Array, Uint8Array};
use tabiya_messages::message;
use tabiya_storage::{Result, library};

use super::{
    settings::get_profile,
    storage::{self, get_store},
};
use crate::platform::{files, indexed_db::to_storage_error};

async fn download_collection(collection: String, file_name: String) -> Result<()> {
    let parts = Array::new();
    for key in library::list_collection(get_store(), &get_profile(), &collection).await? {
        let text = library::load_text(get_store(), &key).await?.unwrap_or_default();
        parts.push(&Uint8Array::from(text.as_bytes()));
    }
    files::download_file(
        &file_name,
        web_sys::Blob::new_with_u8_array_sequence(&parts).map_err(to_storage_error)?.into(),
    );
    Ok(())
}

/// Downloads every game that the current profile sees, or nothing.
pub fn export_collection(collection: String, file_name: String) {
    storage::run_storage_task(message!("storage-export-failed"), move || {
        download_collection(collection.clone(), file_name.clone())
    });
}
