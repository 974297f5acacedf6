//! Links that are styled as cards and buttons.

use leptos::prelude::*;
use tabiya_tutor::daily_plan::{PlanItem, PlanItemKind};

use super::routes::get_target_route;
use crate::{components::Icon, platform::address, route::Route};

/// Renders an item of a list with the class `cards`.
pub fn render_card(route: &Route, icon: Icon, title: String, description: String) -> AnyView {
    view! {
        <li><a class="card" href=route.href()>
            <span class="emblem">{icon.view()}</span>
            <span class="card-text"><strong>{title}</strong><span>{description}</span></span>
        </a></li>
    }
    .into_any()
}

pub fn get_plan_icon(kind: PlanItemKind) -> Icon {
    match kind {
        PlanItemKind::Reviews | PlanItemKind::Mistakes => Icon::Again,
        PlanItemKind::GameWeakness => Icon::Pointer,
        PlanItemKind::NextStep => Icon::Bulb,
        PlanItemKind::WeakestConcept | PlanItemKind::Puzzles => Icon::Medal,
    }
}

pub fn render_plan_card(item: &PlanItem) -> AnyView {
    let route = get_target_route(&item.target);
    render_card(&route, get_plan_icon(item.kind), item.title.to_string(), item.reason.to_string())
}

/// Renders a link that rebuilds its page even if `route` is the current route.
pub fn render_action_link(route: Route, label: &'static str, is_primary: bool) -> AnyView {
    let href = route.href();
    let navigate = move |event: web_sys::MouseEvent| {
        event.prevent_default();
        address::navigate_with_state(&route, "");
    };
    view! { <a class="button" class:primary=is_primary href=href on:click=navigate>{label}</a> }.into_any()
}
