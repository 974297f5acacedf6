//! The routes of the plan's targets.

use tabiya_tutor::{
    daily_plan::PlanTarget,
    learner::{Learner, Recommendation},
    session::drill::DrillTarget,
};

use crate::route::{MISTAKES, PLACEMENT, REVIEWS, Route};

/// The id of the shipped assessment.
pub const LEVEL_TEST_ID: &str = "level";
/// The series of [`Route::Practice`] that are not themes.
pub const MIXED_SERIES_ID: &str = "mix";
pub const REPEAT_SERIES_ID: &str = "repeats";
pub const TIMED_RUN_ID: &str = "run";

pub fn get_target_route(target: &PlanTarget) -> Route {
    match target {
        PlanTarget::Lesson(id) => Route::lesson(id),
        PlanTarget::Quiz(id) => Route::quiz(id),
        PlanTarget::RatedPractice => Route::practice(MIXED_SERIES_ID),
        PlanTarget::Drill(target) => Route::drill(match target {
            DrillTarget::Placement => PLACEMENT,
            DrillTarget::Reviews => REVIEWS,
            DrillTarget::Mistakes => MISTAKES,
            DrillTarget::Concept(id) => id,
        }),
    }
}

pub fn get_recommendation_route(learner: &Learner, recommendation: &Recommendation) -> Route {
    get_target_route(&PlanTarget::from_recommendation(learner, recommendation))
}

/// `id` is that of [`Route::Drill`].
pub fn parse_drill_target(id: &str) -> DrillTarget {
    match id {
        PLACEMENT => DrillTarget::Placement,
        REVIEWS => DrillTarget::Reviews,
        MISTAKES => DrillTarget::Mistakes,
        _ => DrillTarget::Concept(id.to_owned()),
    }
}
