//! The top of the home page: the welcome for a new learner, or else today's plan.

use leptos::prelude::*;
use tabiya_chess::Color;
use tabiya_tutor::{
    course::Course,
    daily_plan::{DailyPlan, PlanItem},
    learner::Learner,
};

use crate::{
    board::Diagram,
    components::practice::{get_plan_icon, get_target_route},
    platform,
    route::{PLACEMENT, Route},
};

pub fn render_today(learner: &Learner, courses: &[Course]) -> AnyView {
    if learner.is_new() { render_welcome(courses).into_any() } else { render_plan(learner, courses).into_any() }
}

fn render_welcome(courses: &[Course]) -> impl IntoView + use<> {
    let first_lesson_href = Route::lesson(courses.iter().flat_map(Course::lessons).next().unwrap_or_default()).href();
    view! {
        <section class="welcome">
            <div>
                <h1>"Learn chess by playing it"</h1>
                <p>"Tabiya teaches in short lessons on a real board, and shows you why. No account needed."</p>
                <div class="actions">
                    <a class="button primary large" href=first_lesson_href.clone()>"I am new: start the first lesson"</a>
                    <a class="button large" href=Route::drill(PLACEMENT).href()>"I can play: take the placement test"</a>
                </div>
            </div>
            <a href=first_lesson_href tabindex="-1" aria-hidden="true"><Diagram position=Default::default() view=Color::White /></a>
        </section>
    }
}

fn render_plan(learner: &Learner, courses: &[Course]) -> impl IntoView + use<> {
    let plan = DailyPlan::build(learner, courses, platform::get_time_ms());
    let cards = plan.items.iter().enumerate().map(|(index, item)| render_item(item, index == 0)).collect_view();
    let (position, shapes) =
        plan.next_concept.and_then(|concept| learner.concepts[concept].diagram()).unwrap_or_default();
    view! {
        <section class="welcome today">
            <div>
                <h1>"Today's ten minutes"</h1>
                <ol class="cards">{cards}</ol>
                <a class="aside" href=Route::drill(PLACEMENT).href()>"Too easy? A placement test can move you on"</a>
            </div>
            <div aria-hidden="true"><Diagram position view=Color::White shapes /></div>
        </section>
    }
}

fn render_item(item: &PlanItem, is_first: bool) -> impl IntoView + use<> {
    view! {
        <li><a class="card" class:next=is_first href=get_target_route(&item.target).href()>
            <span class="emblem">{get_plan_icon(item.kind).view()}</span>
            <span class="card-text"><strong>{item.title.to_string()}</strong><span>{item.reason.to_string()}</span></span>
            {is_first.then(|| view! { <span class="button primary">"Start"</span> })}
        </a></li>
    }
}
