//! `tabiya lessons simulate`.

use std::{
    io::{self, Write},
    sync::Arc,
};

use anyhow::{Context, Result};
use rayon::prelude::*;
use serde_json::json;
use tabiya_tutor::{
    course::Course,
    daily_plan::simulation::{LearningModel, MAX_DAYS, SimulationContent, SimulationReport, simulate_learners},
    lesson::Lesson,
};

use super::{list_shipped_files, load_concepts};
use crate::{input, puzzles::packs};

const LEARNING_MODELS: [LearningModel; 2] = [LearningModel::Gradual, LearningModel::PowerLaw];
/// The shares of the concepts that the learners lack at the start.
const UNKNOWN_SHARES: [f64; 3] = [0.1, 0.3, 0.6];

fn load_content() -> Result<SimulationContent> {
    let (courses_path, courses_text) = input::read_site_text("courses.toml")?;
    let lessons = list_shipped_files()?.into_iter().flat_map(|source| Lesson::parse(&source.text));
    Ok(SimulationContent {
        concepts: Arc::new(load_concepts()?),
        courses: Course::parse_all(&courses_text).with_context(|| courses_path.display().to_string())?,
        lessons: lessons.map(|lesson| (lesson.id.clone(), Arc::new(lesson))).collect(),
        bank: packs::load_shipped_bank()?,
    })
}

fn format_report(model: LearningModel, unknown_share: f64, report: &SimulationReport) -> String {
    let SimulationReport { exercises, review_exercises, puzzle_exercises, days, fixed_exercises, .. } = report;
    let [unknown, wrongly_mastered, unfinished, fixed_unmastered] =
        [unknown_share, report.wrongly_mastered, report.unfinished, report.fixed_unmastered].map(|share| 100.0 * share);
    format!(
        "{model:?}, lacking {unknown:.0}%: {exercises:.0} exercises ({review_exercises:.0} in reviews, \
         {puzzle_exercises:.0} in rated practice) in {days:.0} days, {wrongly_mastered:.1}% wrongly mastered, \
         {unfinished:.0}% of learners unfinished after {MAX_DAYS} days; \
         fixed order {fixed_exercises:.0}, {fixed_unmastered:.1}% not mastered"
    )
}

/// Prints one report for each learning model and share of unknown concepts.
pub fn run_simulation(learner_count: u32, is_json: bool) -> Result<()> {
    let content = load_content()?;
    let cases: Vec<_> =
        LEARNING_MODELS.into_iter().flat_map(|model| UNKNOWN_SHARES.map(|share| (model, share))).collect();
    let reports: Vec<SimulationReport> = cases
        .par_iter()
        .map(|&(model, share)| pollster::block_on(simulate_learners(&content, model, share, learner_count)))
        .collect::<Result<_, _>>()?;
    for ((model, unknown_share), report) in cases.into_iter().zip(reports) {
        let line = if is_json {
            json!({ "mind": model, "lacking": unknown_share, "outcome": report }).to_string()
        } else {
            format_report(model, unknown_share, &report)
        };
        writeln!(io::stdout(), "{line}")?;
    }
    Ok(())
}
