//! The file's text, with its diagnostics and a preview of the step at the caret.

use leptos::{html, prelude::*};
use tabiya_messages::text;
use tabiya_tutor::{Diagnostic, authoring::EditorEvent};
use web_sys::HtmlTextAreaElement;

use super::{checker::CheckerController, controller::StudioController, preview_tab::render_preview};

const MAX_LISTED_DIAGNOSTICS: usize = 50;

/// Lines count from 1. The browser's offsets are in UTF-16 code units.
fn get_caret_line(text_area: &HtmlTextAreaElement) -> Option<usize> {
    let offset = text_area.selection_start().ok()?? as usize;
    Some(1 + text_area.value().encode_utf16().take(offset).filter(|unit| *unit == u16::from(b'\n')).count())
}

fn move_caret(text_area: &HtmlTextAreaElement, line: usize) {
    let text = text_area.value();
    let line_count = text.lines().count().max(1);
    let offset = text.split_inclusive('\n').take(line - 1).flat_map(str::encode_utf16).count() as u32;
    _ = text_area.focus();
    _ = text_area.set_selection_range(offset, offset);
    text_area.set_scroll_top(
        text_area.scroll_height() * (line as i32 - 1) / line_count as i32 - text_area.client_height() / 3,
    );
}

/// Returns `None` for the first step, so that the header stays in view.
fn get_selected_step_line(studio: StudioController) -> Option<usize> {
    let step_index = Some(studio.step_index.get_untracked()).filter(|index| *index > 0)?;
    Some(studio.draft.get_untracked().ok()?.steps.get(step_index)?.lines.start + 1)
}

pub fn render_text_tab(studio: StudioController, checker: CheckerController) -> AnyView {
    let text_area = NodeRef::<html::Textarea>::new();
    let select_step_at_caret = move || {
        if let Some(line) = text_area.get_untracked().as_ref().and_then(get_caret_line) {
            studio.dispatch_event(EditorEvent::MoveCaret { line });
        }
    };
    Effect::new(move || {
        studio.form_revision.track();
        let Some(element) = text_area.get() else { return };
        let is_first_load = element.value().is_empty();
        element.set_value(&studio.text.get_untracked());
        if is_first_load && let Some(line) = get_selected_step_line(studio) {
            move_caret(&element, line);
        }
    });
    let render_diagnostic = move |diagnostic: Diagnostic| {
        let line = diagnostic.line;
        let reveal_line = move |_| {
            if let Some(element) = text_area.get_untracked() {
                move_caret(&element, line);
                select_step_at_caret();
            }
        };
        view! { <li><button on:click=reveal_line>{text!("sentence", clause = diagnostic)}</button></li> }
    };
    let handle_input = move |event| {
        studio.dispatch_event(EditorEvent::ReplaceText(event_target_value(&event)));
        select_step_at_caret();
    };
    view! {
        <div class="split">
            <div class="file">
                <textarea aria-label="Lesson file" spellcheck="false" autocapitalize="off" node_ref=text_area on:input=handle_input on:click=move |_| select_step_at_caret() on:keyup=move |_| select_step_at_caret()></textarea>
                <ul class="findings">{move || checker.diagnostics.get().into_iter().take(MAX_LISTED_DIAGNOSTICS).map(render_diagnostic).collect_view()}</ul>
            </div>
            <div class="frame">{render_preview(studio)}</div>
        </div>
    }
    .into_any()
}
