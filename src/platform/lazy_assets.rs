//! The message catalogues and styles that are downloaded beside the WebAssembly modules.

use std::cell::Cell;

use futures::future;
use tabiya_messages::{Localize, add_catalogue};
use wasm_bindgen::prelude::*;
use wasm_split_helpers::SplitLoaderError;

use super::files::fetch_text;

#[wasm_bindgen(js_namespace = tabiya)]
extern "C" {
    /// Defined in `bootstrap.js`.
    #[wasm_bindgen(js_name = loadStyles, catch)]
    async fn load_styles(href: &str) -> Result<JsValue, JsValue>;
}

/// A part of the app could not be downloaded. A later attempt may succeed.
#[derive(Clone, Copy, Debug, Localize)]
#[localize(prefix = "chunk-error")]
pub struct ChunkError;

impl From<SplitLoaderError> for ChunkError {
    fn from(_: SplitLoaderError) -> ChunkError {
        ChunkError
    }
}

/// Returns the URL of a file in the code directory, whose name depends on the release.
pub fn get_code_url(file_name: &str) -> String {
    let meta = leptos::prelude::document().query_selector("meta[name=code]").ok().flatten();
    meta.and_then(|meta| meta.get_attribute("content")).unwrap_or_default() + file_name
}

/// Adds the messages in `file_name`, which `scripts/bundle_messages.js` writes.
pub async fn load_messages(file_name: &str) -> Result<(), ChunkError> {
    let source = fetch_text(&get_code_url(file_name)).await.map_err(|_| ChunkError)?;
    add_catalogue(source).map_err(|_| ChunkError)
}

async fn load_lazy_assets() -> Result<(), ChunkError> {
    thread_local!(static IS_LOADED: Cell<bool> = const { Cell::new(false) });
    if !IS_LOADED.get() {
        let styles_url = get_code_url("lazy.css");
        let (messages, styles) = future::join(load_messages("messages-lazy.txt"), load_styles(&styles_url)).await;
        messages.and(styles.map_err(|_| ChunkError))?;
        IS_LOADED.set(true);
    }
    Ok(())
}

/// Awaits the call of a `#[wasm_split]` function, and the messages and styles that lazy code needs.
/// The function may run before they arrive, so it must not render text: it returns a value or a function that does.
pub async fn load_chunk<T>(call: impl Future<Output = Result<T, ChunkError>>) -> Result<T, ChunkError> {
    let (value, assets) = future::join(call, load_lazy_assets()).await;
    assets.and(value)
}
