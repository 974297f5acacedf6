//! How far an engine may exceed its search limit before it forfeits.

use crate::MatchLimits;

/// The total by which one side's moves may exceed their allowance in one game. It absorbs scheduling delays.
const OVERTIME_RESERVE_MS: u64 = 500;
/// Engines poll their node count at intervals, and their helper threads stop later still.
const NODE_MARGIN: u64 = 100_000;

/// These are not part of an event's identity, so a match can be resumed with other values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerances {
    /// The transport latency that is allowed on every move under a time per move.
    pub latency_ms: u64,
    /// How long a search with a depth or node limit may run without reporting progress.
    pub stall_timeout_ms: u64,
}

impl Default for Tolerances {
    fn default() -> Tolerances {
        Tolerances { latency_ms: 50, stall_timeout_ms: 60_000 }
    }
}

impl Tolerances {
    /// The client's deadline is never earlier than the one that [`MoveTimeBudget`] enforces.
    pub(super) fn to_match_limits(self) -> MatchLimits {
        MatchLimits {
            time_margin_ms: self.latency_ms.saturating_add(OVERTIME_RESERVE_MS),
            stall_timeout_ms: self.stall_timeout_ms,
        }
    }
}

/// One side's overtime in a game with a time per move.
#[derive(Clone, Copy, Default)]
pub(super) struct MoveTimeBudget {
    overtime_ms: u64,
}

impl MoveTimeBudget {
    /// Charges the time beyond `limit_ms`, a tenth of it and the latency. Returns false if the reserve is exhausted.
    pub(super) fn charge_move(&mut self, elapsed_ms: u64, limit_ms: u64, tolerances: Tolerances) -> bool {
        let allowance_ms = limit_ms.saturating_add(limit_ms / 10).saturating_add(tolerances.latency_ms);
        self.overtime_ms += elapsed_ms.saturating_sub(allowance_ms);
        self.overtime_ms <= OVERTIME_RESERVE_MS
    }
}

pub(super) fn exceeds_node_limit(node_count: u64, limit: u64) -> bool {
    node_count > limit.saturating_mul(2).saturating_add(NODE_MARGIN)
}
