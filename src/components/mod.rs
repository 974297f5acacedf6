//! Parts that several pages use.

mod advice;
mod card;
mod chart;
mod graph;
mod icon;
mod later;
mod move_box;
mod move_list;
mod notice;
mod options;
mod pickers;
mod prose;
mod puzzles;
mod share;
mod step;

pub use advice::Suggestion;
pub use card::{card, onward};
pub use chart::level_chart;
pub use graph::graph;
pub use icon::{Icon, IconButton};
pub use later::Later;
pub use move_box::MoveBox;
pub use move_list::MoveList;
pub use notice::{Notice, loading, once};
pub use options::{EngineChoice, Options};
pub use pickers::{LessonPicker, PuzzlePicker};
pub use prose::{Prose, Speaker};
pub use puzzles::{Barred, Draw, Puzzles, Question, time_left};
pub use share::{link_box, share_box};
pub use step::{StepStage, Teacher};
