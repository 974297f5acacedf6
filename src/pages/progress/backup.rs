//! Saving a backup, and clearing progress.

use leptos::{prelude::*, task::spawn_local};
use tabiya_messages::{Message, message, text};
use tabiya_storage::{
    backup::{self, MAX_BACKUP_SIZE},
    settings::DURABILITY,
};
use tabiya_tutor::progress::{EventKind, Profile};

use super::{
    backup_messages::{describe_saved_backup, describe_unsaved_backup},
    restore::RestoreDialog,
};
use crate::{
    components::{describe_durability, lesson::FeedbackPanel},
    platform::{self, files, local_storage::LocalStorage},
    route::BACKUP_HREF,
    services::{
        confirmation::run_if_confirmed,
        history::History,
        settings::create_setting_signal,
        storage::{self, get_store},
    },
};

/// Does nothing if another tab has switched away from `profile_id`.
fn clear_progress(history: History, profile_id: String, show_message: Callback<Option<Message>>) {
    storage::run_storage_task(message!("progress-clear-failed"), move || {
        let is_current = history.is_current_profile(&profile_id);
        async move {
            if is_current {
                let deletion = history.create_deletion(|kind| !matches!(kind, EventKind::Named { .. }));
                get_store().commit(tabiya_storage::events::create_write(&deletion)).await?;
                history.publish_events(deletion);
                show_message.try_run(Some(message!("progress-cleared")));
            }
            Ok(())
        }
    });
}

#[component]
pub fn BackupSection() -> impl IntoView {
    let history = expect_context::<History>();
    let messages = RwSignal::new(Vec::new());
    let show_message = Callback::new(move |message: Option<Message>| _ = messages.try_set(Vec::from_iter(message)));
    let status_text = Signal::derive(move || messages.read().iter().map(Message::render).collect::<Vec<_>>().join(" "));
    let has_failed = RwSignal::new(false);
    let is_saving = RwSignal::new(false);
    let save_backup = move |allows_missing: bool| {
        if is_saving.try_update(|is_saving| std::mem::replace(is_saving, true)) != Some(false) {
            return;
        }
        show_message.run(Some(message!("backup-started")));
        spawn_local(async move {
            let backup = backup::create_backup(get_store(), &LocalStorage, || history.log.read_untracked()).await;
            let first_error = backup.missing.first().map(|(_, error)| error).filter(|_| !allows_missing);
            has_failed.try_set(first_error.is_some());
            is_saving.try_set(false);
            let outcome = match first_error {
                Some(error) => vec![describe_unsaved_backup(&backup, error)],
                None if backup.text.len() > MAX_BACKUP_SIZE => vec![message!("backup-too-large")],
                None => {
                    let name = format!("tabiya-backup-{}.json", platform::format_current_date());
                    files::download_file(&name, gloo_file::Blob::new(backup.text.as_str()));
                    describe_saved_backup(&backup)
                }
            };
            messages.try_set(outcome);
        });
    };
    let confirm_clearing = move |_| {
        let profiles = history.log.read_untracked().list_profiles();
        if let Some(Profile { id, name }) = profiles.into_iter().find(|profile| history.is_current_profile(&profile.id))
        {
            let question = message!("progress-confirm-clear", name);
            run_if_confirmed(question, "Clear progress", move || clear_progress(history, id, show_message));
        }
    };
    let render_unreadable = move || {
        let record_count = history.unreadable_count.get();
        (record_count > 0).then(|| {
            view! {
                <p class="warning">{text!("progress-unreadable-records", count = record_count)}</p>
            }
        })
    };
    if window().location().hash().is_ok_and(|hash| hash == BACKUP_HREF) {
        platform::schedule_focus("#save-backup");
    }
    let durability = create_setting_signal(DURABILITY);
    let restore_file = RwSignal::new_local(None::<web_sys::File>);
    view! {
        <section id="backups">
            <h2>"Backups"</h2>
            <p>
                "Your progress lives only in this browser, so save a backup now and then. "
                "It holds every learner here, their games, and a coach's lessons and results. Restoring one only adds, on this or any other device."
            </p>
            <p class="tally">{move || durability.get().map(describe_durability)}</p>
            {render_unreadable}
            <div class="actions">
                <button id="save-backup" on:click=move |_| save_backup(false)>"Save a backup"</button>
                <label class="button">"Restore a backup"
                    <input class="unseen" type="file" accept=".json,application/json" on:change=move |event| restore_file.set(files::take_selected_file(&event)) />
                </label>
                <button class="quiet" on:click=confirm_clearing>"Start again"</button>
            </div>
            {move || restore_file.get().map(|file| view! { <RestoreDialog file show_message /> })}
            <FeedbackPanel text=status_text />
            <button hidden=move || !has_failed.get() on:click=move |_| save_backup(true)>"Save what can be read"</button>
        </section>
    }
}
