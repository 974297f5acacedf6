//! Lessons and quizzes: their files, their player and checker, and the learner's record.
//!
//! ````
//! use tabiya_tutor::{lesson::Lesson, player::{StepAction, StepMode, StepPhase, StepPlayer}};
//!
//! let lesson = Lesson::parse(r#"+++
//! format = 1
//! id = "back-rank"
//! title = "The back rank"
//! +++
//! ### Mate {#mate}
//! Give checkmate.
//! ```exercise
//! fen = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
//! goal = "mate in 1"
//! ```
//! "#).unwrap();
//! let mut player = StepPlayer::new(lesson.steps[0].clone(), StepMode::Lesson);
//! player.handle_action(StepAction::Type("Ra8".into()));
//! assert_eq!(player.get_phase(), StepPhase::Solved);
//! ````

pub mod assessment;
pub mod authoring;
pub mod check;
pub mod concepts;
pub mod content_package;
pub mod course;
pub mod daily_plan;
mod diagnostic;
pub mod glossary;
pub mod homework;
pub mod judge;
pub mod learner;
pub mod lesson;
pub mod level;
pub mod player;
pub mod practice;
pub mod progress;
pub mod prose;
pub mod quiz;
pub mod scoring;
pub mod session;
mod toml_decoder;
pub mod walk;

pub use diagnostic::{Diagnostic, SourceSpan};
pub use toml_decoder::{DefaultTomlDecoder, TomlDecoder};
