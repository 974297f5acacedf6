//! A text box's content, which is archived when an example or a file replaces it.

use leptos::prelude::*;
use tabiya_chess::create_excerpt;
use tabiya_storage::settings::{Setting, archive_text};

use crate::services::settings::create_setting_signal;

#[derive(Clone, Copy)]
pub struct TextArchive {
    pub text: RwSignal<String>,
    earlier_texts: RwSignal<Vec<String>>,
    /// Whether the last replacement archived a text.
    can_undo: RwSignal<bool>,
}

impl TextArchive {
    pub fn new(text: Setting<String>, earlier_texts: Setting<Vec<String>>) -> TextArchive {
        TextArchive {
            text: create_setting_signal(text),
            earlier_texts: create_setting_signal(earlier_texts),
            can_undo: RwSignal::new(false),
        }
    }

    /// The current text is archived unless `is_example` returns true for it.
    pub fn replace_text(self, new_text: String, is_example: impl Fn(&str) -> bool) {
        let Some(old_text) = self.text.try_get_untracked() else { return };
        let mut earlier_texts = self.earlier_texts.write();
        earlier_texts.retain(|text| *text != new_text && *text != old_text);
        if old_text != new_text && !is_example(&old_text) {
            self.can_undo.set(archive_text(&mut earlier_texts, &old_text));
        }
        self.text.set(new_text);
    }

    /// Renders nothing while the archive is empty.
    pub fn render_controls(self, label: &'static str, is_example: fn(&str) -> bool) -> impl IntoView {
        let restore_text = move |index: usize| {
            let text = self.earlier_texts.read_untracked().get(index).cloned();
            if let Some(text) = text {
                self.replace_text(text, is_example);
                self.can_undo.set(false);
            }
        };
        let on_change = move |event| {
            let index = event_target_value(&event).parse();
            event_target::<web_sys::HtmlSelectElement>(&event).set_value("");
            if let Ok(index) = index {
                restore_text(index);
            }
        };
        let render_option =
            |(index, text): (usize, &String)| view! { <option value=index>{create_excerpt(text.trim())}</option> };
        move || {
            let options: Vec<_> = self.earlier_texts.read().iter().enumerate().map(render_option).collect();
            (!options.is_empty()).then(|| view! {
                <div class="row archive">
                    <select aria-label=label on:change=on_change><option value="">{label}"…"</option>{options}</select>
                    <button hidden=move || !self.can_undo.get() on:click=move |_| restore_text(0)>"Undo"</button>
                </div>
            })
        }
    }
}
