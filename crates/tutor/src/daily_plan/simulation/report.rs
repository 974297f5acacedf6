//! Runs simulated learners, and averages their results.

use serde::Serialize;

use super::{
    content::{SimulationContent, SimulationError},
    driver::SimulationDriver,
    student::{LearningModel, SimulatedStudent},
};
use crate::{
    daily_plan::{item::PlanItemKind, selection::DailyPlan},
    learner::MASTERY_THRESHOLD,
    progress::DAY_MS,
};

/// A learner whose plan still has something to teach after this many days is stopped.
pub const MAX_DAYS: u64 = 365;

/// Means over the learners.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct SimulationReport {
    /// The number of questions of every kind.
    pub exercises: f64,
    /// The part of `exercises` that was in reviews.
    pub review_exercises: f64,
    /// The part of `exercises` that was in rated practice.
    pub puzzle_exercises: f64,
    pub days: f64,
    /// The share of learners who were stopped after [`MAX_DAYS`].
    pub unfinished: f64,
    /// The share of concepts that the tutor marks as mastered at the end, and that are not.
    pub wrongly_mastered: f64,
    /// The number of exercises in one pass through every lesson.
    pub fixed_exercises: f64,
    /// The share of concepts that are not mastered after that pass.
    pub fixed_unmastered: f64,
}

/// Simulates `learner_count` learners, who each start without `unknown_share` of the concepts.
///
/// Each day a learner does every item of that morning's plan once, until the plan has only reviews and puzzles. The
/// future never suspends, since `content` is in memory.
pub async fn simulate_learners(
    content: &SimulationContent,
    model: LearningModel,
    unknown_share: f64,
    learner_count: u32,
) -> Result<SimulationReport, SimulationError> {
    let mut report = SimulationReport::default();
    let weight = 1.0 / f64::from(learner_count);
    for seed in 0..u64::from(learner_count) {
        let create_student = || SimulatedStudent::new(model, &content.concepts, unknown_share, seed);
        follow_daily_plan(content, create_student(), &mut report, weight).await?;
        follow_fixed_order(content, create_student(), &mut report, weight)?;
    }
    Ok(report)
}

fn compute_concept_share(content: &SimulationContent, matches: impl Fn(&usize) -> bool) -> f64 {
    (0..content.concepts.len()).filter(matches).count() as f64 / content.concepts.len() as f64
}

/// Adds the learner's results to `report`, multiplied by `weight`.
async fn follow_daily_plan<'a>(
    content: &'a SimulationContent,
    student: SimulatedStudent<'a>,
    report: &mut SimulationReport,
    weight: f64,
) -> Result<(), SimulationError> {
    let mut driver = SimulationDriver::new(content, student);
    for day in 0..=MAX_DAYS {
        driver.now = day * DAY_MS;
        let plan = DailyPlan::build(&driver.learner, &content.courses, driver.now);
        if plan.items.iter().all(|item| matches!(item.kind, PlanItemKind::Reviews | PlanItemKind::Puzzles)) {
            break;
        }
        if day == MAX_DAYS {
            report.unfinished += weight;
            break;
        }
        report.days += weight;
        for item in plan.items {
            let previous_count = driver.question_count;
            driver.run_target(&item.target).await?;
            let exercises = weight * (driver.question_count - previous_count) as f64;
            report.exercises += exercises;
            match item.kind {
                PlanItemKind::Reviews => report.review_exercises += exercises,
                PlanItemKind::Puzzles => report.puzzle_exercises += exercises,
                _ => {}
            }
        }
    }
    let mastery = driver.learner.compute_mastery();
    let is_wrong = |&concept: &usize| mastery[concept] >= MASTERY_THRESHOLD && !driver.student.has_mastered(concept);
    report.wrongly_mastered += weight * compute_concept_share(content, is_wrong);
    Ok(())
}

fn follow_fixed_order(
    content: &SimulationContent,
    mut student: SimulatedStudent<'_>,
    report: &mut SimulationReport,
    weight: f64,
) -> Result<(), SimulationError> {
    let mut exercise_count = 0;
    for (concept, definition) in content.concepts.iter().enumerate() {
        let lesson = content.get_lesson(definition.lesson())?;
        for index in 0..lesson.exercises().count() {
            if content.get_exercise_concept(&lesson.id, index) == Some(concept) {
                student.answer_question(Some(concept), None, true);
                exercise_count += 1;
            }
        }
    }
    report.fixed_exercises = f64::from(exercise_count);
    report.fixed_unmastered += weight * compute_concept_share(content, |concept| !student.has_mastered(*concept));
    Ok(())
}
