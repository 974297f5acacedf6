//! Explains why a move is worse than the best move, and what a side threatens.

mod cause;
mod line_analysis;
mod material;
mod motif;
mod reason;
mod selection;
mod variation;

pub use cause::{
    CaptureFlaw, ExplanationCause, GainClaim, GainMethod, MateClaim, MaterialGain, MoveSequence, PieceCount,
};
pub use reason::{Explanation, ExplanationKind, Reason};
pub use selection::{explain_blunder, explain_move, explain_threat};
pub use variation::{BLUNDER_THRESHOLD, INACCURACY_THRESHOLD, MISTAKE_THRESHOLD, PrincipalVariation};
