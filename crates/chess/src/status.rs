use serde::{Deserialize, Serialize};
use shakmaty::{Color, Position as _};
use tabiya_messages::Localize;

use crate::Position;

/// Whether the rules have ended the game, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Ongoing,
    Checkmate,
    Stalemate,
    InsufficientMaterial,
    Threefold,
    FiftyMoves,
}

impl Status {
    /// The status of a position, given the ones before it, latest first.
    pub fn of<'a>(position: &Position, earlier: impl Iterator<Item = &'a Position>) -> Status {
        let has_king = position.board().king_of(position.turn()).is_some();
        if has_king && position.legal_moves().is_empty() {
            if position.is_check() { Status::Checkmate } else { Status::Stalemate }
        } else if position.is_insufficient_material() {
            Status::InsufficientMaterial
        } else if earlier.take(position.halfmoves() as usize).filter(|other| *other == position).nth(1).is_some() {
            Status::Threefold
        } else if position.halfmoves() >= 100 {
            Status::FiftyMoves
        } else {
            Status::Ongoing
        }
    }

    pub fn is_draw(self) -> bool {
        !matches!(self, Status::Ongoing | Status::Checkmate)
    }
}

/// A [`Status`] with the side that it concerns. Renders as whole sentences.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "status")]
pub enum StatusDescription {
    ToMove {
        color: Color,
    },
    InCheck {
        color: Color,
    },
    /// `color` is the winner.
    Checkmate {
        color: Color,
    },
    /// `color` is the side that has no move.
    Stalemate {
        color: Color,
    },
    InsufficientMaterial,
    Threefold,
    FiftyMoves,
}

impl StatusDescription {
    pub fn new(status: Status, position: &Position) -> StatusDescription {
        let color = position.turn();
        match status {
            Status::Ongoing if position.is_check() => StatusDescription::InCheck { color },
            Status::Ongoing => StatusDescription::ToMove { color },
            Status::Checkmate => StatusDescription::Checkmate { color: !color },
            Status::Stalemate => StatusDescription::Stalemate { color },
            Status::InsufficientMaterial => StatusDescription::InsufficientMaterial,
            Status::Threefold => StatusDescription::Threefold,
            Status::FiftyMoves => StatusDescription::FiftyMoves,
        }
    }
}
