//! Files and text that are dropped or pasted anywhere on the page.

use leptos::{ev, prelude::*};
use web_sys::{DataTransfer, Event, File};

use crate::{
    platform::{self, files},
    services::game_library::create_text_file,
};

/// Whether `event` targets a field that can hold `text`. An `input` cannot hold several lines.
fn is_field_input(event: &Event, text: &str) -> bool {
    platform::is_within(event, if text.trim().contains('\n') { "textarea" } else { "input, textarea" })
}

/// Listens until the calling component is disposed. Several files arrive concatenated as one.
pub fn listen_for_drop_and_paste(on_file: Callback<File>, on_text: Callback<String>) {
    let handle_transfer = move |event: &Event, transfer: Option<DataTransfer>| {
        let Some(transfer) = transfer else { return };
        match (transfer.files().and_then(files::join_files), transfer.get_data("text")) {
            (Some(file), _) => on_file.run(file),
            (None, Ok(text)) if !text.is_empty() && !is_field_input(event, &text) => on_text.run(text),
            _ => return,
        }
        event.prevent_default();
    };
    platform::add_window_listener(ev::dragover, |event| event.prevent_default());
    platform::add_window_listener(ev::drop, move |event| handle_transfer(&event, event.data_transfer()));
    platform::add_window_listener(ev::paste, move |event| handle_transfer(&event, event.clipboard_data()));
}

/// Like [`listen_for_drop_and_paste`], but passes text to `on_file` as a file.
pub fn listen_for_files(on_file: Callback<File>) {
    let on_text = Callback::new(move |text: String| {
        if let Some(file) = create_text_file(&text) {
            on_file.run(file);
        }
    });
    listen_for_drop_and_paste(on_file, on_text);
}
