//! A drill: the placement test, checks, practice on one concept, reviews, or the learner's own mistakes.

use leptos::prelude::*;
use tabiya_messages::text;
use tabiya_tutor::{daily_plan::PlanItem, learner::Learner, session::drill::DrillSession};

use crate::{
    components::{
        Icon, Notice,
        practice::{SeriesController, SeriesStage, get_target_route, parse_drill_target, render_action_link},
        render_when_loaded,
    },
    platform,
    route::{MISTAKES, Route},
    services::history::History,
};

#[component]
pub fn DrillPage(id: String) -> impl IntoView {
    let history = expect_context::<History>();
    render_when_loaded("", async { Ok(()) }, move |()| {
        let learner = history.learner.get_untracked().unwrap_or_default();
        match DrillSession::new(&parse_drill_target(&id), &learner, platform::get_time_ms()) {
            Some(drill) => render_drill(history, drill),
            None => {
                view! { <Notice title="There is no such concept"><p>"The address may have been mistyped."</p></Notice> }
                    .into_any()
            }
        }
    })
}

fn render_drill(history: History, drill: DrillSession) -> AnyView {
    platform::set_title(&drill.to_string());
    let series = SeriesController::new(drill.create_settings(), move |context| drill.select_question(context));
    let get_learner = move || history.learner.get_untracked().unwrap_or_default();
    let question_label =
        move || drill.describe_question(&series.state.read(), &get_learner()).map(|label| label.render());
    (move || {
        if series.is_ended.get() {
            return render_outcome(drill, series.state.read_untracked().get_results(), &get_learner());
        }
        view! {
            <SeriesStage series>
                <a class="crumb" href="#/" title="Today">{Icon::Back.view()}{drill.to_string()}</a><span class="crumb">{question_label}</span>
            </SeriesStage>
        }
        .into_any()
    })
    .into_any()
}

fn render_outcome(drill: DrillSession, results: &[bool], learner: &Learner) -> AnyView {
    let now = platform::get_time_ms();
    let outcome = drill.get_outcome(results, learner);
    let next_item = learner.recommend_next(now).map(|next| PlanItem::from_recommendation(learner, next));
    let next_text = next_item.as_ref().map(|item| text!("drill-next-step", title = item.title, reason = item.reason));
    let next_link = next_item.map(|item| render_action_link(get_target_route(&item.target), "Go on", true));
    let mistakes_link = drill
        .has_more_mistakes(learner, now)
        .then(|| render_action_link(Route::drill(MISTAKES), "More mistakes", false));
    platform::schedule_focus(".actions a");
    view! {
        <section class="sheet narrow finale">
            <span class="seal won">{Icon::Tick.view()}</span>
            <h1>{outcome.get_heading().render()}</h1>
            <p role="status">{outcome.to_string()}</p>
            <p class="lede">{next_text}</p>
            <div class="actions">{next_link}{mistakes_link}<a class="button" href=Route::Learn.href()>"Back to today"</a></div>
        </section>
    }
    .into_any()
}
