//! One recommended activity.

use tabiya_messages::Localize;

use crate::{
    learner::{Activity, Learner, Recommendation, RecommendationReason},
    session::drill::DrillTarget,
};

/// The slots of a plan, in order of priority. A plan has at most one item of each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PlanItemKind {
    Reviews,
    /// The concept with the most failures in the learner's games.
    GameWeakness,
    Mistakes,
    /// The placement test, a course's quiz, or the next concept.
    NextStep,
    WeakestConcept,
    Puzzles,
}

/// What an item opens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlanTarget {
    Lesson(String),
    Quiz(String),
    Drill(DrillTarget),
    RatedPractice,
}

/// `concept` and `course` hold display names.
#[derive(Clone, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "plan-title")]
pub enum PlanTitle {
    Lesson { concept: String },
    Check { concept: String },
    Practice { concept: String },
    Review { concept: String },
    Reviews { count: usize },
    Quiz { course: String },
    Placement,
    Mistakes,
    Puzzles,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PlanItem {
    pub kind: PlanItemKind,
    pub title: PlanTitle,
    pub reason: RecommendationReason,
    pub target: PlanTarget,
}

impl PlanTarget {
    pub fn from_recommendation(learner: &Learner, recommendation: &Recommendation) -> PlanTarget {
        let concept = &learner.concepts[recommendation.concept];
        match recommendation.activity {
            Activity::Lesson => PlanTarget::Lesson(concept.lesson().to_owned()),
            Activity::Check | Activity::Practice => PlanTarget::Drill(DrillTarget::Concept(concept.id.clone())),
        }
    }
}

impl PlanItem {
    /// The item's kind is [`PlanItemKind::NextStep`].
    pub fn from_recommendation(learner: &Learner, recommendation: Recommendation) -> PlanItem {
        let concept = learner.concepts[recommendation.concept].name.clone();
        let title = match recommendation.activity {
            Activity::Lesson => PlanTitle::Lesson { concept },
            Activity::Check => PlanTitle::Check { concept },
            Activity::Practice => PlanTitle::Practice { concept },
        };
        let target = PlanTarget::from_recommendation(learner, &recommendation);
        PlanItem { kind: PlanItemKind::NextStep, title, reason: recommendation.reason, target }
    }
}
