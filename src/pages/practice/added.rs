//! The section that adds an extract of Lichess's puzzle file to the bank.

use leptos::{ev, prelude::*, task::spawn_local};
use tabiya_messages::{Localize, Message, message, text};

use crate::{
    platform::{self, files},
    services::puzzle_bank::{self, PuzzleBankError, PuzzleBankUpdate, PuzzleCounts},
};

fn describe_result(result: Result<PuzzleBankUpdate, PuzzleBankError>) -> Vec<Message> {
    match result {
        Ok(update) => {
            let mut sentences = vec![update.to_message()];
            if let PuzzleBankUpdate::Added { warnings, .. } = update {
                sentences.extend(warnings);
            }
            sentences
        }
        Err(error) => vec![message!("puzzle-bank-unchanged", cause = error)],
    }
}

#[component]
pub fn AddedPuzzleFiles(sizes: RwSignal<PuzzleCounts>) -> impl IntoView {
    let status = RwSignal::new(Vec::<Message>::new());
    let show_result = move |result| {
        status.try_set(describe_result(result));
        sizes.try_set(puzzle_bank::count_puzzles());
    };
    let add_file = move |file: Option<web_sys::File>| {
        let Some(file) = file else { return };
        status.set(vec![message!("puzzle-bank-reading", file_name = file.name())]);
        if let Some(section) = document().get_element_by_id("added") {
            platform::scroll_into_view(&section);
        }
        spawn_local(async move { show_result(puzzle_bank::add_file(&file).await) });
    };
    let remove_files = move |_| spawn_local(async move { show_result(puzzle_bank::delete_added_files().await) });
    platform::add_window_listener(ev::dragover, |event| event.prevent_default());
    platform::add_window_listener(ev::drop, move |event| {
        event.prevent_default();
        add_file(event.data_transfer().and_then(|transfer| transfer.files()?.get(0)));
    });
    let describe_size = move || match sizes.get() {
        PuzzleCounts { total, added: 0 } => text!("puzzle-bank-size", count = total),
        PuzzleCounts { total, added } => text!("puzzle-bank-size-with-added", count = total, added_count = added),
    };
    view! {
        <section id="added">
            <h2>"More puzzles"</h2>
            <p class="lede">{describe_size}" Drop an extract of Lichess's free puzzle file on this page to add it. People have rated those, so they come first."</p>
            <div class="actions">
                <label class="button">"Add a puzzle file"
                    <input class="unseen" type="file" accept=".csv,.zst,.tsv,.txt" on:change=move |event| add_file(files::take_selected_file(&event)) />
                </label>
                <button class="quiet" hidden=move || sizes.get().added == 0 on:click=remove_files>"Remove the added puzzles"</button>
            </div>
            <p class="told" role="status">{move || status.read().iter().map(Message::render).collect::<Vec<_>>().join(" ")}</p>
        </section>
    }
}
