//! The page of a pupil's result link, which adds the result to the gradebook.

use leptos::prelude::*;
use tabiya_messages::{Localize, Message, message};
use tabiya_storage::records::submission::{LINK_MARKER, decode_link_code};
use tabiya_tutor::homework::Submission;

use super::{gradebook::render_gradebook_page, import_form::import_results};
use crate::{
    components::{Notice, render_when_loaded},
    platform::address,
    route::Route,
    services::{history::History, site_content::LoadFailure},
};

#[component]
pub fn ResultPage(code: String) -> impl IntoView {
    let history = expect_context::<History>();
    let submission_id = decode_link_code(&code).ok().map(|submission| submission.id);
    let is_coach = RwSignal::new(false);
    render_when_loaded("", async { Ok(()) }, move |()| {
        // A submission's id is that of an event in the log of the browser that created it.
        let is_from_this_browser =
            submission_id.as_ref().is_some_and(|id| history.log.read_untracked().get(id).is_some());
        let code = code.clone();
        let render_content = move || {
            if !is_from_this_browser || is_coach.get() {
                return untrack(|| render_import(code.clone()));
            }
            view! {
                <Notice title="This link is for your coach">
                    <p>"It holds the answers that were given in this browser. Copy it from the address bar, and send it."</p>
                    <p><button on:click=move |_| is_coach.set(true)>"I am the coach: add it to my class"</button></p>
                </Notice>
            }
            .into_any()
        };
        render_content.into_any()
    })
}

/// Returns the key of the result's homework, and the notices for the coach.
async fn import_code(code: String) -> Result<(String, Vec<Message>), LoadFailure> {
    let Submission { homework, pupil, .. } = decode_link_code(&code)
        .map_err(|error| LoadFailure(vec![message!("sentence", clause = error), message!("submission-link-advice")]))?;
    let mut notices = import_results(&format!("{LINK_MARKER}{code}"), &homework).await.map_err(|error| {
        LoadFailure(vec![message!("submission-not-saved", cause = error.to_message()), message!("storage-reload")])
    })?;
    notices.insert(0, message!("submission-sender", name = pupil));
    Ok((homework, notices))
}

fn render_import(code: String) -> AnyView {
    render_when_loaded("This result cannot be read", import_code(code), |(key, notices): (String, Vec<Message>)| {
        address::replace_route(&Route::Class { homework: Some(key.clone()) }, "");
        render_gradebook_page(key, notices)
    })
    .into_any()
}
