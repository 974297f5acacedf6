//! Components for playing and setting up games.

mod clock_options;
mod editor_stage;
mod game_stage;
mod player_bar;
mod position_editor;

pub use clock_options::{list_clock_options, to_clock_setting};
pub use editor_stage::{EditorStage, EditorState};
pub use game_stage::{GameStage, render_sentences};
pub use player_bar::{PlayerBar, create_monotonic_time_signal};
pub use position_editor::PositionEditor;
