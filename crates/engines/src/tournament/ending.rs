//! The endings of an engine game that the rules of chess and the clock do not cover.

use tabiya_chess::Color;
use tabiya_messages::Localize;

use crate::EngineError;

/// The values of the PGN tag `Termination` for a forfeit.
pub(super) const ABANDONED: &str = "abandoned";
pub(super) const RULES_INFRACTION: &str = "rules infraction";
pub(super) const TIME_FORFEIT: &str = "time forfeit";

#[derive(Clone, Debug, Localize, PartialEq)]
#[localize(prefix = "tournament-ending")]
pub(super) enum TournamentEnding {
    AdjudicatedWin {
        winner: Color,
    },
    AdjudicatedDraw,
    PlyLimit,
    EngineFailure {
        loser: Color,
        cause: EngineError,
    },
    /// The engine claimed a win or a draw in a position in which the game is not over.
    FalseClaim {
        loser: Color,
    },
    MoveTimeExceeded {
        loser: Color,
        elapsed_ms: u64,
        limit_ms: u64,
    },
    NodeLimitExceeded {
        loser: Color,
        node_count: u64,
        limit: u64,
    },
}

impl TournamentEnding {
    pub(super) fn get_winner(&self) -> Option<Color> {
        match *self {
            TournamentEnding::AdjudicatedWin { winner } => Some(winner),
            TournamentEnding::AdjudicatedDraw | TournamentEnding::PlyLimit => None,
            TournamentEnding::EngineFailure { loser, .. }
            | TournamentEnding::FalseClaim { loser }
            | TournamentEnding::MoveTimeExceeded { loser, .. }
            | TournamentEnding::NodeLimitExceeded { loser, .. } => Some(!loser),
        }
    }

    pub(super) fn get_termination_tag(&self) -> &'static str {
        match self {
            TournamentEnding::AdjudicatedWin { .. }
            | TournamentEnding::AdjudicatedDraw
            | TournamentEnding::PlyLimit => "adjudication",
            TournamentEnding::EngineFailure { cause: EngineError::IllegalMove { .. }, .. }
            | TournamentEnding::FalseClaim { .. }
            | TournamentEnding::NodeLimitExceeded { .. } => RULES_INFRACTION,
            TournamentEnding::EngineFailure { .. } => ABANDONED,
            TournamentEnding::MoveTimeExceeded { .. } => TIME_FORFEIT,
        }
    }
}
