//! What the tutor recommends, and why.

use tabiya_messages::Localize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// One or two questions that decide whether the lesson is needed.
    Check,
    Lesson,
    Practice,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Recommendation {
    /// An index into the learner's `concepts`.
    pub concept: usize,
    pub activity: Activity,
    pub reason: RecommendationReason,
}

/// `concept`, `prerequisite` and `concepts` hold the concepts' display names.
#[derive(Clone, Debug, PartialEq, Localize)]
#[localize(prefix = "recommendation")]
pub enum RecommendationReason {
    WeakPrerequisite { concept: String, prerequisite: String },
    ReturnToConcept { concept: String },
    ProbablyKnown,
    LessonStarted,
    QuestionMissed,
    BuildsOn { prerequisite: String },
    RootConcept,
    LowestMastery,
    ReviewDue { concept: String, day_count: u64 },
    ReviewsDue { concepts: Vec<String> },
    FailedInRecentGames { failure_count: usize, game_count: usize },
    FailedInGame,
    MistakesDue { count: usize },
    Untested,
    CourseFinished,
    AdaptivePuzzles,
}
