//! Runs the workers of [`ReviewQueue`], which review the queued games in the background on any page.

use std::cell::RefCell;

use leptos::{prelude::*, task::spawn_local};
use tabiya_coach::review::{ReviewQueue, ReviewQueueStatus, ReviewReport};
use tabiya_messages::{Localize, Message, message};
use tabiya_storage::{StorageError, reviews::ReviewedGame, settings::IS_REVIEWING};

use super::{history::History, reviews, settings::write_setting, storage::get_store, workers::ReviewWorker};
use crate::platform::timer;

/// The interval at which a page checks on a game that a worker is reviewing.
const POLL_INTERVAL_MS: u64 = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum ReviewError {
    Engine,
    Storage(StorageError),
}

impl From<StorageError> for ReviewError {
    fn from(error: StorageError) -> ReviewError {
        ReviewError::Storage(error)
    }
}

impl Localize for ReviewError {
    fn to_message(&self) -> Message {
        match self {
            ReviewError::Engine => message!("review-error-engine"),
            ReviewError::Storage(error) => message!("review-error-storage", cause = error.to_message()),
        }
    }
}

thread_local! {
    static QUEUE: RefCell<ReviewQueue<ReviewError>> = RefCell::default();
    static STATUS_CHANGED: ArcTrigger = ArcTrigger::new();
}

/// Returns the queue's status, and subscribes the current observer to it.
pub fn get_queue_status() -> ReviewQueueStatus<ReviewError> {
    STATUS_CHANGED.with(ArcTrigger::track);
    QUEUE.with_borrow(|queue| queue.get_status().clone())
}

fn update_queue<T>(update: impl FnOnce(&mut ReviewQueue<ReviewError>) -> T) -> T {
    let result = QUEUE.with_borrow_mut(update);
    STATUS_CHANGED.with(ArcTrigger::notify);
    result
}

/// The exclusive right to review a game in this tab. Dropping it unlocks the game.
struct ReviewLock {
    game_id: String,
}

impl ReviewLock {
    fn try_acquire(game_id: &str) -> Option<ReviewLock> {
        QUEUE.with_borrow_mut(|queue| queue.lock_game(game_id)).then(|| ReviewLock { game_id: game_id.to_owned() })
    }
}

impl Drop for ReviewLock {
    fn drop(&mut self) {
        QUEUE.with_borrow_mut(|queue| queue.unlock_game(&self.game_id));
    }
}

async fn run_worker() -> Result<(), ReviewError> {
    History::get_instance().wait_until_loaded().await?;
    let mut review_worker = None;
    // An unreadable game stays queued, and its lock makes every worker skip it.
    let mut skipped_locks = Vec::new();
    loop {
        let repository = reviews::get_repository();
        let queued_ids = repository.list_queued_ids(get_store()).await?;
        let Some(game_id) = update_queue(|queue| queue.lock_next_game(&queued_ids)) else { return Ok(()) };
        let lock = ReviewLock { game_id };
        match repository.load_game(get_store(), &lock.game_id).await {
            Ok(Some(mut queued)) => {
                if queued.report.is_none() {
                    let report =
                        review_worker.get_or_insert_with(ReviewWorker::start).review_game(&queued.game, |_| true).await;
                    queued.report = Some(report.map_err(|_| ReviewError::Engine)?);
                }
                if reviews::complete_review(&repository, &queued).await? {
                    update_queue(ReviewQueue::record_completion);
                }
            }
            Ok(None) => repository.dequeue_games(get_store(), std::slice::from_ref(&lock.game_id)).await?,
            Err(error) if error.is_content_error() => {
                update_queue(|queue| queue.record_error(error.into()));
                skipped_locks.push(lock);
            }
            Err(error) => return Err(error.into()),
        }
    }
}

/// Starts the workers that are not running.
pub fn resume_reviews() {
    let core_count = window().navigator().hardware_concurrency() as usize;
    write_setting(IS_REVIEWING, &true);
    for _ in 0..update_queue(|queue| queue.resume_workers(core_count)) {
        spawn_local(async move {
            let error = run_worker().await.err();
            if update_queue(|queue| queue.record_worker_exit(error)) {
                write_setting(IS_REVIEWING, &false);
            }
        });
    }
}

/// Removes every game from the current profile's queue.
pub async fn skip_queued_games() -> Result<(), StorageError> {
    let repository = reviews::get_repository();
    repository.dequeue_games(get_store(), &repository.list_queued_ids(get_store()).await?).await?;
    resume_reviews();
    Ok(())
}

/// Loads a game, and reviews it ahead of the queue if it has no report. Returns `Ok(None)` if it is not stored.
/// `on_progress` receives each partial report, and returns whether to continue.
pub async fn load_reviewed_game(
    game_id: &str,
    on_progress: impl Fn(ReviewReport) -> bool,
) -> Result<Option<ReviewedGame>, ReviewError> {
    let repository = reviews::get_repository();
    loop {
        let Some(mut stored) = repository.load_game(get_store(), game_id).await? else { return Ok(None) };
        if stored.report.is_some() {
            return Ok(Some(stored));
        }
        if let Some(_lock) = ReviewLock::try_acquire(game_id) {
            let report = ReviewWorker::start().review_game(&stored.game, &on_progress).await;
            stored.report = Some(report.map_err(|_| ReviewError::Engine)?);
            reviews::complete_review(&repository, &stored).await?;
            return Ok(Some(stored));
        }
        timer::sleep(POLL_INTERVAL_MS).await;
    }
}
