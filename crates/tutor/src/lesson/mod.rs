//! Lesson and quiz files. `docs/lessons.md` describes the format.

pub(crate) mod block;
mod error;
mod goal;
mod identifier;
mod model;
pub(crate) mod outline;
mod parser;
mod step;

pub use goal::{Escape, Goal, MAX_MATE, SoloGoal};
pub(crate) use identifier::digest;
pub use identifier::{IdReference, is_id};
pub use model::{BUILT_IN_ORIGIN, Lesson, QuizRules};
pub use outline::MAX_SIZE;
pub use parser::FORMAT;
pub use step::{Choice, PatternGoal, PlayOutGoal, Script, Step, Task};
