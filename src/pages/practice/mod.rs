//! The practice page: its menu, and each series of puzzles.

mod added;
mod menu;
mod series;

use leptos::prelude::*;

use crate::{
    components::render_when_loaded,
    platform,
    services::{history::History, puzzle_bank},
};

#[component]
pub fn PracticePage(series: Option<String>) -> impl IntoView {
    platform::set_title("Practice");
    let history = expect_context::<History>();
    let load = async { Ok(puzzle_bank::load_indexes().await?) };
    render_when_loaded("The puzzles could not be loaded", load, move |()| match &series {
        Some(series_id) => series::render_series(series_id, history),
        None => menu::render_menu(history).into_any(),
    })
}
