//! The banners for storage failures.

use leptos::{ev, prelude::*};
use tabiya_messages::Localize;
use tabiya_storage::StorageError;

use crate::{
    route::BACKUP_HREF,
    services::storage::{self, AlertScope, FailureAlert},
};

fn render_alert(FailureAlert { message, error, retry, scope }: FailureAlert) -> AnyView {
    let has_unsaved_data = scope == AlertScope::UnsavedData;
    let text = message.render();
    let remove_alert = move || storage::remove_alert(&message);
    let retry_button = retry.map(|retry| {
        let remove_alert = remove_alert.clone();
        let on_click = move |_| {
            remove_alert();
            retry();
        };
        view! { <button on:click=on_click>"Try again"</button> }
    });
    view! {
        <div class="storage-notice warning" role="alert">
            <span><b>{text}</b>" "<span class="cause">{error.to_message().render()}</span></span>
            {retry_button}
            <a class="button" hidden=!has_unsaved_data href=BACKUP_HREF>"Save a backup"</a>
            <button hidden=has_unsaved_data on:click=move |_| remove_alert()>"Dismiss"</button>
        </div>
    }
    .into_any()
}

#[component]
pub fn StorageAlerts() -> impl IntoView {
    window_event_listener(ev::beforeunload, |event| {
        let is_retryable = |alert: &FailureAlert| {
            alert.scope == AlertScope::UnsavedData && !matches!(alert.error, StorageError::Blocked { .. })
        };
        if untrack(storage::list_alerts).iter().any(is_retryable) {
            event.prevent_default();
        }
    });
    || storage::list_alerts().into_iter().map(render_alert).collect_view()
}
