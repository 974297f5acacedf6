//! The console, and scenarios.

mod controller;

use controller::{ConsoleController, PromptState};
use leptos::{html, prelude::*, task::spawn_local};
use tabiya_chess::Color;
use tabiya_console::{
    SCENARIOS, get_shipped_path,
    terminal::{HistoryCursor, TranscriptEntry, add_to_history},
};
use tabiya_messages::message;
use tabiya_storage::settings::{CONSOLE_HISTORY, EARLIER_SCENARIOS, SCENARIO};

use crate::{
    board::Diagram,
    components::TextArchive,
    platform::{self, files},
    services::{confirmation::request_confirmation, settings::create_setting_signal},
};

fn render_entry(entry: TranscriptEntry) -> AnyView {
    match entry {
        TranscriptEntry::Input(text) => view! { <pre class="typed">{text}</pre> }.into_any(),
        TranscriptEntry::Output(text) => view! { <pre>{text}</pre> }.into_any(),
        TranscriptEntry::TruncatedOutput(text) => {
            view! { <pre>{text}"… Use file.save for all of it."</pre> }.into_any()
        }
        TranscriptEntry::Error(text) => view! { <pre class="failed">"Error: "{text}</pre> }.into_any(),
        TranscriptEntry::Board(position) => view! { <Diagram position view=Color::White /> }.into_any(),
        TranscriptEntry::Download { name, text } => {
            let label = format!("Download {name}");
            view! { <button on:click=move |_| files::download_file(&name, gloo_file::Blob::new(text.as_str()))>{label}</button> }.into_any()
        }
    }
}

fn is_running(controller: ConsoleController) -> bool {
    matches!(controller.prompt_state.get(), PromptState::Busy | PromptState::AwaitingAnswer(_))
}

#[component]
fn TranscriptLog(controller: ConsoleController) -> impl IntoView {
    let log = NodeRef::<html::Div>::new();
    Effect::new(move || {
        controller.transcript.track();
        request_animation_frame(move || {
            if let Some(log) = log.try_get_untracked().flatten() {
                log.set_scroll_top(log.scroll_height());
            }
        });
    });
    let list_entries = move || controller.transcript.read().get_entries().to_vec();
    view! {
        <div class="log" role="log" aria-label="Output" tabindex="0" node_ref=log>
            <For each=list_entries key=|(id, _)| *id children=|(_, entry)| render_entry(entry) />
        </div>
    }
}

#[component]
fn CommandForm(controller: ConsoleController) -> impl IntoView {
    let history = create_setting_signal(CONSOLE_HISTORY);
    let history_cursor = StoredValue::new(HistoryCursor::default());
    let submit_line = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        if controller.prompt_state.get_untracked() != PromptState::Busy {
            let line = controller.input_line.try_update(std::mem::take).unwrap_or_default();
            history.update(|history| add_to_history(history, &line));
            history_cursor.set_value(HistoryCursor::default());
            controller.submit_line(line);
        }
    };
    let browse_history = move |step_count| {
        let line = history_cursor.write_value().move_cursor(&history.read_untracked(), step_count);
        controller.input_line.set(line);
    };
    let handle_key = move |event: web_sys::KeyboardEvent| {
        match event.key().as_str() {
            "ArrowUp" => browse_history(1),
            "ArrowDown" => browse_history(-1),
            // On an empty line, Tab moves the focus.
            "Tab" if !event.shift_key() && !controller.input_line.read_untracked().is_empty() => {
                controller.request_completions()
            }
            _ => return,
        }
        event.prevent_default();
    };
    let placeholder = move || match controller.prompt_state.get() {
        PromptState::AwaitingAnswer(prompt) => prompt,
        PromptState::Busy => "Working…".to_owned(),
        PromptState::InBlock => "The loop's next line, or end".to_owned(),
        PromptState::Ready => "Type help. Tab completes.".to_owned(),
    };
    view! {
        <form class="row" on:submit=submit_line>
            <input aria-label="Command" placeholder=placeholder autocomplete="off" autocapitalize="off" spellcheck="false" bind:value=controller.input_line on:keydown=handle_key />
            <button type="button" hidden=move || !is_running(controller) on:click=move |_| controller.restart_worker("Stopped. Boards, names and sessions start afresh.")>"Stop"</button>
        </form>
    }
}

#[component]
fn ScenarioEditor(controller: ConsoleController) -> impl IntoView {
    let archive = TextArchive::new(SCENARIO, EARLIER_SCENARIOS);
    let scenario = archive.text;
    let replace_scenario = move |text| {
        if !scenario.is_disposed() {
            archive.replace_text(text, |_| false);
        }
    };
    let load_example = move |event| {
        let Some(path) = get_shipped_path(&event_target_value(&event)) else { return };
        event_target::<web_sys::HtmlSelectElement>(&event).set_value("");
        let is_empty = scenario.read_untracked().trim().is_empty();
        spawn_local(async move {
            if let Ok(text) = files::fetch_text(&path).await
                && !scenario.is_disposed()
                && (is_empty || request_confirmation(message!("console-replace-scenario"), "Replace").await)
            {
                replace_scenario(text);
            }
        });
    };
    let add_file = move |event| {
        let Some(file) = files::take_selected_file(&event) else { return };
        spawn_local(async move {
            if let Some(text) = controller.add_file(file).await {
                replace_scenario(text);
            }
        });
    };
    view! {
        <section>
            <h2>"Scenario"</h2>
            <textarea aria-label="Scenario" spellcheck="false" autocapitalize="off" wrap="off" placeholder="Commands, one a line.\nThey run when you press Run." bind:value=scenario></textarea>
            <div class="row">
                <button class="primary" disabled=move || is_running(controller) on:click=move |_| controller.run_scenario(scenario.get_untracked())>"Run"</button>
                <select aria-label="Examples" on:change=load_example>
                    <option value="">"Examples…"</option>{SCENARIOS.map(|(name, title)| view! { <option value=name>{title}</option> })}
                </select>
                <label class="button">"Add a file"<input class="unseen" type="file" on:change=add_file /></label>
            </div>
            {archive.render_controls("Your earlier texts", |_| false)}
        </section>
    }
}

#[component]
pub fn ConsolePage() -> impl IntoView {
    platform::set_title("Console");
    let controller = ConsoleController::new();
    view! {
        <div class="sheet console">
            <section>
                <h1>"Console"</h1>
                <TranscriptLog controller />
                <CommandForm controller />
            </section>
            <ScenarioEditor controller />
        </div>
    }
}
