//! Lists to choose from.

use leptos::prelude::*;
use tabiya_engines::{EngineKind, LOCAL};

use crate::{platform::address, route::Route, services::engine_runtime::EngineRegistry};

/// `chosen` is an index into `options`.
#[component]
pub fn Options(chosen: RwSignal<usize>, options: Vec<String>) -> impl IntoView {
    render_select(chosen.into(), options, Callback::new(move |index| chosen.set(index)))
}

/// Each option is a value and its label.
#[component]
pub fn ValueSelect<T: Copy + PartialEq + Send + Sync + 'static>(
    selected: RwSignal<T>,
    options: Vec<(T, String)>,
) -> impl IntoView {
    let (values, labels): (Vec<T>, Vec<String>) = options.into_iter().unzip();
    let values = StoredValue::new(values);
    let index =
        Signal::derive(move || values.read_value().iter().position(|value| *value == selected.get()).unwrap_or(0));
    render_select(index, labels, Callback::new(move |index: usize| selected.set(values.read_value()[index])))
}

fn render_select(selected_index: Signal<usize>, labels: Vec<String>, on_select: Callback<usize>) -> impl IntoView {
    let render_option = move |(index, label): (usize, String)| view! { <option value=index prop:selected=move || selected_index.get() == index>{label}</option> };
    view! {
        <select on:change=move |event| on_select.run(event_target_value(&event).parse().unwrap_or_default())>
            {labels.into_iter().enumerate().map(render_option).collect_view()}
        </select>
    }
}

/// Lists the enabled engines, and links to the page that adds more.
#[component]
pub fn EngineChoice(
    roster: EngineRegistry,
    with_services: bool,
    chosen: Signal<String>,
    on_choose: Callback<String>,
) -> impl IntoView {
    let render_options = move || {
        let mut engines = roster.engines.get();
        engines.retain(|config| config.on && (with_services || config.kind != EngineKind::Service));
        let selected_id =
            Some(chosen.get()).filter(|id| engines.iter().any(|config| config.id == *id)).unwrap_or(LOCAL.to_owned());
        engines.into_iter().map(|config| view! { <option prop:selected=config.id == selected_id value=config.id.clone()>{config.name}</option> }).collect_view()
    };
    let handle_change = move |event| match event_target_value(&event) {
        id if id.is_empty() => address::navigate(&Route::Engines { token: None }),
        id => on_choose.run(id),
    };
    view! { <select aria-label="Engine" on:change=handle_change>{render_options}<option value="">"More engines…"</option></select> }
}
