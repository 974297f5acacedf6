//! A learner's games for review, their reports, and the queue of those not yet reviewed.

use tabiya_chess::{Color, pgn::Game};
use tabiya_coach::review::{ReviewReport, StoredGameState, compute_game_id, compute_moves_id};
use tabiya_tutor::progress::Event;

use crate::{
    Key, Namespace, Result, Store, Transaction, events,
    library::{self, BatchKey, PersonalCollection},
    ownership::add_owner,
    records::review::{decode_review, encode_review},
    run_transaction,
};

#[derive(Clone, Debug)]
pub struct ReviewedGame {
    pub id: String,
    pub game: Game,
    /// The learner's side.
    pub color: Color,
    pub report: Option<ReviewReport>,
}

impl ReviewedGame {
    fn get_state(&self, is_queued: bool) -> StoredGameState {
        StoredGameState { color: self.color, is_queued, has_report: self.report.is_some() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct QueuedGame {
    pub id: String,
    /// `false` if the game was already reviewed or queued.
    pub is_new: bool,
}

#[derive(Clone, Debug)]
pub struct ReviewRepository {
    pub profile: String,
}

impl ReviewRepository {
    fn create_batch_key(&self, id: &str) -> BatchKey {
        PersonalCollection::Reviewed.create_key(&self.profile, id)
    }

    fn create_queue_key(&self, id: &str) -> Key {
        Namespace::ReviewQueue.create_key(&add_owner(&self.profile, id))
    }

    fn create_write(&self, game: &ReviewedGame) -> Transaction {
        let state = encode_review(game.color, game.report.as_ref());
        let name = PersonalCollection::Reviewed.get_name();
        library::create_game_write(&self.create_batch_key(&game.id), name, &game.game, Some(state))
    }

    pub async fn load_game(&self, store: &dyn Store, id: &str) -> Result<Option<ReviewedGame>> {
        let Some(stored) = library::load_game(store, &self.create_batch_key(id), 0).await? else { return Ok(None) };
        let (color, report) = decode_review(id, &stored.state.unwrap_or_default())?;
        Ok(Some(ReviewedGame { id: id.to_owned(), game: stored.entry.game, color, report }))
    }

    /// Release 0.1.0 stored a game under its moves id, which another game may share.
    async fn find_game(&self, store: &dyn Store, game: &Game) -> Result<Option<ReviewedGame>> {
        let id = compute_game_id(game);
        if let Some(stored) = self.load_game(store, &id).await? {
            return Ok(Some(stored));
        }
        Ok(self.load_game(store, &compute_moves_id(game)).await?.filter(|stored| compute_game_id(&stored.game) == id))
    }

    /// Stores and queues a game. `is_in_log` returns whether the log has a review of the game with an id.
    pub async fn add_game(
        &self,
        store: &dyn Store,
        game: &Game,
        color: Color,
        is_in_log: &dyn Fn(&str) -> bool,
    ) -> Result<QueuedGame> {
        run_transaction(store, async |store| {
            let stored = self.find_game(store, game).await?;
            let id = stored.as_ref().map_or_else(|| compute_game_id(game), |stored| stored.id.clone());
            let is_queued = store.get(&self.create_queue_key(&id)).await?.is_some();
            if stored.is_some_and(|stored| stored.get_state(is_queued).is_duplicate(color, is_in_log(&id))) {
                return Ok(QueuedGame { id, is_new: false });
            }
            let mut transaction =
                self.create_write(&ReviewedGame { id: id.clone(), game: game.clone(), color, report: None });
            transaction.put(self.create_queue_key(&id), String::new());
            store.commit(transaction).await?;
            Ok(QueuedGame { id, is_new: true })
        })
        .await
    }

    /// The ids of the stored games, oldest first.
    pub async fn list_game_ids(&self, store: &dyn Store) -> Result<Vec<String>> {
        let keys = library::list_batch_keys(store, &self.create_batch_key("").to_string()).await?;
        Ok(keys.into_iter().map(|key| key.id).collect())
    }

    /// The ids of the queued games, oldest first.
    pub async fn list_queued_ids(&self, store: &dyn Store) -> Result<Vec<String>> {
        let prefix = self.create_queue_key("");
        Ok(store.list_keys(&prefix).await?.iter().map(|key| key.id[prefix.id.len()..].to_owned()).collect())
    }

    pub async fn dequeue_games(&self, store: &dyn Store, ids: &[String]) -> Result<()> {
        store.commit(Transaction::from_deletions(ids.iter().map(|id| self.create_queue_key(id)))).await
    }

    /// Stores the report and `new_events`, and dequeues the game. Returns `false`, and stores nothing, if the game has
    /// meanwhile been deleted, or reviewed by another tab.
    pub async fn complete_review(&self, store: &dyn Store, game: &ReviewedGame, new_events: &[Event]) -> Result<bool> {
        run_transaction(store, async |store| {
            let queue_key = self.create_queue_key(&game.id);
            let is_queued = store.get(&queue_key).await?.is_some();
            let stored = self.load_game(store, &game.id).await?;
            if !stored.is_some_and(|stored| stored.get_state(is_queued).accepts_report(game.color)) {
                return Ok(false);
            }
            let mut transaction = self.create_write(game);
            transaction.delete(queue_key);
            store.commit(transaction).await?;
            store.commit(events::create_write(new_events)).await.map(|()| true)
        })
        .await
    }

    /// Deletes the games with these ids, and stores `deletion`, which deletes their reviews from the log.
    pub async fn delete_games(&self, store: &dyn Store, ids: &[String], deletion: Option<&Event>) -> Result<()> {
        let mut transaction = events::create_write(deletion);
        for id in ids {
            self.create_batch_key(id).add_deletion(&mut transaction);
            transaction.delete(self.create_queue_key(id));
        }
        store.commit(transaction).await
    }
}
