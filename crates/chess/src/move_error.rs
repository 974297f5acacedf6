//! Why the text of a move cannot be played.

use shakmaty::Square;
use tabiya_messages::{List, Localize};

use crate::{illegal::IllegalMove, shapes::Shape};

/// Renders as a lower-case clause.
#[derive(Clone, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "move-error")]
pub enum MoveError {
    InvalidSyntax,
    #[localize(transparent)]
    Illegal(IllegalMove),
    /// `candidates` holds the SAN of each matching move.
    Ambiguous {
        candidates: List,
    },
    NeedsPromotion {
        from: Square,
        to: Square,
    },
}

impl std::error::Error for MoveError {}

/// The whole sentence that answers a move which a user dragged or typed.
#[derive(Clone, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "move-rejection")]
pub enum MoveRejection {
    Illegal { reason: IllegalMove },
    Unreadable { error: MoveError },
}

impl MoveRejection {
    /// See [`IllegalMove::get_shapes`].
    pub fn get_shapes(&self) -> Vec<Shape> {
        match self {
            MoveRejection::Illegal { reason } => reason.get_shapes(),
            MoveRejection::Unreadable { .. } => Vec::new(),
        }
    }
}

impl From<IllegalMove> for MoveRejection {
    fn from(reason: IllegalMove) -> MoveRejection {
        MoveRejection::Illegal { reason }
    }
}

impl From<MoveError> for MoveRejection {
    fn from(error: MoveError) -> MoveRejection {
        match error {
            MoveError::Illegal(reason) => MoveRejection::Illegal { reason },
            error => MoveRejection::Unreadable { error },
        }
    }
}
