//! The form with which a pupil sends their homework results.

use std::sync::Arc;

use leptos::{ev, prelude::*};
use tabiya_messages::{message, text};
use tabiya_storage::records::submission::encode_link_code;
use tabiya_tutor::{
    authoring::create_slug,
    content_package::ContentPackage,
    homework::{MAX_PUPIL_NAME_LENGTH, PupilWork},
    progress::EventKind,
};

use crate::{
    components::render_share_box,
    platform::{self, address},
    route::Route,
    services::{confirmation::run_if_confirmed, history::History},
};

#[component]
pub fn ResultsForm(homework: Arc<ContentPackage>, name: RwSignal<String>) -> impl IntoView {
    let history = expect_context::<History>();
    let profile = StoredValue::new(history.log.read_untracked().get_profile().to_owned());
    let homework = StoredValue::new(homework);
    let record_signature = move |create_event: fn(&PupilWork<'_>) -> Option<EventKind>| {
        let kind = history.log.with_untracked(|log| {
            let kind = create_event(&PupilWork::new(log, &*homework.try_get_value()?, &name.try_get_untracked()?));
            kind.filter(|_| log.get_profile() == *profile.read_value())
        });
        if let Some(kind) = kind {
            history.record_event(kind);
        }
    };
    // The answers become this pupil's when they take the link, or leave the page after typing their name.
    let sign_answers = move || record_signature(|work| work.create_signature());
    let is_name_edited = StoredValue::new(false);
    let sign_if_edited = move || {
        if is_name_edited.try_get_value() == Some(true) {
            sign_answers();
        }
    };
    platform::add_window_listener(ev::pagehide, move |_| sign_if_edited());
    on_cleanup(sign_if_edited);

    let work = Memo::new(move |_| {
        let log = history.log.read();
        let homework = homework.get_value();
        let work = PupilWork::new(&log, &homework, &name.read());
        (work.create_submission(platform::get_time_ms()), work.previous_pupil)
    });
    // Signing changes only the revision, and must not rebuild the box that is being clicked.
    let submission = Memo::new_with_compare(
        move |_| work.read().0.clone(),
        |old, new| match (old, new) {
            (Some(Some(old)), Some(Some(new))) => {
                (&old.pupil, &old.answers, &old.former_names) != (&new.pupil, &new.answers, &new.former_names)
            }
            _ => true,
        },
    );
    let has_name = Memo::new(move |_| !name.read().trim().is_empty());
    let previous_pupil = Memo::new(move |_| work.read().1.clone());
    let render_previous_pupil = move || {
        let previous_name = previous_pupil.get().filter(|_| has_name.get())?;
        let question = message!("pupil-confirm-former-name", name = previous_name);
        let correct_name = move |_| {
            run_if_confirmed(&question, "That was me", move || record_signature(|work| work.create_name_correction()));
        };
        Some(view! {
            <div class="row">
                <span class="tally">{text!("pupil-former-name", name = previous_name)}</span>
                <button on:click=correct_name>"That was me"</button>
            </div>
        })
    };
    let render_link = move || {
        let message = match submission.get() {
            Some(submission) if has_name.get() => {
                let link = encode_link_code(&submission).map(|code| address::create_link(&Route::Result { code }));
                let file_name = format!(
                    "{}-{}.txt",
                    create_slug(&homework.read_value().title, "homework"),
                    create_slug(&submission.pupil, "result")
                );
                let file = (file_name, link.clone().unwrap_or_default() + "\n");
                let links = render_share_box("Link to your results", link, file);
                return view! { <div class="result-link" on:click=move |_| sign_answers() on:copy=move |_| sign_answers()>{links}</div> }.into_any();
            }
            None if has_name.get() || previous_pupil.read().is_none() => {
                text!("pupil-no-answer")
            }
            _ => text!("pupil-no-name"),
        };
        view! { <p class="tally">{message}</p> }.into_any()
    };
    view! {
        <section class="box">
            <h2>"Send your results"</h2>
            <label class="stacked"><span>"Your name"</span>
                <input maxlength=MAX_PUPIL_NAME_LENGTH autocomplete="name" bind:value=name on:input=move |_| is_name_edited.set_value(true) />
            </label>
            {render_previous_pupil}
            {render_link}
            <p class="about">
                "Nothing is sent by itself: give the link or the file to your coach. It holds every answer that you tried, and first tries are what count. You can send it again later."
            </p>
        </section>
    }
}
