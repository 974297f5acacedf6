//! The errors that stop a lesson file from being played.

use tabiya_chess::fen::FenError;
use tabiya_messages::Localize;

#[derive(Localize)]
#[localize(prefix = "lesson-file")]
pub(super) enum LessonFileError {
    TooLarge,
    InvalidEncoding,
    MissingHeader,
    UnclosedHeader,
    BlockWithoutHeading,
    UnclosedBlock,
    UnsupportedFormat { format: u32, supported: u32 },
    InvalidId,
    MissingStepId,
    DuplicateStepId { id: String },
    NoSteps,
    InvalidQuizRules,
    InvalidIcon,
    MissingBlock,
    SecondBlock,
    UnknownBlockLabel,
    InvalidOpponent,
    InvalidView,
    InvalidFen { cause: FenError },
    MissingFen,
    ExpectedOneTask,
    PlayOutWithoutKings,
    InvalidPlayOut,
    GoalKeyWithoutGoal,
    TaskInShowBlock,
    TooFewChoices,
    NoRightChoice,
    InvalidShapes,
    InvalidSquare { name: String },
    NoSquareToClick,
    MissingStars,
    InvalidMateLength { limit: u32 },
    UnknownGoal { name: String },
    UnusedGoalKey { name: String, key: &'static str },
}
