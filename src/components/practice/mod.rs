//! The parts of the home, drill and practice pages that other pages share.

mod cards;
mod level_chart;
mod question_loader;
mod routes;
mod series_controller;
mod series_stage;
mod time_left;

pub use cards::{get_plan_icon, render_action_link, render_card, render_plan_card};
pub use level_chart::{describe_rating, render_level_chart};
pub use routes::{
    LEVEL_TEST_ID, MIXED_SERIES_ID, REPEAT_SERIES_ID, TIMED_RUN_ID, get_recommendation_route, get_target_route,
    parse_drill_target,
};
pub use series_controller::{SeriesController, derive_practice_record};
pub use series_stage::SeriesStage;
pub use time_left::render_time_left;
