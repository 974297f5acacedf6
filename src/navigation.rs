//! Opens one page from another, with data that the route cannot hold.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};
use tabiya_chess::{
    Color,
    pgn::{Entry, Game, GameError},
};
use tabiya_messages::message;

use crate::{
    platform::address,
    route::Route,
    services::{reviews, storage},
};

/// The analysis board's entry in the browser's history, from which Reload and Back restore the whole game.
#[derive(Default, Serialize, Deserialize)]
pub struct AnalysisHistoryState {
    pub pgn: String,
    /// The child indexes from the root to the current node.
    pub path: Vec<usize>,
    /// The key of the library entry that saving updates.
    pub saved_key: Option<String>,
}

impl AnalysisHistoryState {
    /// Returns `None` if the current history entry has no such state.
    pub fn load_current() -> Option<AnalysisHistoryState> {
        serde_json::from_str(&address::get_state()?).ok()
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("the state has only strings and integers")
    }
}

thread_local!(static PENDING_GAME_ERROR: RefCell<Option<GameError>> = const { RefCell::new(None) });

/// Opens `entry` on the analysis board, with `orientation` at the bottom.
pub fn open_analysis(entry: &Entry, orientation: Color) {
    PENDING_GAME_ERROR.set(entry.error.clone());
    let state = AnalysisHistoryState { pgn: entry.game.to_pgn(), ..AnalysisHistoryState::default() };
    address::navigate_with_state(&Route::position(entry.game.tree.start(), orientation), &state.to_json());
}

/// Takes the parse error of the entry last passed to [`open_analysis`].
pub fn take_game_error() -> Option<GameError> {
    PENDING_GAME_ERROR.take()
}

/// Adds `game` to the learner's games, as played with `color`, and opens its review.
pub fn open_review(game: Game, color: Color) {
    storage::run_storage_task(message!("review-alert-add-game"), move || {
        let game = game.clone();
        async move {
            let queued = reviews::add_game(&reviews::get_repository(), &game, color).await?;
            address::navigate(&Route::review(&queued.id));
            Ok(())
        }
    });
}
