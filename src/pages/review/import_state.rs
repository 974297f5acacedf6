//! What the two ways of adding games share.

use leptos::prelude::*;
use tabiya_chess::pgn::Game;
use tabiya_coach::import::{ImportCounts, find_player_color};
use tabiya_messages::Message;
use tabiya_storage::{Result, reviews::ReviewRepository};

use crate::services::{review_queue, reviews};

#[derive(Clone, Copy, Default)]
pub struct GameImportState {
    /// The id of the library collection whose players are offered.
    pub collection_id: RwSignal<Option<String>>,
    /// The sentences of the status line.
    status: RwSignal<Vec<Message>>,
}

impl GameImportState {
    /// Returns `false` if the page has been closed.
    pub fn set_status(self, sentences: impl IntoIterator<Item = Message>) -> bool {
        self.status.try_set(sentences.into_iter().collect()).is_none()
    }

    pub fn render_status(self) -> String {
        self.status.read().iter().map(Message::render).collect::<Vec<_>>().join(" ")
    }
}

/// Loads `games` one at a time, and queues those of `player_name` for review.
pub async fn queue_games(
    repository: &ReviewRepository,
    games: impl Iterator<Item = impl Future<Output = Result<Option<Game>>>>,
    player_name: &str,
) -> Result<ImportCounts> {
    let mut counts = ImportCounts::default();
    for game in games {
        match game.await?.and_then(|game| Some((find_player_color(&game, player_name)?, game))) {
            Some((color, game)) if reviews::add_game(repository, &game, color).await?.is_new => counts.added_count += 1,
            Some(_) => counts.duplicate_count += 1,
            None => counts.unreviewable_count += 1,
        }
    }
    review_queue::resume_reviews();
    Ok(counts)
}
