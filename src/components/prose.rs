//! Markdown from a lesson file or a catalogue.

use leptos::prelude::*;
use tabiya_tutor::{glossary, prose};

use crate::{board::BoardControls, platform, services::site_content};

/// Renders Markdown. A move or a square in it is highlighted on the board while the pointer is over it.
#[component]
pub fn Prose(
    #[prop(into)] text: Signal<String>,
    /// Disables highlighting and glossary links, which could reveal an answer.
    #[prop(optional)]
    is_plain: bool,
) -> impl IntoView {
    let controls = use_context::<BoardControls>().filter(|_| !is_plain);
    let highlight_move = move |notation: Option<String>| {
        if let Some(controls) = controls {
            controls.pointed.set(notation);
        }
    };
    let render_html = move || {
        let html = prose::to_html(&text.read());
        match site_content::get_concepts().filter(|_| !is_plain) {
            Some(concepts) => glossary::mark(&html, &concepts),
            None => html,
        }
    };
    view! {
        <div
            class="prose"
            class:lit=controls.is_some()
            inner_html=render_html
            on:mouseover=move |event| highlight_move(platform::find_closest(&event, "[data-move]").and_then(|span| span.get_attribute("data-move")))
            on:mouseleave=move |_| highlight_move(None)
        ></div>
    }
}
