//! Schedules background reviews: which worker takes which game, and which games and reports are duplicates.

use std::collections::BTreeSet;

use tabiya_chess::Color;

const MIN_WORKERS: usize = 2;
const MAX_WORKERS: usize = 4;

/// What the store holds for a game.
#[derive(Clone, Copy, Debug)]
pub struct StoredGameState {
    /// The learner's side.
    pub color: Color,
    pub is_queued: bool,
    pub has_report: bool,
}

impl StoredGameState {
    /// Returns whether adding the game for `color` would repeat a review that is queued or in the event log.
    pub fn is_duplicate(self, color: Color, is_in_log: bool) -> bool {
        self.color == color && (self.is_queued || is_in_log)
    }

    /// Returns `false` if the game was added again for the other side, or another tab has completed its review.
    pub fn accepts_report(self, color: Color) -> bool {
        self.color == color && (self.is_queued || !self.has_report)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ReviewQueueStatus<E> {
    /// The number of reviews completed since all workers were last stopped.
    pub completed_count: usize,
    pub queued_count: usize,
    pub worker_count: usize,
    pub error: Option<E>,
}

impl<E> ReviewQueueStatus<E> {
    pub fn is_idle(&self) -> bool {
        self.queued_count == 0 && self.error.is_none()
    }
}

/// The state that one tab's review workers share. `E` is the error of a worker.
#[derive(Debug)]
pub struct ReviewQueue<E> {
    status: ReviewQueueStatus<E>,
    /// The ids of the games that are being reviewed.
    locked_ids: BTreeSet<String>,
}

impl<E> Default for ReviewQueue<E> {
    fn default() -> ReviewQueue<E> {
        let status = ReviewQueueStatus { completed_count: 0, queued_count: 0, worker_count: 0, error: None };
        ReviewQueue { status, locked_ids: BTreeSet::new() }
    }
}

impl<E> ReviewQueue<E> {
    pub fn get_status(&self) -> &ReviewQueueStatus<E> {
        &self.status
    }

    /// Clears the error, and returns the number of workers to start. One core is left to the page if there are three.
    pub fn resume_workers(&mut self, core_count: usize) -> usize {
        if self.status.worker_count == 0 {
            self.status.completed_count = 0;
        }
        let target_count = core_count.saturating_sub(1).clamp(MIN_WORKERS, MAX_WORKERS);
        let new_count = target_count.saturating_sub(self.status.worker_count);
        self.status.worker_count += new_count;
        self.status.error = None;
        new_count
    }

    /// Locks and returns the latest of `queued_ids`, which are sorted oldest first, that is not locked.
    pub fn lock_next_game(&mut self, queued_ids: &[String]) -> Option<String> {
        self.status.queued_count = queued_ids.len();
        queued_ids.iter().rev().find(|id| self.lock_game(id)).cloned()
    }

    /// Returns `false` if the game is already locked.
    pub fn lock_game(&mut self, game_id: &str) -> bool {
        self.locked_ids.insert(game_id.to_owned())
    }

    pub fn unlock_game(&mut self, game_id: &str) {
        self.locked_ids.remove(game_id);
    }

    pub fn record_completion(&mut self) {
        self.status.completed_count += 1;
    }

    /// Records an error after which the worker continues.
    pub fn record_error(&mut self, error: E) {
        self.status.error = Some(error);
    }

    /// Records that a worker has stopped. Returns whether the queue is finished, so that a reload need not resume it.
    pub fn record_worker_exit(&mut self, error: Option<E>) -> bool {
        self.status.worker_count = self.status.worker_count.saturating_sub(1);
        self.status.error = self.status.error.take().or(error);
        self.status.worker_count == 0 && self.status.is_idle()
    }
}
