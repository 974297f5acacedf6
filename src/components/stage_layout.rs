//! The layout of every screen with a board: the board, and a panel beside or below it.

use leptos::prelude::*;

/// `children` are the scrolling body of the panel.
#[component]
pub fn StageLayout(
    #[prop(into)] board: ViewFnOnce,
    /// A heading for screen readers. Without it the body must contain an `h1` with the id `step-title`.
    #[prop(optional)]
    title: Option<&'static str>,
    /// The fixed row above the body.
    #[prop(optional, into)]
    head: Option<ViewFnOnce>,
    /// The fixed row below the body.
    #[prop(into)]
    foot: ViewFnOnce,
    /// Added to `panel-head`.
    #[prop(optional)]
    head_class: &'static str,
    /// Added to `panel-body`.
    #[prop(optional)]
    body_class: &'static str,
    /// Reserves space for the evaluation gauge beside the board.
    #[prop(optional, into)]
    has_gauge: Signal<bool>,
    children: Children,
) -> impl IntoView {
    let is_region = title.is_none();
    view! {
        <div class=move || if has_gauge.get() { "stage gauged" } else { "stage" }>
            <div class="table">{board.run()}</div>
            <section class="panel">
                {title.map(|title| view! { <h1 class="unseen">{title}</h1> })}
                {head.map(|head| view! { <div class=format!("panel-head {head_class}")>{head.run()}</div> })}
                <div
                    class=format!("panel-body {body_class}")
                    tabindex=is_region.then_some("0")
                    role=is_region.then_some("region")
                    aria-labelledby=is_region.then_some("step-title")
                >
                    {children()}
                </div>
                <div class="panel-foot">{foot.run()}</div>
            </section>
        </div>
    }
}
