//! Imports pupils' results from pasted text and from dropped or selected files.

use leptos::{prelude::*, task::spawn_local};
use tabiya_messages::{Localize, Message, message};
use tabiya_storage::{Result, submissions};

use crate::{
    components::files::listen_for_drop_and_paste,
    platform::files,
    services::{
        durability,
        storage::{self, get_store},
    },
};

/// In bytes.
const MAX_FILE_SIZE: f64 = (10 << 20) as f64;

/// Stores every result in `text`, or none. Returns the notices for the coach.
pub async fn import_results(text: &str, homework_key: &str) -> Result<Vec<Message>> {
    let summary = submissions::import_links(get_store(), text, homework_key).await?;
    durability::request_persistence();
    Ok(summary.list_notices().iter().map(Localize::to_message).collect())
}

#[component]
pub fn ResultImportForm(homework_key: String, initial_notices: Vec<Message>, on_change: Callback<()>) -> impl IntoView {
    let notices = RwSignal::new(initial_notices);
    let pasted_text = RwSignal::new(String::new());
    let on_text = Callback::new(move |text: String| {
        let homework_key = homework_key.clone();
        storage::run_storage_task(message!("submission-import-failed"), move || {
            let text = text.clone();
            let homework_key = homework_key.clone();
            async move {
                notices.try_set(import_results(&text, &homework_key).await?);
                if pasted_text.try_get_untracked() == Some(text) {
                    pasted_text.set(String::new());
                }
                on_change.try_run(());
                Ok(())
            }
        });
    });
    let on_file = Callback::new(move |file: web_sys::File| {
        if file.size() > MAX_FILE_SIZE {
            return notices.set(vec![message!("submission-file-too-large")]);
        }
        spawn_local(async move {
            match files::read_text(&file.into()).await {
                Some(text) => _ = on_text.try_run(text),
                None => _ = notices.try_set(vec![message!("submission-file-unreadable")]),
            }
        });
    });
    listen_for_drop_and_paste(on_file, on_text);
    let pick_files = move |event| {
        if let Some(file) = files::take_selected_file(&event) {
            on_file.run(file);
        }
    };
    view! {
        <textarea rows="2" aria-label="Result links" placeholder="Paste your pupils' messages here, all at once, or drop their files on this page" bind:value=pasted_text></textarea>
        <div class="row">
            <button class="primary" on:click=move |_| on_text.run(pasted_text.get_untracked())>"Add results"</button>
            <label class="button">"Open files"<input class="unseen" type="file" multiple on:change=pick_files /></label>
            <span role="status">{move || notices.read().iter().map(Message::render).collect::<Vec<_>>().join(" ")}</span>
        </div>
    }
}
