//! How a game ended.

use shakmaty::{Color, Position as _};
use tabiya_messages::{Localize, Message};

use crate::{Status, StatusDescription, Tree, pgn::game::Game};

pub(crate) const TERMINATION_TAG: &str = "Termination";
pub(crate) const TIME_FORFEIT: &str = "time forfeit";

#[derive(Clone, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "ending")]
pub enum GameEnding {
    /// Checkmate, or a draw by rule.
    #[localize(transparent)]
    ByRule(StatusDescription),
    Timeout {
        loser: Color,
    },
    /// A draw, since the opponent of `flagged` cannot mate.
    TimeoutAgainstInsufficientMaterial {
        flagged: Color,
    },
    Resignation {
        loser: Color,
    },
    DrawAgreement,
    /// An adjudication or a forfeit. `winner` is `None` for a draw.
    Decision {
        winner: Option<Color>,
        reason: Message,
    },
    /// The record has a result, but not its cause.
    Unspecified {
        winner: Option<Color>,
    },
}

impl GameEnding {
    /// Reconstructs the ending of a record that `GameInProgress` wrote, from its tags and moves. Comments are ignored.
    /// Returns `None` if `game` has no result.
    pub fn from_record(game: &Game) -> Option<GameEnding> {
        let ending = GameEnding::from_foreign_record(game)?;
        let GameEnding::Unspecified { winner } = ending else { return Some(ending) };
        let turn = game.tree[game.tree.end_of(Tree::ROOT)].position.turn();
        Some(match (game.tags.get(TERMINATION_TAG), winner) {
            (Some(TIME_FORFEIT), Some(winner)) => GameEnding::Timeout { loser: !winner },
            (Some(TIME_FORFEIT), None) => GameEnding::TimeoutAgainstInsufficientMaterial { flagged: turn },
            (None, Some(winner)) => GameEnding::Resignation { loser: !winner },
            (None, None) => GameEnding::DrawAgreement,
            (Some(_), _) => ending,
        })
    }

    /// Like [`GameEnding::from_record`] for a record of any origin: only the rules can establish the cause.
    pub fn from_foreign_record(game: &Game) -> Option<GameEnding> {
        let winner = match game.result() {
            "1-0" => Some(Color::White),
            "0-1" => Some(Color::Black),
            "1/2-1/2" => None,
            _ => return None,
        };
        let by_rule = GameEnding::find_by_rule(&game.tree).filter(|ending| ending.get_winner() == winner);
        Some(by_rule.unwrap_or(GameEnding::Unspecified { winner }))
    }

    /// Returns `None` if the main line of `tree` can be continued.
    fn find_by_rule(tree: &Tree) -> Option<GameEnding> {
        let last_node = tree.end_of(Tree::ROOT);
        GameEnding::from_status(tree.status(last_node), &tree[last_node].position)
    }

    pub(crate) fn from_status(status: Status, position: &crate::Position) -> Option<GameEnding> {
        (status != Status::Ongoing).then(|| GameEnding::ByRule(StatusDescription::new(status, position)))
    }

    /// Returns `None` for a draw.
    pub fn get_winner(&self) -> Option<Color> {
        match self {
            GameEnding::ByRule(StatusDescription::Checkmate { color }) => Some(*color),
            GameEnding::Timeout { loser } | GameEnding::Resignation { loser } => Some(!*loser),
            GameEnding::Decision { winner, .. } | GameEnding::Unspecified { winner } => *winner,
            GameEnding::ByRule(_)
            | GameEnding::TimeoutAgainstInsufficientMaterial { .. }
            | GameEnding::DrawAgreement => None,
        }
    }

    /// Returns the value of the `Result` tag.
    pub fn get_result(&self) -> &'static str {
        self.get_winner().map_or("1/2-1/2", |winner| winner.fold_wb("1-0", "0-1"))
    }
}
