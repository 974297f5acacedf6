//! When a search has taken too long, and whether a client may recover from a failure.

use tabiya_chess::prelude::*;

use crate::{
    error::EngineError,
    request::{Limit, Request},
};

/// The timeout for a handshake, for `isready`, and for the first output of an analysis.
pub(crate) const STARTUP_TIMEOUT_MS: u64 = 12_000;
/// The timeout for `stop`, and the time by which an analysis may exceed its limit.
pub(crate) const STOP_TIMEOUT_MS: u64 = 2_500;
const STALL_TIMEOUT_MS: u64 = 60_000;
/// The next iteration of a long search may take this multiple of the time so far.
const ITERATION_GROWTH_FACTOR: u64 = 10;
const MAX_DEPTH: u32 = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClientPolicy {
    /// Restarts a crashed engine once per request, stops a stalled search, and falls back on the first move of the
    /// principal variation. Clamps option values to their range.
    Analysis,
    /// Never recovers: the result is the move that the engine sent within its limit, or an error.
    Match(MatchLimits),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MatchLimits {
    /// Allows for latency. It is added to the clock, or to 1.5 times a fixed move time.
    pub time_margin_ms: u64,
    /// How long a search by depth or nodes may run without reporting progress towards its limit.
    pub stall_timeout_ms: u64,
}

impl Default for MatchLimits {
    fn default() -> MatchLimits {
        MatchLimits { time_margin_ms: 400, stall_timeout_ms: STALL_TIMEOUT_MS }
    }
}

/// The deadline of one search. Only progress towards the limit extends it, so repeated output cannot.
pub(crate) struct SearchWatchdog {
    limit: Limit,
    /// The time limit of the side to move, if the search has one.
    time_limit_ms: Option<u64>,
    stall_timeout_ms: u64,
    started_at_ms: u64,
    progressed_at_ms: u64,
    max_depth: u32,
    max_nodes: u64,
    pub deadline_ms: u64,
}

impl SearchWatchdog {
    /// `time_resolution_ms` is the unit to which the protocol rounds a fixed move time up.
    pub fn start(policy: ClientPolicy, request: &Request, time_resolution_ms: u64, now_ms: u64) -> SearchWatchdog {
        let time_limit_ms = match request.limit {
            Limit::Millis(time_ms) => Some(time_ms.div_ceil(time_resolution_ms).saturating_mul(time_resolution_ms)),
            Limit::Clock { white, black, .. } => Some(request.position().turn().fold_wb(white, black)),
            Limit::Infinite | Limit::Depth(_) | Limit::Nodes(_) => None,
        };
        let timeout_ms = match (policy, time_limit_ms) {
            (ClientPolicy::Analysis, Some(limit_ms)) => limit_ms.saturating_add(STOP_TIMEOUT_MS),
            (ClientPolicy::Analysis, None) => STARTUP_TIMEOUT_MS,
            (ClientPolicy::Match(limits), Some(limit_ms)) => {
                let tolerance_ms = if let Limit::Millis(time_ms) = request.limit { time_ms / 2 } else { 0 };
                limit_ms.saturating_add(tolerance_ms).saturating_add(limits.time_margin_ms)
            }
            (ClientPolicy::Match(limits), None) => limits.stall_timeout_ms,
        };
        SearchWatchdog {
            limit: request.limit,
            time_limit_ms,
            stall_timeout_ms: match policy {
                ClientPolicy::Analysis => STALL_TIMEOUT_MS,
                ClientPolicy::Match(limits) => limits.stall_timeout_ms,
            },
            started_at_ms: now_ms,
            progressed_at_ms: now_ms,
            max_depth: 0,
            max_nodes: 0,
            deadline_ms: now_ms.saturating_add(timeout_ms),
        }
    }

    /// `depth` and `nodes` are 0 if the engine did not report them.
    pub fn record_progress(&mut self, depth: u32, nodes: u64, now_ms: u64) {
        let has_progressed = match self.limit {
            Limit::Infinite => {
                self.deadline_ms = u64::MAX;
                false
            }
            Limit::Depth(limit) => depth > self.max_depth && self.max_depth < limit,
            Limit::Nodes(limit) => {
                self.max_nodes < limit && (nodes > self.max_nodes || (depth > self.max_depth && depth <= MAX_DEPTH))
            }
            Limit::Millis(_) | Limit::Clock { .. } => false,
        };
        self.max_depth = self.max_depth.max(depth);
        self.max_nodes = self.max_nodes.max(nodes);
        if has_progressed {
            let iteration_ms = self.get_elapsed_ms(now_ms).saturating_mul(ITERATION_GROWTH_FACTOR);
            self.progressed_at_ms = now_ms;
            self.deadline_ms = now_ms.saturating_add(self.stall_timeout_ms.max(iteration_ms));
        }
    }

    pub fn get_elapsed_ms(&self, now_ms: u64) -> u64 {
        now_ms.saturating_sub(self.started_at_ms)
    }

    pub fn create_timeout_error(&self, now_ms: u64) -> EngineError {
        match self.time_limit_ms {
            Some(limit_ms) => EngineError::TimeOverrun { limit_ms, elapsed_ms: self.get_elapsed_ms(now_ms) },
            None => EngineError::SearchStalled { timeout_ms: self.deadline_ms.saturating_sub(self.progressed_at_ms) },
        }
    }
}
