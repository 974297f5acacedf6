//! The profiles of those who share this browser.

use leptos::prelude::*;
use tabiya_messages::message;
use tabiya_storage::profiles;
use tabiya_tutor::progress::{EventKind, FIRST_PROFILE, Profile};

use crate::{
    components::prompt_for_name,
    services::{
        confirmation::run_if_confirmed,
        history::History,
        storage::{self, get_store},
    },
};

/// Does nothing if another tab has switched away from `profile_id`, since the deletion is of the current profile's events.
fn remove_profile(history: History, profile_id: String) {
    storage::run_storage_task(message!("progress-remove-failed"), move || {
        let profile_id = profile_id.clone();
        async move {
            if history.is_current_profile(&profile_id) {
                let deletion = history.create_deletion(|_: &EventKind| true);
                profiles::delete_profile(get_store(), &profile_id, deletion.as_ref()).await?;
                history.publish_events(deletion);
                history.switch_profile(FIRST_PROFILE);
            }
            Ok(())
        }
    });
}

#[component]
pub fn Learners() -> impl IntoView {
    let history = expect_context::<History>();
    let profiles = Memo::new(move |_| history.log.read().list_profiles());
    let current_id = Memo::new(move |_| history.log.read().get_profile().to_owned());
    let get_current =
        move || profiles.get_untracked().into_iter().find(|profile| profile.id == current_id.get_untracked());
    let add_learner = move |_| {
        if let Some(name) = prompt_for_name("What is the new learner's name?", "") {
            history.add_profile(&name);
        }
    };
    let rename_learner = move |_| {
        let current_name = get_current().map(|profile| profile.name).unwrap_or_default();
        if let Some(name) = prompt_for_name("What is this learner's name?", &current_name) {
            history.name_profile(&name);
        }
    };
    let confirm_removal = move |_| {
        let Some(Profile { id, name }) = get_current() else { return };
        run_if_confirmed(message!("progress-confirm-remove", name), "Remove", move || remove_profile(history, id));
    };
    let render_options = move || {
        let render_option = |Profile { id, name }| view! { <option prop:selected=id == current_id.get() value=id.clone()>{name}</option> };
        profiles.get().into_iter().map(render_option).collect_view()
    };
    view! {
        <div class="actions learners">
            <select aria-label="Learner" on:change=move |event| history.switch_profile(&event_target_value(&event))>{render_options}</select>
            <button class="quiet" on:click=rename_learner>"Rename"</button>
            <button class="quiet" on:click=add_learner>"Add a learner"</button>
            <button class="quiet" hidden=move || *current_id.read() == FIRST_PROFILE on:click=confirm_removal>"Remove"</button>
        </div>
    }
}
