use leptos::{prelude::*, task::spawn_local};

use tabiya_messages::{Localize, text};

use super::deferred::Deferred;
use crate::{
    platform,
    services::{history::History, site_content::LoadFailure},
};

/// A page that says what went wrong, and offers a way on.
#[component]
pub fn Notice(title: &'static str, children: Children) -> impl IntoView {
    platform::set_title(title);
    view! {
        <section class="sheet narrow">
            <h1>{title}</h1>
            <div role="alert">{children()}</div>
            <p><a class="button" href="#/">"All lessons"</a></p>
        </section>
    }
}

/// Stands in for a page that needs the learner's history, which could not be read.
#[component]
pub fn HistoryFailure(history: History) -> impl IntoView {
    let get_cause =
        move || history.load_error.get().map(|error| text!("storage-history-unchanged", cause = error.to_message()));
    view! {
        <section class="sheet narrow">
            <h1>"Your progress could not be read"</h1>
            <p role="alert">{get_cause}</p>
            <div class="actions">
                <button class="primary" on:click=move |_| spawn_local(history.load_events())>"Try again"</button>
                <button on:click=move |_| history.loaded.set(true)>"Go on without it"</button>
            </div>
        </section>
    }
}

/// Calls `render` once `load` and the learner's history have completed, or shows the errors under `failure_title`.
pub fn render_when_loaded<T: Clone + Send + Sync + 'static>(
    failure_title: &'static str,
    load: impl Future<Output = Result<T, LoadFailure>> + 'static,
    render: impl Fn(T) -> AnyView + Clone + Send + 'static,
) -> impl IntoView {
    let history = expect_context::<History>();
    render_when_ready(move || history.loaded.get() && history.learner.read().is_some(), failure_title, load, render)
}

/// Like [`render_when_loaded`], but it waits only for `is_ready`.
pub fn render_when_ready<T: Clone + Send + Sync + 'static>(
    is_ready: impl Fn() -> bool + Send + Sync + 'static,
    failure_title: &'static str,
    load: impl Future<Output = Result<T, LoadFailure>> + 'static,
    render: impl Fn(T) -> AnyView + Clone + Send + 'static,
) -> impl IntoView {
    let loaded = RwSignal::new(None);
    spawn_local(async move { _ = loaded.try_set(Some(load.await)) });
    let ready = Memo::new(move |_| is_ready());
    let history = expect_context::<History>();
    let has_history_failed = Memo::new(move |_| history.has_load_failed());
    move || match loaded.get().filter(|_| ready.get()) {
        None if has_history_failed.get() => view! { <HistoryFailure history /> }.into_any(),
        None => view! { <p class="waiting">"Loading…"</p> }.into_any(),
        Some(Ok(value)) => {
            let render = render.clone();
            view! { <Deferred>{render(value)}</Deferred> }.into_any()
        }
        Some(Err(LoadFailure(errors))) => {
            let paragraphs = errors.iter().map(|error| view! { <p>{error.render()}</p> }).collect_view();
            view! { <Notice title=failure_title>{paragraphs}</Notice> }.into_any()
        }
    }
}
