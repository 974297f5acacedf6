//! The coach's homework pages: setting homework, importing results, and the gradebook.

mod assignment_form;
mod gradebook;
mod gradebook_tables;
mod import_form;
mod result_link;

use leptos::prelude::*;
pub use result_link::ResultPage;

use crate::services::content_store::DRAFT_SOURCE;

/// `homework` is a homework's key, or the source of a draft with which to start a new one.
#[component]
pub fn ClassPage(homework: Option<String>) -> impl IntoView {
    match homework {
        Some(key) if !key.starts_with(DRAFT_SOURCE) => gradebook::render_gradebook_page(key, Vec::new()),
        draft_source => assignment_form::render_assignment_page(draft_source),
    }
}
