//! The choice of a series.

use leptos::prelude::*;
use tabiya_messages::{message, text};
use tabiya_puzzles::themes::{KINDS, MOTIFS};
use tabiya_tutor::practice::PracticeRecord;

use super::added::AddedPuzzleFiles;
use crate::{
    components::{
        Icon,
        practice::{
            LEVEL_TEST_ID, MIXED_SERIES_ID, REPEAT_SERIES_ID, TIMED_RUN_ID, derive_practice_record, describe_rating,
        },
    },
    route::Route,
    services::{history::History, puzzle_bank},
};

pub fn render_menu(history: History) -> impl IntoView {
    let record = derive_practice_record(history);
    let sizes = RwSignal::new(puzzle_bank::count_puzzles());
    let render_themes = move |themes: &'static [(&str, &str)]| {
        let links = move || {
            sizes.track();
            themes.iter().map(|(theme, name)| render_theme_link(theme, name)).collect_view()
        };
        view! { <ul class="themes">{links}</ul> }
    };
    let introduction =
        move || describe_rating(&record.get()).unwrap_or_else(|| message!("practice-introduction")).render();
    view! {
        <div class="sheet">
            <h1>"Practice"</h1>
            <p class="lede">{introduction}</p>
            <p><a class="button primary large" href=Route::practice(MIXED_SERIES_ID).href()>"Puzzles at your level"</a></p>
            <ul class="cards ways">{move || render_mode_cards(&record.get())}</ul>
            <section><h2>"One tactic at a time"</h2>{render_themes(&MOTIFS)}</section>
            <section><h2>"Mates, defence and endings"</h2>{render_themes(&KINDS)}</section>
            <AddedPuzzleFiles sizes />
        </div>
    }
}

/// Returns `None` if the bank has no puzzle with `theme`.
fn render_theme_link(theme: &str, name: &'static str) -> Option<impl IntoView + use<>> {
    let puzzle_count = puzzle_bank::count_with_theme(theme);
    let href = Route::practice(theme).href();
    (puzzle_count > 0).then(|| view! { <li><a class="button" href=href>{name}<small>{puzzle_count}</small></a></li> })
}

fn render_mode_cards(record: &PracticeRecord) -> impl IntoView + use<> {
    let render_card = |route: Route, icon: Icon, title: &'static str, description: &'static str, status: String| {
        view! {
            <li><a class="card" href=route.href()>
                <span class="emblem">{icon.view()}</span>
                <span class="card-text"><strong>{title}</strong><span>{description}</span><small>{status}</small></span>
            </a></li>
        }
    };
    let test_length = text!("count-puzzles", count = 20);
    let best_run = text!("practice-best-run", score = record.get_best_run_score());
    let repeat_count = text!("practice-repeats-waiting", count = record.failed_puzzles.len());
    [
        render_card(
            Route::quiz(LEVEL_TEST_ID),
            Icon::Medal,
            "Find your level",
            "A test that adapts to your answers.",
            test_length,
        ),
        render_card(Route::practice(TIMED_RUN_ID), Icon::Clock, "Timed run", "Three minutes, three misses.", best_run),
        render_card(
            Route::practice(REPEAT_SERIES_ID),
            Icon::Again,
            "Missed puzzles",
            "Have another go at them.",
            repeat_count,
        ),
    ]
}
