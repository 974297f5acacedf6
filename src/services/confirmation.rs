//! The modal dialog that confirms a destructive action.

use futures::{StreamExt, channel::mpsc};
use leptos::{ev, html, prelude::*, task::spawn_local};
use tabiya_messages::Localize;

use crate::platform::{self, timer::Timer};

/// The second tap of even a slow double tap arrives within this time, and must not answer the dialog that the first one opened.
const INPUT_DELAY_MILLISECONDS: u32 = 700;

/// Resolves to `true` if the user presses the button labelled `action_label`, such as "Delete". Cancel, Escape and a
/// navigation resolve to `false`, as does a request while another dialog is open.
pub async fn request_confirmation(question: impl Localize, action_label: &'static str) -> bool {
    if matches!(document().query_selector("dialog.confirmation"), Ok(Some(_))) {
        return false;
    }
    let question = question.to_message().render();
    let (sender, mut answers) = mpsc::unbounded();
    let dialog = NodeRef::<html::Dialog>::new();
    let _mount_handle = leptos::mount::mount_to(document().body().expect("the page has a body"), move || {
        render_dialog(dialog, question, action_label, Callback::new(move |answer| _ = sender.unbounded_send(answer)))
    });
    if let Some(dialog) = dialog.get_untracked() {
        _ = dialog.show_modal();
        let is_confirmed = answers.next().await == Some(true);
        // Closing, unlike removing, returns the focus to where it was.
        dialog.close();
        return is_confirmed;
    }
    false
}

/// Calls `action` if [`request_confirmation`] resolves to `true`.
pub fn run_if_confirmed(question: impl Localize, action_label: &'static str, action: impl FnOnce() + 'static) {
    let question = question.to_message();
    spawn_local(async move {
        if request_confirmation(question, action_label).await {
            action();
        }
    });
}

fn render_dialog(
    dialog: NodeRef<html::Dialog>,
    question: String,
    action_label: &'static str,
    on_answer: Callback<bool>,
) -> impl IntoView {
    let is_enabled = RwSignal::new(false);
    Timer::new().start(INPUT_DELAY_MILLISECONDS, move || is_enabled.set(true));
    let send_answer = move |answer: bool| _ = on_answer.try_run(answer);
    platform::add_window_listener(ev::hashchange, move |_| send_answer(false));
    view! {
        <dialog
            class="confirmation"
            role="alertdialog"
            aria-labelledby="confirmation-question"
            node_ref=dialog
            on:close=move |_| send_answer(false)
            on:keydown=|event| event.stop_propagation()
        >
            <p id="confirmation-question">{question}</p>
            <div class="actions" class:delayed=move || !is_enabled.get()>
                <button autofocus on:click=move |_| send_answer(false)>"Cancel"</button>
                <button class="primary" on:click=move |_| send_answer(true)>{action_label}</button>
            </div>
        </dialog>
    }
}
