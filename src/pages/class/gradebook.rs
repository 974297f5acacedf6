//! One homework's page for the coach: its link, the import form and the gradebook.

use std::sync::Arc;

use leptos::prelude::*;
use tabiya_messages::{Message, message};
use tabiya_storage::{
    Key,
    records::submission::{LINK_MARKER, encode_link_code},
    submissions,
};
use tabiya_tutor::{
    authoring::create_slug,
    content_package::ContentPackage,
    homework::{Gradebook, GradebookRow, Submission, encode_gradebook_csv},
};

use super::{
    gradebook_tables::{render_grid, render_weak_topics, render_wrong_answers},
    import_form::ResultImportForm,
};
use crate::{
    components::{Icon, render_share_box, render_when_loaded},
    platform::{self, files},
    services::{
        confirmation::run_if_confirmed,
        content_store::{self, ContentError},
        site_content::{self, LoadFailure},
        storage::{self, get_store},
    },
};

/// The stored submissions of one homework.
#[derive(Clone, Copy)]
struct SubmissionList {
    homework: StoredValue<Arc<ContentPackage>>,
    /// Parallel to `submissions`.
    keys: StoredValue<Vec<Key>>,
    submissions: RwSignal<Vec<Submission>>,
}

impl SubmissionList {
    fn load_submissions(self) {
        storage::run_storage_task(message!("gradebook-results-not-read"), move || async move {
            let Some(homework) = self.homework.try_get_value() else { return Ok(()) };
            let listing = submissions::list_submissions(get_store(), &homework.key).await?;
            storage::report_unreadable_items(listing.unreadable);
            let (keys, submissions) = listing.items.into_iter().unzip();
            self.keys.try_set_value(keys);
            self.submissions.try_set(submissions);
            Ok(())
        });
    }

    fn confirm_removal(self, row: &GradebookRow) {
        let Some(key) = self.keys.read_value().get(row.submission_index).cloned() else { return };
        run_if_confirmed(message!("gradebook-confirm-removal", name = row.pupil_name), "Remove", move || {
            storage::run_storage_task(message!("gradebook-result-not-removed"), move || {
                let key = key.clone();
                async move { submissions::delete_submission(get_store(), &key).await.map(|()| self.load_submissions()) }
            });
        });
    }

    /// Returns `None` if there is no submission, or the concepts are not loaded. Subscribes to both.
    fn build_gradebook(self) -> Option<Gradebook> {
        let submissions = Some(self.submissions.read()).filter(|submissions| !submissions.is_empty())?;
        Some(Gradebook::new(&self.homework.get_value(), &submissions, &*site_content::get_concepts()?))
    }

    fn encode_links(self) -> String {
        let submissions = self.submissions.read_untracked();
        submissions.iter().flat_map(encode_link_code).map(|code| format!("{LINK_MARKER}{code}\n\n")).collect()
    }

    fn create_file_name(self, suffix: &str) -> String {
        create_slug(&self.homework.read_value().title, "homework") + suffix
    }

    fn download_file(self, suffix: &str, text: &str) {
        files::download_file(&self.create_file_name(suffix), gloo_file::Blob::new(text));
    }
}

fn render_results(list: SubmissionList, gradebook: Gradebook, on_remove: Callback<GradebookRow>) -> impl IntoView {
    view! {
        {render_grid(&gradebook, on_remove)}
        {render_weak_topics(&gradebook)}
        {render_wrong_answers(&gradebook)}
        <section class="actions">
            <button on:click=move |_| list.download_file(".csv", &encode_gradebook_csv(&gradebook))>"Export CSV"</button>
            <button on:click=move |_| list.download_file("-results.txt", &list.encode_links())>"Save all results as a file"</button>
        </section>
    }
}

fn render_homework(homework: Arc<ContentPackage>, initial_notices: Vec<Message>) -> AnyView {
    platform::set_title(&homework.title);
    let list = SubmissionList {
        homework: StoredValue::new(homework.clone()),
        keys: StoredValue::default(),
        submissions: RwSignal::default(),
    };
    list.load_submissions();
    let on_change = Callback::new(move |()| list.load_submissions());
    let on_remove = Callback::new(move |row| list.confirm_removal(&row));
    let file = (list.create_file_name(".md"), homework.text.clone());
    view! {
        <div class="sheet library">
            <a class="crumb" href="#/class">{Icon::Back.view()}"All homework"</a>
            <h1>{homework.title.clone()}</h1>
            <div class="box">
                <h2>"1. Send this to your pupils"</h2>
                {render_share_box("Link to this homework", content_store::create_link(&homework.text), file)}
                <h2>"2. Add what they send back"</h2>
                <ResultImportForm homework_key=homework.key.clone() initial_notices on_change />
                <p class="about">"There is no server, so results are not tamper-proof: a pupil could look up the answers, start again, or forge a result."</p>
            </div>
            {move || list.build_gradebook().map(|gradebook| render_results(list, gradebook, on_remove))}
        </div>
    }
    .into_any()
}

pub fn render_gradebook_page(homework_key: String, initial_notices: Vec<Message>) -> AnyView {
    let load_homework = async move {
        content_store::load_package(&homework_key).await.map_err(|error| match error {
            ContentError::NotFound => LoadFailure::from(message!("gradebook-homework-missing")),
            error => error.into(),
        })
    };
    render_when_loaded("That homework cannot be opened in this browser", load_homework, move |homework| {
        render_homework(homework, initial_notices.clone())
    })
    .into_any()
}
