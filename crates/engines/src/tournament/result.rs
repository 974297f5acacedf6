//! What the standings need from a finished game. It is always derived from the PGN, which is the only record.

use std::{
    collections::BTreeMap,
    hash::{DefaultHasher, Hash, Hasher},
};

use tabiya_chess::{Color, Tree, pgn::Game};

use super::ending::{ABANDONED, RULES_INFRACTION, TIME_FORFEIT};

/// The finished games by zero-based game index.
pub type TournamentResults = BTreeMap<u32, TournamentGameResult>;

#[derive(Clone, Debug, PartialEq)]
pub struct TournamentGameResult {
    /// `None` for a draw.
    pub winner: Option<Color>,
    /// The game was ended by a crash, a timeout, an exceeded limit, an illegal move or a false claim.
    pub is_forfeit: bool,
    /// The PGN comment on the last move, which says how the game ended. It is only displayed.
    pub final_comment: String,
    /// Equal for games with the same start position, moves and winner. It is not stable across releases.
    pub fingerprint: u64,
}

impl TournamentGameResult {
    /// Returns `None` if `game` has no result.
    pub fn from_game(game: &Game) -> Option<TournamentGameResult> {
        let winner = match game.tags.get("Result")? {
            "1-0" => Some(Color::White),
            "0-1" => Some(Color::Black),
            "1/2-1/2" => None,
            _ => return None,
        };
        let last_node = game.tree.end_of(Tree::ROOT);
        let (start, moves) = game.tree.history(last_node);
        let mut hasher = DefaultHasher::new();
        (start.fen(), moves, winner).hash(&mut hasher);
        let notes = &game.tree[last_node].notes;
        Some(TournamentGameResult {
            winner,
            is_forfeit: matches!(game.tags.get("Termination"), Some(ABANDONED | RULES_INFRACTION | TIME_FORFEIT)),
            final_comment: notes.text.split_whitespace().collect::<Vec<_>>().join(" "),
            fingerprint: hasher.finish(),
        })
    }

    /// Returns 0 for a loss by `color`, 1 for a draw and 2 for a win.
    pub(super) fn count_half_points(&self, color: Color) -> usize {
        self.winner.map_or(1, |winner| if winner == color { 2 } else { 0 })
    }
}
