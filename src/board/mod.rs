//! The chessboard. It renders a [`Scene`] and reports [`BoardInput`]; its owner decides what an input means.

mod controls;
mod diagram;
mod geometry;
mod gestures;
mod input;
mod interactive_board;
mod keyboard;
mod pieces;
mod promotion;
mod scene;
mod shapes;
mod squares;

pub use controls::BoardControls;
pub use diagram::Diagram;
pub use input::BoardInput;
pub use interactive_board::Board;
pub use pieces::PieceImage;
pub use scene::{BoardMode, Scene};
