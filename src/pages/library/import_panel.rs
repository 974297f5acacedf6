//! Imports the files that are picked, dropped or pasted, and reports on them.

use leptos::prelude::*;
use tabiya_chess::{Color, pgn};
use tabiya_messages::{message, text};
use web_sys::File;

use crate::{
    components::files::{FileButton, listen_for_files},
    navigation,
    services::{
        game_library::{self, GameImporter, ImportProgress, ImportResult, ImportSummary},
        storage,
    },
};

#[derive(Clone, Copy)]
struct ImportController {
    /// `None` unless an import is running.
    progress: RwSignal<Option<ImportProgress>>,
    /// The name of the last file, and its summary.
    outcome: RwSignal<Option<(String, ImportSummary)>>,
    is_stop_requested: StoredValue<bool>,
    /// Started with the page, so that the first import does not wait for them.
    idle_workers: StoredValue<Option<GameImporter>, LocalStorage>,
    on_done: Callback<String>,
}

impl ImportController {
    fn start_import(self, file: File, stores_single_game: bool) {
        storage::run_storage_task(message!("library-games-not-added"), move || {
            let file = file.clone();
            let importer = self.acquire_importer();
            async move {
                match importer {
                    Some(importer) => self.run_import(importer, &file, stores_single_game).await,
                    None => Ok(()),
                }
            }
        });
    }

    /// Returns `None` if an import is running.
    fn acquire_importer(self) -> Option<GameImporter> {
        if self.progress.try_get_untracked().flatten().is_some() {
            return None;
        }
        self.progress.try_set(Some(ImportProgress::default()));
        self.outcome.try_set(None);
        self.is_stop_requested.try_set_value(false);
        Some(self.idle_workers.try_update_value(Option::take).flatten().unwrap_or_else(GameImporter::start_workers))
    }

    /// Continues after the page is closed.
    async fn run_import(
        self,
        importer: GameImporter,
        file: &File,
        stores_single_game: bool,
    ) -> tabiya_storage::Result<()> {
        let report_progress = move |progress| {
            self.progress.try_set(Some(progress));
            self.is_stop_requested.try_get_value() != Some(true)
        };
        let result = importer.import_file(file, stores_single_game, report_progress).await;
        let is_page_open = self.progress.try_set(None).is_none();
        match result? {
            _ if !is_page_open => {}
            ImportResult::Single(text) => {
                if let Some(entry) = pgn::read_all(&text).first() {
                    navigation::open_analysis(entry, Color::White);
                }
            }
            ImportResult::Stored(summary) => {
                self.on_done.run(summary.collection.clone());
                self.outcome.set(Some((file.name(), summary)));
            }
        }
        Ok(())
    }
}

fn describe_summary(name: &str, summary: &ImportSummary) -> String {
    let count = summary.game_count;
    match summary {
        ImportSummary { failure: Some(cause), .. } => {
            text!("import-incomplete", name = name, cause = cause, count = count)
        }
        ImportSummary { game_count: 0, .. } => text!("import-empty", name = name),
        ImportSummary { is_duplicate: true, .. } => text!("import-duplicate", name = name),
        ImportSummary { invalid_game_count: 0, .. } => text!("import-complete", name = name, count = count),
        ImportSummary { invalid_game_count, .. } => {
            text!("import-with-errors", name = name, count = count, invalid_count = invalid_game_count)
        }
    }
}

#[component]
pub fn ImportPanel(
    /// Gets the id of the collection that holds the imported games.
    on_done: Callback<String>,
) -> impl IntoView {
    let progress = RwSignal::new(None);
    let outcome = RwSignal::new(None);
    let is_stop_requested = StoredValue::new(false);
    let idle_workers = StoredValue::new_local(Some(GameImporter::start_workers()));
    let controller = ImportController { progress, outcome, is_stop_requested, idle_workers, on_done };
    if let Some(file) = game_library::take_pending_file() {
        controller.start_import(file, false);
    }
    let on_file = Callback::new(move |file| controller.start_import(file, true));
    listen_for_files(on_file);

    let is_importing = Memo::new(move |_| progress.get().is_some());
    let describe_status = move || match (progress.get(), &*outcome.read()) {
        (Some(ImportProgress { is_storing: true, game_count, .. }), _) => text!("import-storing", count = game_count),
        (Some(_), _) => text!("import-reading"),
        (None, Some((name, summary))) => describe_summary(name, summary),
        (None, None) => String::new(),
    };
    let render_problems = move || {
        let problems = outcome.get().filter(|_| !is_importing.get())?.1.problems;
        let items =
            problems.iter().map(|problem| view! { <li>{text!("sentence", clause = problem)}</li> }).collect_view();
        (!problems.is_empty()).then(|| view! { <ul class="problems" tabindex="0">{items}</ul> })
    };
    view! {
        <div class="importer">
            <FileButton on_file />
            {move || is_importing.get().then(|| view! {
                <progress aria-label="File read" value=move || progress.get().unwrap_or_default().fraction></progress>
                <span>{move || text!("count-games", count = progress.get().unwrap_or_default().game_count)}</span>
                <button on:click=move |_| is_stop_requested.set_value(true)>"Stop"</button>
            })}
            <span role="status">{describe_status}</span>
        </div>
        {render_problems}
    }
}
