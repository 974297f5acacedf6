//! Shows whose data a backup holds and what it would add, and restores it once the user agrees.

use std::{collections::BTreeMap, rc::Rc};

use leptos::{prelude::*, task::spawn_local};
use tabiya_messages::{Message, message, text};
use tabiya_storage::backup::{
    self, Backup, BackupError, LearnerChange, LearnerMatch, MAX_BACKUP_SIZE, RestoreOptions, RestoreReport,
};
use tabiya_tutor::progress::Profile;

use super::backup_messages::{describe_learner_change, describe_restore, describe_restore_failure, list_additions};
use crate::{
    platform::{self, files, local_storage::LocalStorage, timer},
    services::{durability, history::History, review_queue, storage::get_store},
};

async fn parse_file(file: web_sys::File) -> Result<Backup, BackupError> {
    if file.size() > MAX_BACKUP_SIZE as f64 {
        return Err(BackupError::TooLarge);
    }
    let text = files::read_text(&file.into()).await.ok_or(BackupError::Unreadable)?;
    Backup::parse(&text, timer::yield_to_page).await
}

fn render_learner(learner: &LearnerChange, joined: RwSignal<BTreeMap<String, String>>, history: History) -> AnyView {
    let LearnerChange { backup_profile, local_profile, kind, last_active_time, .. } = learner.clone();
    let last_active =
        last_active_time.map(|time| (" · ", text!("restore-last-active", date = platform::format_local_date(time))));
    let summary = describe_learner_change(learner).render();
    let label = text!("restore-identify-learner", name = backup_profile.name);
    let render_choice = || {
        let render_option = |profile: Profile| {
            view! { <option selected=profile.id == local_profile.id value=profile.id.clone()>{text!("restore-same-learner", name = profile.name)}</option> }
        };
        let options = history.log.read_untracked().list_profiles().into_iter().map(render_option).collect_view();
        let backup_id = backup_profile.id.clone();
        let on_change = move |event| {
            let local_id = event_target_value(&event);
            joined.update(|joined| {
                joined.remove(&backup_id);
                joined.extend((!local_id.is_empty()).then(|| (backup_id.clone(), local_id)));
            });
        };
        view! { <select aria-label=label on:change=on_change><option value="">"Someone new"</option>{options}</select> }
    };
    let choice = (kind == LearnerMatch::Unknown).then(render_choice);
    view! { <li><p><b>{backup_profile.name}</b><small>{last_active}</small></p><p>{summary}</p>{choice}</li> }
        .into_any()
}

#[component]
pub fn RestoreDialog(file: web_sys::File, show_message: Callback<Option<Message>>) -> impl IntoView {
    let history = expect_context::<History>();
    let backup = RwSignal::new_local(None::<Rc<Backup>>);
    let preview = RwSignal::new(None::<RestoreReport>);
    let joined = RwSignal::new(BTreeMap::new());
    let is_busy = RwSignal::new(false);
    let create_options = move || RestoreOptions {
        joined_profiles: joined.get(),
        clock_time: platform::get_time_ms(),
        nonce: platform::generate_random_u64(),
    };
    show_message.run(Some(message!("restore-reading")));
    spawn_local(async move {
        match parse_file(file).await {
            Ok(parsed) => _ = backup.try_set(Some(Rc::new(parsed))),
            Err(error) => _ = show_message.try_run(Some(message!("restore-refused", error))),
        }
    });
    Effect::new(move || {
        let options = create_options();
        let Some(backup) = backup.get() else { return };
        spawn_local(async move {
            let result = backup::preview_restore(get_store(), &LocalStorage, &backup, &options).await;
            if joined.try_get_untracked() != Some(options.joined_profiles.clone()) {
                return;
            }
            let message = match result {
                Ok(report) if report.has_changes() || !options.joined_profiles.is_empty() => {
                    preview.set(Some(report));
                    platform::schedule_focus("#restore-title");
                    None
                }
                Ok(_) => Some(message!("restore-nothing-new")),
                Err(error) => Some(describe_restore_failure(&error)),
            };
            show_message.run(message);
        });
    });
    let apply_restore =
        move |_| {
            let Some(backup) = backup.get_untracked().filter(|_| !is_busy.get_untracked()) else { return };
            let options = untrack(create_options);
            is_busy.set(true);
            show_message.run(Some(message!("restore-started")));
            spawn_local(async move {
                let message =
                    match backup::apply_restore(get_store(), &LocalStorage, &backup, &options, timer::yield_to_page)
                        .await
                    {
                        Ok(report) => {
                            history.reload_everywhere().await;
                            durability::request_persistence();
                            review_queue::resume_reviews();
                            preview.try_set(None);
                            describe_restore(&report)
                        }
                        Err(error) => describe_restore_failure(&error),
                    };
                is_busy.try_set(false);
                show_message.try_run(Some(message));
            });
        };
    let cancel_restore = move |_| {
        preview.set(None);
        backup.set(None);
        show_message.run(Some(message!("restore-cancelled")));
    };
    move || {
        let report = preview.get()?;
        let learners = report.learners.iter().map(|learner| render_learner(learner, joined, history)).collect_view();
        let shared = list_additions(report.device_counts)
            .map(|contents| view! { <li><p><b>"For everyone here"</b></p><p>{text!("restore-device-items", contents)}</p></li> });
        Some(view! {
            <div class="box restore" role="group" aria-labelledby="restore-title">
                <h3 id="restore-title" tabindex="-1">"This backup holds"</h3>
                <ul>{learners}{shared}</ul>
                <p class="tally">"Nothing that is here now will be removed or replaced."</p>
                <div class="actions">
                    <button class="primary" disabled=is_busy on:click=apply_restore>"Restore"</button>
                    <button disabled=is_busy on:click=cancel_restore>"Cancel"</button>
                </div>
            </div>
        })
    }
}
