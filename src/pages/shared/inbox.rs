//! The list of shared packages, and the form that opens one from a file or a URL.

use std::collections::BTreeMap;

use leptos::{prelude::*, task::spawn_local};
use tabiya_engines::{HttpError, http::HttpResponse};
use tabiya_messages::{Message, message};
use tabiya_storage::{shared_lessons, submissions};
use tabiya_tutor::lesson::MAX_SIZE;

use crate::{
    components::{
        Icon, IconButton,
        files::{FileButton, listen_for_drop_and_paste},
        render_link_box,
    },
    platform::{self, address, files, web},
    route::Route,
    services::{
        confirmation::run_if_confirmed,
        content_store::{self, ContentError},
        settings::get_profile,
        storage::{self, get_store},
    },
};

const FETCH_TIMEOUT_MS: u32 = 20_000;

#[derive(Clone)]
enum InboxError {
    InvalidUrl,
    HttpStatus { host: String, status: u16 },
    Unreachable { host: String, cause: HttpError },
    UnreadableFile,
    Content(ContentError),
}

impl InboxError {
    fn list_messages(self) -> Vec<Message> {
        match self {
            InboxError::InvalidUrl => vec![message!("inbox-invalid-url")],
            InboxError::HttpStatus { host, status } => vec![message!("inbox-http-status", host, status)],
            InboxError::Unreachable { host, cause } => vec![message!("inbox-unreachable", host, cause)],
            InboxError::UnreadableFile => vec![message!("inbox-unreadable-file")],
            InboxError::Content(error) => error.list_messages(),
        }
    }
}

async fn open_text(text: &str) -> Result<(), InboxError> {
    let package = content_store::add_package(text).await.map_err(InboxError::Content)?;
    address::navigate(&Route::shared(&package.key, None, None));
    Ok(())
}

async fn open_file(file: web_sys::File) -> Result<(), InboxError> {
    // The parser rejects a text above `MAX_SIZE`, which this prefix exceeds in any encoding.
    let prefix = file.slice_with_f64_and_f64(0.0, 4.0 * MAX_SIZE as f64).map_err(|_| InboxError::UnreadableFile)?;
    open_text(&files::read_text(&prefix.into()).await.ok_or(InboxError::UnreadableFile)?).await
}

/// A link to a package is followed, and any other URL is fetched.
async fn open_url(text: String) -> Result<(), InboxError> {
    let route = text.split_once('#').map(|(_, fragment)| Route::parse("", fragment));
    if let Some(route @ (Route::PackageLink { .. } | Route::Inbox { .. })) = route {
        address::navigate(&route);
        return Ok(());
    }
    let url = web_sys::Url::new(text.trim()).ok().filter(|url| ["https:", "http:"].contains(&url.protocol().as_str()));
    let url = url.ok_or(InboxError::InvalidUrl)?;
    match web::fetch_text(&url.href(), &[], FETCH_TIMEOUT_MS, MAX_SIZE).await {
        Ok(HttpResponse { status: 200, body }) => open_text(&body).await,
        Ok(HttpResponse { status, .. }) => Err(InboxError::HttpStatus { host: url.host(), status }),
        Err(cause) => Err(InboxError::Unreachable { host: url.host(), cause }),
    }
}

fn render_package_list() -> impl IntoView {
    let packages = RwSignal::new(Vec::new());
    let result_counts = RwSignal::new(BTreeMap::new());
    let load_list = move || {
        storage::run_storage_task(message!("inbox-list-not-read"), move || async move {
            result_counts.try_set(submissions::count_submissions(get_store()).await?);
            packages.try_set(shared_lessons::list_lessons(get_store(), &get_profile()).await?);
            Ok(())
        });
    };
    load_list();
    let delete_package = move |key: String| {
        storage::run_storage_task(message!("inbox-lesson-not-removed"), move || {
            let key = key.clone();
            async move { shared_lessons::delete_lesson(get_store(), &get_profile(), &key).await.map(|()| load_list()) }
        });
    };
    let render_item = move |(key, text): (String, String)| {
        let title = content_store::read_title(&text);
        let href = Route::shared(&key, None, None).href();
        let result_count = result_counts.read().get(&key).copied().unwrap_or(0);
        let question = message!("inbox-confirm-removal", title, result_count);
        let confirm_removal = move || {
            let key = key.clone();
            run_if_confirmed(&question, "Remove", move || delete_package(key));
        };
        view! { <li><a href=href><strong>{title}</strong></a><IconButton icon=Icon::Cross label="Remove" on_press=confirm_removal /></li> }
    };
    view! { <section><ol class="games">{move || packages.get().into_iter().map(render_item).collect_view()}</ol></section> }
}

/// `url` comes from a link. It is fetched only on a click, since the request reveals the visit to its host.
#[component]
pub fn InboxPage(url: Option<String>) -> impl IntoView {
    platform::set_title("Shared lessons");
    let is_from_link = url.is_some();
    let url = RwSignal::new(url.unwrap_or_default());
    let error = RwSignal::new(None);
    let on_file = Callback::new(move |file| spawn_local(async move { _ = error.try_set(open_file(file).await.err()) }));
    let on_text =
        Callback::new(move |text: String| spawn_local(async move { _ = error.try_set(open_text(&text).await.err()) }));
    listen_for_drop_and_paste(on_file, on_text);
    let submit_url = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let url = url.get_untracked();
        spawn_local(async move { _ = error.try_set(open_url(url).await.err()) });
    };
    let render_short_link =
        move || render_link_box("Link that fetches it", address::create_link(&Route::Inbox { url: Some(url.get()) }));
    view! {
        <div class="sheet library">
            <h1>{if is_from_link { "Someone has shared a lesson with you" } else { "Shared lessons" }}</h1>
            <p class="lede">{if is_from_link { "It is kept at the address below. Open it to fetch it from there." } else { "Lessons, courses and homework from other people. Open a file, or the address of one." }}</p>
            <div class="box">
                <form class="row" on:submit=submit_url>
                    <input aria-label="Address" placeholder="https://…" autocapitalize="off" bind:value=url />
                    <button class="primary">"Open"</button>
                    <FileButton on_file is_quiet=true />
                </form>
                <div role="status">{move || error.get().map(InboxError::list_messages).unwrap_or_default().into_iter().map(|message| view! { <p>{message.render()}</p> }).collect_view()}</div>
                <details hidden=move || is_from_link || !url.read().starts_with("http")><summary>"A short link that fetches this address"</summary>{render_short_link}</details>
            </div>
            {render_package_list()}
        </div>
    }
}
