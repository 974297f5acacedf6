//! The board's state that neighbouring components can read and change.

use leptos::prelude::*;
use tabiya_chess::{
    Color, Move, Position, Square,
    notation::{self, MoveError, MoveRejection},
    shapes::Shape,
};
use tabiya_messages::{Message, message};

#[derive(Clone, Copy)]
pub struct BoardControls {
    /// The side at the bottom.
    pub view: RwSignal<Color>,
    /// The origin and destination of a pawn move for which the promotion picker is open.
    pub promoting: RwSignal<Option<(Square, Square)>>,
    /// The notation of a move or square that the pointer is over in a text.
    pub pointed: RwSignal<Option<String>>,
    /// The user's arrows and circles.
    pub drawn: RwSignal<Vec<Shape>>,
    /// If `true`, every drag draws a shape, for devices with no secondary button.
    pub drawing: RwSignal<bool>,
    /// The text of the live region for screen readers.
    pub announcement: RwSignal<String>,
}

impl BoardControls {
    /// Creates the controls, and provides them as context.
    pub fn provide(orientation: Color) -> BoardControls {
        let controls = BoardControls {
            view: RwSignal::new(orientation),
            promoting: RwSignal::default(),
            pointed: RwSignal::default(),
            drawn: RwSignal::default(),
            drawing: RwSignal::default(),
            announcement: RwSignal::default(),
        };
        provide_context(controls);
        controls
    }

    pub fn announce_message(self, message: &Message) {
        self.announcement.set(message.render());
    }

    pub fn flip(self) {
        self.view.update(|orientation| *orientation = !*orientation);
        self.announce_message(&message!("board-flipped", color = self.view.get_untracked()));
    }

    /// Returns `Err(None)` if `text` is empty, or if it is a promotion without a piece, which opens the picker.
    pub fn parse_typed_move(self, position: &Position, text: &str) -> Result<Move, Option<MoveRejection>> {
        notation::read_typed(position, text).map_err(|error| match error {
            _ if text.is_empty() => None,
            MoveError::NeedsPromotion { from, to } => {
                self.promoting.set(Some((from, to)));
                None
            }
            error => Some(error.into()),
        })
    }
}
