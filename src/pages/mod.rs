//! One module for each screen.

mod analysis;
mod class;
mod drill;
mod editor;
mod engines;
mod learn;
mod lesson;
mod library;
mod patterns;
mod play;
mod practice;
mod print;
mod progress;
mod quiz;
mod review;
mod shared;
mod studio;
mod tools;

pub use analysis::{Analysis, KeptGame, LinkedGame};
pub use class::{ClassPage, ResultPage};
pub use drill::Drill;
pub use editor::Editor;
pub use engines::Engines;
pub use learn::Learn;
pub use lesson::LessonPage;
pub use library::Library;
pub use patterns::Patterns;
pub use play::{Lobby, Playing};
pub use practice::Practice;
pub use print::Print;
pub use progress::Progress;
pub use quiz::QuizPage;
pub use review::{Reviews, Walk};
pub use shared::{Inbox, Linked, Shared};
pub use studio::{Drafts, StudioPage};
pub use tools::Tools;
