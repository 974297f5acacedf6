use tabiya_chess::{Color, GameEnding, StatusDescription, notation::MoveRejection};
use tabiya_messages::{Localize, Message};

use super::blunder_stop::BlunderFeedback;

/// Each variant renders as whole sentences of Markdown.
#[derive(Clone, Debug, PartialEq, Localize)]
#[localize(prefix = "game")]
pub enum GameFeedback {
    Ended {
        ending: GameEnding,
    },
    OpenedElsewhere,
    DrawQuestion {
        offerer: Color,
    },
    DrawDeclined,
    ViewingHistory,
    OpponentThinking,
    EngineNotice {
        notice: Message,
    },
    EngineFailed {
        failure: Message,
    },
    #[localize(transparent)]
    Blunder(BlunderFeedback),
    #[localize(transparent)]
    MoveRejected(MoveRejection),
    #[localize(transparent)]
    ToMove(StatusDescription),
}
