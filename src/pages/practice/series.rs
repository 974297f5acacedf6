//! Rated practice, repeats of failed puzzles, and the timed run.

use leptos::prelude::*;
use tabiya_messages::text;
use tabiya_puzzles::themes;
use tabiya_tutor::{
    player::StepMode,
    practice::PracticeRecord,
    progress::PuzzleContext,
    session::{
        puzzle_series::{RatedPractice, RatingStatus, SeriesSettings, select_repeat},
        timed_run::{MAX_RUN_MISSES, RunScore, TimedRun},
    },
};

use crate::{
    components::{
        Icon, Notice,
        practice::{
            MIXED_SERIES_ID, REPEAT_SERIES_ID, SeriesController, SeriesStage, TIMED_RUN_ID, render_action_link,
            render_time_left,
        },
    },
    platform,
    route::Route,
    services::{history::History, puzzle_bank},
};

/// `series_id` is one of the fixed ids, or a comma-separated list of themes.
pub fn render_series(series_id: &str, history: History) -> AnyView {
    match series_id {
        MIXED_SERIES_ID => render_rated_practice("At your level", Vec::new(), history),
        REPEAT_SERIES_ID => render_repeats(),
        TIMED_RUN_ID => render_timed_run(history),
        _ if series_id.split(',').any(|theme| puzzle_bank::count_with_theme(theme) > 0) => {
            let title = themes::get_theme_title(series_id).unwrap_or("Chosen themes");
            render_rated_practice(title, series_id.split(',').map(str::to_owned).collect(), history)
        }
        _ => view! { <Notice title="There are no such puzzles"><p><a href=Route::practice("").href()>"See the themes"</a></p></Notice> }.into_any(),
    }
}

fn render_back_link(label: impl IntoView + 'static) -> impl IntoView {
    view! { <a class="crumb" href=Route::practice("").href() title="All practice">{Icon::Back.view()}{label}</a> }
}

/// Each of `links` is a series id and a label.
fn render_summary(icon: Icon, heading: String, description: String, links: &[(&str, &'static str)]) -> AnyView {
    let links = links.iter().copied().chain([("", "All practice")]).enumerate();
    let links = links.map(|(index, (id, label))| render_action_link(Route::practice(id), label, index == 0));
    let links = links.collect_view();
    platform::schedule_focus("h1");
    view! {
        <section class="sheet narrow finale">
            <span class="seal won">{icon.view()}</span>
            <h1 tabindex="-1">{heading}</h1>
            <p role="status">{description}</p>
            <div class="actions">{links}</div>
        </section>
    }
    .into_any()
}

fn render_rated_practice(title: &'static str, themes: Vec<String>, history: History) -> AnyView {
    let practice =
        RatedPractice::new(&history.learner.get_untracked().unwrap_or_default(), themes, platform::get_time_ms());
    let series =
        SeriesController::new(RatedPractice::create_settings(), move |context| Some(practice.select_question(context)));
    let rating = move || {
        let is_answered = series.state.read().get_result().is_some();
        RatingStatus::from_record(&series.record.get(), is_answered, platform::get_time_ms())
            .map(|status| status.to_string())
    };
    (move || {
        if series.is_ended.get() {
            let links = [(REPEAT_SERIES_ID, "Try missed puzzles again")];
            return render_summary(
                Icon::Tick,
                text!("practice-exhausted-heading"),
                text!("practice-exhausted"),
                &links,
            );
        }
        view! { <SeriesStage series>{render_back_link(title)}<span class="crumb">{rating}</span></SeriesStage> }
            .into_any()
    })
    .into_any()
}

fn render_repeats() -> AnyView {
    let series = SeriesController::new(SeriesSettings::new(StepMode::Lesson, PuzzleContext::Repeat), select_repeat);
    let remaining = move || text!("practice-repeats-left", count = series.record.get().failed_puzzles.len());
    (move || {
        if series.is_ended.get() {
            let links = [(MIXED_SERIES_ID, "New puzzles")];
            return render_summary(Icon::Tick, text!("practice-no-repeats-heading"), text!("practice-no-repeats"), &links);
        }
        view! { <SeriesStage series>{render_back_link("Missed puzzles")}<span class="crumb">{remaining}</span></SeriesStage> }.into_any()
    })
    .into_any()
}

fn render_timed_run(history: History) -> AnyView {
    let record = PracticeRecord::from_log(&history.log.read_untracked());
    let run = TimedRun::new(platform::generate_unique_id(), &record, platform::get_time_ms());
    let (deadline, settings) = (run.get_deadline(), run.create_settings());
    let run = StoredValue::new(run);
    let series = SeriesController::new(settings, move |context| run.read_value().select_question(context));
    let score = Memo::new(move |_| run.read_value().compute_score(&history.log.read()));
    let score_label = move || {
        let RunScore { solved_count, miss_count } = score.get();
        text!("run-score", solved_count, miss_count, max_miss_count = MAX_RUN_MISSES)
    };
    (move || {
        if series.is_ended.get() {
            let score = score.get_untracked();
            let mut links = vec![(TIMED_RUN_ID, "Run again")];
            links.extend((score.miss_count > 0).then_some((REPEAT_SERIES_ID, "Try those you missed")));
            let heading = text!("run-heading", count = score.solved_count);
            return render_summary(Icon::Clock, heading, run.read_value().get_outcome(score).to_string(), &links);
        }
        view! {
            <SeriesStage series>
                {render_back_link(score_label)}
                {move || render_time_left(deadline, series.now.get())}
            </SeriesStage>
        }
        .into_any()
    })
    .into_any()
}
