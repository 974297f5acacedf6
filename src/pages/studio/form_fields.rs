//! Labelled form controls. Each reads its value once, so that normalizing the file never disturbs typing.

use leptos::prelude::*;

pub fn render_text_field(
    label: impl Into<String>,
    row_count: u32,
    value: String,
    on_input: impl Fn(String) + 'static,
) -> AnyView {
    let handle_input = move |event: web_sys::Event| on_input(event_target_value(&event));
    let control = match row_count {
        1 => view! { <input prop:value=value on:input=handle_input /> }.into_any(),
        _ => view! { <textarea rows=row_count prop:value=value on:input=handle_input></textarea> }.into_any(),
    };
    view! { <label class="stacked"><span>{label.into()}</span>{control}</label> }.into_any()
}

/// Each option is a value and its label. If `selected` is not among them, it is added.
pub fn render_select_field<'a>(
    label: &'static str,
    options: impl IntoIterator<Item = (&'a str, &'a str)>,
    selected: &str,
    on_change: impl Fn(String) + 'static,
) -> AnyView {
    let mut options: Vec<(&str, &str)> = options.into_iter().collect();
    if options.iter().all(|(value, _)| *value != selected) {
        options.push((selected, selected));
    }
    let render_option = |(value, label): (&str, &str)| view! { <option selected={value == selected} value=value.to_owned()>{label.to_owned()}</option> };
    let options = options.into_iter().map(render_option).collect_view();
    view! { <label class="stacked"><span>{label}</span><select on:change=move |event| on_change(event_target_value(&event))>{options}</select></label> }.into_any()
}
