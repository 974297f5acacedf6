//! The pages of shared lessons, courses and homework.

mod inbox;
mod lesson_frame;
mod overview;
mod results;

use std::sync::Arc;

pub use inbox::InboxPage;
use leptos::prelude::*;
use tabiya_chess::pgn::link;
use tabiya_tutor::content_package::ContentPackage;

use crate::{
    components::render_when_loaded,
    services::content_store::{self, ContentError},
};

const FAILURE_TITLE: &str = "This lesson cannot be opened";

/// A link that holds a lesson, a course or homework.
#[component]
pub fn PackageLinkPage(code: String) -> impl IntoView {
    let load_package = async move {
        let text = link::unpack(&code).map_err(ContentError::InvalidLink)?;
        Ok(content_store::add_package(&text).await?)
    };
    render_when_loaded(FAILURE_TITLE, load_package, overview::render_overview)
}

#[component]
pub fn SharedPackagePage(key: String, lesson: Option<String>) -> impl IntoView {
    let load_package = async move {
        let package = content_store::load_package(&key).await?;
        content_store::save_package(&package).await;
        Ok(package)
    };
    render_when_loaded(FAILURE_TITLE, load_package, move |package: Arc<ContentPackage>| {
        match lesson.as_ref().and_then(|id| package.find_lesson(id)).cloned() {
            Some(lesson) => lesson_frame::render_lesson_frame(&package, lesson),
            None => overview::render_overview(package),
        }
    })
}
