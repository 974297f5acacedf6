//! Assigns games to concurrent workers, so that each game is counted exactly once.

use std::collections::BTreeSet;

use super::{
    plan::TournamentPlan,
    result::{TournamentGameResult, TournamentResults},
    standings::Standings,
};

/// How often in a row the last worker restarts an aborted game before the tournament stops.
const MAX_RETRY_COUNT: u32 = 2;

/// What a worker does after its game was aborted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum AbortAction {
    /// Exit, which frees its engine sessions. Another worker restarts the game.
    ExitWorker,
    Retry,
    StopTournament,
}

pub(super) struct GameScheduler {
    results: TournamentResults,
    game_count: u32,
    /// The games that are being played, one by each active worker.
    running_indexes: BTreeSet<u32>,
    /// Every game below this index is finished or running.
    next_index: u32,
    worker_count: usize,
    retry_count: u32,
    is_stopped: bool,
}

impl GameScheduler {
    pub(super) fn new(plan: &TournamentPlan, results: TournamentResults) -> GameScheduler {
        GameScheduler {
            is_stopped: Standings::new(plan, &results).is_finished(),
            results,
            game_count: plan.count_games(),
            running_indexes: BTreeSet::new(),
            next_index: 0,
            worker_count: 0,
            retry_count: 0,
        }
    }

    pub(super) fn get_results(&self) -> &TournamentResults {
        &self.results
    }

    pub(super) fn add_worker(&mut self) {
        self.worker_count += 1;
    }

    /// Returns the index of the game to play next. After `None`, the calling worker must exit.
    pub(super) fn claim_game(&mut self) -> Option<u32> {
        let is_pending = |index: &u32| !self.results.contains_key(index) && !self.running_indexes.contains(index);
        let Some(game_index) = (self.next_index..self.game_count).find(is_pending).filter(|_| !self.is_stopped) else {
            self.worker_count -= 1;
            return None;
        };
        self.next_index = game_index + 1;
        self.running_indexes.insert(game_index);
        Some(game_index)
    }

    pub(super) fn record_result(&mut self, plan: &TournamentPlan, game_index: u32, result: TournamentGameResult) {
        self.running_indexes.remove(&game_index);
        self.results.insert(game_index, result);
        self.retry_count = 0;
        self.is_stopped |= plan.sprt.is_some() && Standings::new(plan, &self.results).is_finished();
    }

    /// Makes a running game pending again. The worker must exit unless the action is [`AbortAction::Retry`].
    pub(super) fn abort_game(&mut self, game_index: u32, is_retryable: bool) -> AbortAction {
        self.running_indexes.remove(&game_index);
        self.next_index = self.next_index.min(game_index);
        if is_retryable && self.worker_count > 1 {
            self.worker_count -= 1;
            AbortAction::ExitWorker
        } else if is_retryable && self.retry_count < MAX_RETRY_COUNT {
            self.retry_count += 1;
            AbortAction::Retry
        } else {
            self.worker_count -= 1;
            self.is_stopped = true;
            AbortAction::StopTournament
        }
    }
}
