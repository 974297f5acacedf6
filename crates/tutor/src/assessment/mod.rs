//! The puzzles of a quiz that measures a level: their selection, the stopping rule and the report.

mod method;
mod report;
mod session;
pub mod simulation;
mod skills;

pub use method::{AssessedSkill, AssessmentMethod, AssessmentScoring, QuestionOrder};
pub use report::{AssessmentReport, LevelChange, LevelHistory};
pub use session::AssessmentSession;
pub use skills::{SkillInGames, SkillResult, SkillStanding};
