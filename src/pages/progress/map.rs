//! The concept map: each course's concepts by mastery, linked to their prerequisites.

use leptos::prelude::*;
use tabiya_tutor::{
    concepts::Concepts,
    course::Course,
    learner::{Learner, MasteryStatus},
};

use crate::components::render_concept_term;

/// Each status, with its CSS class and its label.
const LEGEND: [(MasteryStatus, &str, &str); 4] = [
    (MasteryStatus::Mastered, "mastered", "Mastered"),
    (MasteryStatus::Inferred, "inferred", "Probably known"),
    (MasteryStatus::Learning, "learning", "Learning"),
    (MasteryStatus::New, "new", "Not yet met"),
];
/// In SVG units.
const ROW_HEIGHT: usize = 10;

pub fn render_concept_map(learner: &Learner, courses: &[Course]) -> impl IntoView + use<> {
    let statuses = learner.list_mastery_statuses();
    let branches = courses.iter().map(|course| render_branch(course, &learner.concepts, &statuses)).collect_view();
    view! {
        <section>
            <h2>"Concept map"</h2>
            <ul class="legend">{LEGEND.map(|(_, class, label)| view! { <li><span class=format!("node {class}")></span>{label}</li> })}</ul>
            <div class="map">{branches}</div>
        </section>
    }
}

/// Returns the SVG path of a curve between two rows. A longer curve bends further to the left.
fn format_edge(from_row: usize, to_row: usize) -> String {
    let start_y = ROW_HEIGHT * from_row + ROW_HEIGHT / 2;
    let bend = 4 + (2 * to_row.abs_diff(from_row)).min(11);
    let offset_y = ROW_HEIGHT as i32 * (to_row as i32 - from_row as i32);
    format!("M12 {start_y}c-{bend} 0 -{bend} {offset_y} 0 {offset_y}")
}

fn render_branch(course: &Course, concepts: &Concepts, statuses: &[MasteryStatus]) -> impl IntoView + use<> {
    let rows: Vec<usize> = course.lessons().flat_map(|lesson| concepts.taught_by(lesson)).collect();
    let mut edges = String::new();
    for (row, concept) in rows.iter().enumerate() {
        let parent_rows =
            concepts[*concept].parents.iter().filter_map(|parent| rows.iter().position(|other| other == parent));
        edges.extend(parent_rows.map(|parent_row| format_edge(parent_row, row)));
    }
    let render_node = |concept: &usize| {
        let (_, class, label) = LEGEND.into_iter().find(|(status, ..)| *status == statuses[*concept])?;
        Some(
            view! { <li><span class=format!("node {class}") role="img" aria-label=label title=label></span>{render_concept_term(concepts, *concept)}</li> },
        )
    };
    view! {
        <div class="branch">
            <h3>{course.title.clone()}</h3>
            <div>
                <svg aria-hidden="true" viewBox=format!("0 0 14 {}", ROW_HEIGHT * rows.len()) preserveAspectRatio="none"><path d=edges /></svg>
                <ul>{rows.iter().map(render_node).collect_view()}</ul>
            </div>
        </div>
    }
}
