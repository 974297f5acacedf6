//! The learner's puzzle rating, as text and over time.

use leptos::prelude::*;
use tabiya_messages::{Message, message, text};
use tabiya_tutor::{
    level::{LevelEstimate, RatingInterval},
    practice::PracticeRecord,
};

use crate::platform;

const MAX_POINTS: usize = 120;

/// Returns `None` before the first rated puzzle.
pub fn describe_rating(record: &PracticeRecord) -> Option<Message> {
    let RatingInterval { low, rating, high } = record.level_history.last()?.1.get_rounded_interval();
    Some(message!("practice-rating-interval", low, rating, high))
}

/// Draws the ratings in order, with their 90% intervals as a band. Returns `None` for fewer than two `levels`.
pub fn render_level_chart(levels: &[(u64, LevelEstimate)]) -> Option<impl IntoView + use<>> {
    let [(first_time, first_level), .., (last_time, last_level)] = levels else { return None };
    let samples = levels.iter().rev().step_by(levels.len().div_ceil(MAX_POINTS)).rev();
    let intervals: Vec<RatingInterval> = samples.map(|(_, level)| level.get_rounded_interval()).collect();
    let axis_min = intervals.iter().map(|interval| interval.low).min()? / 100 * 100;
    let axis_max = intervals.iter().map(|interval| interval.high).max()? / 100 * 100 + 100;
    let list_points = |get_rating: fn(&RatingInterval) -> u32| {
        let format_point = |(index, interval): (usize, &RatingInterval)| {
            let x = index * 1000 / (intervals.len() - 1);
            let y = (axis_max - get_rating(interval)) * 1000 / (axis_max - axis_min);
            format!("{x},{y} ")
        };
        intervals.iter().enumerate().map(format_point).collect::<Vec<_>>()
    };
    let upper_points = list_points(|interval| interval.high).into_iter().rev();
    let band: String = list_points(|interval| interval.low).into_iter().chain(upper_points).collect();
    let line = list_points(|interval| interval.rating).concat();
    let [first_date, last_date] = [first_time, last_time].map(|time| platform::format_local_date(*time));
    let [first_rating, last_rating] = [first_level, last_level].map(|level| level.get_rounded_interval().rating);
    let label = text!("practice-level-chart", first_rating, first_date, last_rating, last_date);
    Some(view! {
        <figure class="chart" role="img" aria-label=label>
            <div class="scale"><span>{axis_max}</span><span>{(axis_max + axis_min) / 2}</span><span>{axis_min}</span></div>
            <svg viewBox="0 0 1000 1000" preserveAspectRatio="none"><polygon points=band /><polyline points=line /></svg>
            <figcaption><span>{first_date}</span><span>"Shaded: the likely range"</span><span>{last_date}</span></figcaption>
        </figure>
    })
}
