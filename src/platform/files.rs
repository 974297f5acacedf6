//! Files from the site and from the user's disk.

use gloo_file::{Blob, ObjectUrl};
use leptos::prelude::*;
use tabiya_messages::Localize;
use wasm_bindgen::JsCast;

#[derive(Clone, Debug, Localize)]
#[localize(prefix = "fetch-error")]
pub enum SiteFileError {
    NotFound { path: String },
    Failed { path: String },
}

impl std::error::Error for SiteFileError {}

pub async fn fetch_text(path: &str) -> Result<String, SiteFileError> {
    let failed = || SiteFileError::Failed { path: path.to_owned() };
    let response = gloo_net::http::Request::get(path).send().await.map_err(|_| failed())?;
    match response.status() {
        200 => read_text(&Blob::new(&*response.binary().await.map_err(|_| failed())?)).await.ok_or_else(failed),
        404 => Err(SiteFileError::NotFound { path: path.to_owned() }),
        _ => Err(failed()),
    }
}

pub async fn read_text(blob: &Blob) -> Option<String> {
    gloo_file::futures::read_as_text(blob).await.ok()
}

/// Several files as one. Each game's encoding is still worked out on its own.
pub fn join_files(files: web_sys::FileList) -> Option<web_sys::File> {
    if files.length() < 2 {
        return files.get(0);
    }
    let parts = (0..files.length()).flat_map(|index| [files.get(index).into(), wasm_bindgen::JsValue::from("\n\n")]);
    web_sys::File::new_with_blob_sequence(&parts.collect::<js_sys::Array>(), &format!("{} files", files.length())).ok()
}

/// The files picked in an `<input type="file">`. The input is emptied, so that the same file can be picked again.
pub fn take_selected_file(event: &web_sys::Event) -> Option<web_sys::File> {
    let input: web_sys::HtmlInputElement = event_target(event);
    let file = join_files(input.files()?);
    input.set_value("");
    file
}

pub fn download_file(name: &str, contents: Blob) {
    let url = ObjectUrl::from(contents);
    if let Ok(link) = document().create_element("a") {
        let link: web_sys::HtmlAnchorElement = link.unchecked_into();
        link.set_href(&url);
        link.set_download(name);
        link.click();
    }
    // The browser reads from the address after the click has returned.
    set_timeout(move || drop(url), std::time::Duration::from_secs(60));
}
