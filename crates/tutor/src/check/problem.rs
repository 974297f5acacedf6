//! What the checker can find wrong with a lesson. Moves are in SAN.

use tabiya_messages::{List, Localize, Message};

#[derive(Clone, Debug, PartialEq, Localize)]
#[localize(prefix = "lesson-problem")]
pub enum LessonProblem {
    // References
    UnknownConcept {
        id: String,
    },
    UnknownRemedy {
        id: String,
    },
    UnknownLesson {
        id: String,
    },
    DuplicateId {
        id: String,
    },
    /// The file is not in the site's `directory`, or is not named after its `id`.
    WrongPath {
        directory: &'static str,
        id: String,
    },

    // Steps
    MissingText,
    HintInQuiz,
    NonExerciseInQuiz,
    UnreachableRemedy,
    UnplayableStep,

    // Goals
    GameAlreadyOver,
    NoPatternMatch,
    NotInCheck,
    MissingEnemyKing,
    NothingToCapture,
    EveryMoveSafe,
    FasterMate {
        count: u32,
        san: String,
        length: u32,
    },
    UnreachableGoal {
        goal: String,
    },
    UnreachableSoloGoal,
    UnreachableWithinLimit {
        count: u32,
    },

    // Lines
    EmptyLine,
    UnknownCommand {
        name: String,
        value: String,
    },
    NotCheckmate {
        san: String,
    },
    LearnerMated,
    DuplicateMove {
        san: String,
    },
    UnreachableVariation {
        san: String,
    },
    UnansweredDefence {
        san: String,
    },
    NullMove,
    RejectedMainMove {
        san: String,
    },
    RejectedMate {
        san: String,
    },

    // Soundness
    UnlistedMoves {
        moves: List,
        solution: String,
    },
    RejectedGoodMove {
        san: String,
        solution: String,
    },
    UnsoundMove {
        san: String,
        score: String,
        best: String,
        best_score: String,
    },
    NoWin,
    NoMateWithinLimit,
    NoDraw,
    /// Endgame tables found `problem`.
    Tablebase {
        problem: Message,
    },
}
