//! The definition that opens wherever a concept is named.

use leptos::{ev, html, prelude::*};
use tabiya_chess::Color;
use tabiya_tutor::concepts::Concepts;

use super::icon::{Icon, IconButton};
use crate::{board::Diagram, platform, route::Route, services::site_content::get_concepts};

/// Renders the name of the concept at `index` as a button that opens its definition.
pub fn render_concept_term(concepts: &Concepts, index: usize) -> impl IntoView + use<> {
    view! { <button class="term" data-concept=index>{concepts[index].name.clone()}</button> }
}

#[component]
pub fn GlossaryDialog() -> impl IntoView {
    let dialog = NodeRef::<html::Dialog>::new();
    let shown_index = RwSignal::new(None::<usize>);
    let close_dialog = move || {
        if let Some(dialog) = dialog.get_untracked() {
            dialog.close();
        }
    };
    window_event_listener(ev::click, move |event| {
        let index = platform::find_closest(&event, "[data-concept]")
            .and_then(|term| term.get_attribute("data-concept")?.parse().ok());
        if let (Some(index), Some(dialog)) = (index, dialog.get_untracked()) {
            shown_index.set(Some(index));
            _ = dialog.show_modal();
            platform::schedule_focus("#concept-name");
        } else if platform::find_closest(&event, "dialog, dialog a, dialog > *")
            .is_some_and(|part| part.tag_name() != "DIV")
        {
            close_dialog();
        }
    });
    let render_definition = move || {
        let concepts = get_concepts()?;
        let concept = concepts.get(shown_index.get()?)?;
        let prerequisites =
            concept.parents.iter().map(|parent| view! { " "{render_concept_term(&concepts, *parent)} }).collect_view();
        Some(view! {
            <div>
                <header><h2 id="concept-name" tabindex="-1">{concept.name.clone()}</h2><IconButton icon=Icon::Cross label="Close" on_press=close_dialog /></header>
                {concept.diagram().map(|(position, shapes)| view! { <Diagram position view=Color::White shapes /> })}
                <p>{concept.definition.clone()}</p>
                <p class="tally needs" hidden=concept.parents.is_empty()>"Builds on:"{prerequisites}</p>
                <div class="actions">
                    <a class="button primary" href=Route::lesson(concept.lesson()).href()>"Open the lesson"</a>
                    <a class="button" href=Route::drill(&concept.id).href()>"Practise it"</a>
                </div>
            </div>
        })
    };
    view! { <dialog class="concept" aria-labelledby="concept-name" node_ref=dialog>{render_definition}</dialog> }
}
