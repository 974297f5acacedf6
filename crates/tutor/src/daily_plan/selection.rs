//! Chooses the items of today's plan.

use super::{
    course_progress::is_lesson_completed,
    item::{PlanItem, PlanItemKind, PlanTarget, PlanTitle},
};
use crate::{
    course::Course,
    learner::{Learner, Recommendation, RecommendationReason},
    session::drill::{DrillTarget, MAX_REVIEW_QUESTIONS},
};

/// The number of items that fit in ten minutes.
pub const MAX_PLAN_ITEMS: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct DailyPlan {
    /// In order of priority.
    pub items: Vec<PlanItem>,
    /// The concept to learn next, even if `items` has no room for it.
    pub next_concept: Option<usize>,
}

impl DailyPlan {
    pub fn build(learner: &Learner, courses: &[Course], now: u64) -> DailyPlan {
        let next = learner.recommend_next(now);
        let next_concept = next.as_ref().map(|next| next.concept);
        let mut items = Vec::new();
        items.extend(create_review_item(learner, now));
        items.extend(list_game_items(learner, now));
        let next_step = create_next_step_item(learner, courses, next);
        let game_weakness = items.iter().find(|item| item.kind == PlanItemKind::GameWeakness);
        let next_step = next_step.filter(|next| game_weakness.is_none_or(|weakness| weakness.target != next.target));
        items.extend(next_step);
        items.extend(create_practice_item(learner, next_concept));
        items.truncate(MAX_PLAN_ITEMS);
        DailyPlan { items, next_concept }
    }
}

fn create_review_item(learner: &Learner, now: u64) -> Option<PlanItem> {
    let reviews = learner.list_due_reviews(now);
    let get_name = |review: &Recommendation| learner.concepts[review.concept].name.clone();
    let (title, reason) = match reviews.as_slice() {
        [] => return None,
        [review] => (PlanTitle::Review { concept: get_name(review) }, review.reason.clone()),
        reviews => {
            let concepts: Vec<String> = reviews.iter().take(MAX_REVIEW_QUESTIONS).map(get_name).collect();
            (PlanTitle::Reviews { count: concepts.len() }, RecommendationReason::ReviewsDue { concepts })
        }
    };
    Some(PlanItem { kind: PlanItemKind::Reviews, title, reason, target: PlanTarget::Drill(DrillTarget::Reviews) })
}

/// Lists the items that come from the learner's own games: the concept with the most failures, and the due mistakes.
pub fn list_game_items(learner: &Learner, now: u64) -> Vec<PlanItem> {
    let mut items = Vec::new();
    if let Some(weakness) = learner.recommend_from_games(now) {
        items.push(PlanItem { kind: PlanItemKind::GameWeakness, ..PlanItem::from_recommendation(learner, weakness) });
    }
    let count = learner.list_due_mistakes(now).len();
    if count > 0 {
        items.push(PlanItem {
            kind: PlanItemKind::Mistakes,
            title: PlanTitle::Mistakes,
            reason: RecommendationReason::MistakesDue { count },
            target: PlanTarget::Drill(DrillTarget::Mistakes),
        });
    }
    items
}

fn create_next_step_item(learner: &Learner, courses: &[Course], next: Option<Recommendation>) -> Option<PlanItem> {
    if learner.is_untested() {
        return Some(PlanItem {
            kind: PlanItemKind::NextStep,
            title: PlanTitle::Placement,
            reason: RecommendationReason::Untested,
            target: PlanTarget::Drill(DrillTarget::Placement),
        });
    }
    create_quiz_item(learner, courses).or_else(|| Some(PlanItem::from_recommendation(learner, next?)))
}

/// Offers the quiz of the course that the learner's last lesson completed, unless it has been started before.
fn create_quiz_item(learner: &Learner, courses: &[Course]) -> Option<PlanItem> {
    let last_lesson = learner.last_lesson.as_ref().filter(|id| learner.has_finished(id))?;
    let course = courses.iter().find(|course| course.lessons().any(|id| id == last_lesson))?;
    let quiz_id = course.quiz.as_ref().filter(|id| !learner.started_quizzes.contains(*id))?;
    course.lessons().all(|id| is_lesson_completed(learner, id)).then(|| PlanItem {
        kind: PlanItemKind::NextStep,
        title: PlanTitle::Quiz { course: course.title.clone() },
        reason: RecommendationReason::CourseFinished,
        target: PlanTarget::Quiz(quiz_id.clone()),
    })
}

/// Offers the weakest concept, or else puzzles once the learner knows a concept that has some.
fn create_practice_item(learner: &Learner, next_concept: Option<usize>) -> Option<PlanItem> {
    if let Some(weakest) = learner.recommend_weakest().filter(|weakest| Some(weakest.concept) != next_concept) {
        return Some(PlanItem {
            kind: PlanItemKind::WeakestConcept,
            ..PlanItem::from_recommendation(learner, weakest)
        });
    }
    let can_solve_puzzles = next_concept.is_none()
        || learner.concepts.iter().any(|concept| concept.puzzles.is_some() && learner.knows_lesson(concept.lesson()));
    can_solve_puzzles.then_some(PlanItem {
        kind: PlanItemKind::Puzzles,
        title: PlanTitle::Puzzles,
        reason: RecommendationReason::AdaptivePuzzles,
        target: PlanTarget::RatedPractice,
    })
}
