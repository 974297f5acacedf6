//! The inputs and outputs of `StepPlayer`.

use tabiya_chess::{Move, Square, illegal::IllegalMove};

use super::attempt::StepAttempt;
use crate::judge::{EngineQuery, MoveEvaluation, Verdict};

#[derive(Clone, Debug, PartialEq)]
pub enum StepAction {
    Move(Move),
    IllegalMove(IllegalMove),
    Click(Square),
    /// Selects the choice with this index.
    Choose(usize),
    /// A typed move, square or choice.
    Type(String),
    Hint,
    /// Takes back a move that did not solve the step.
    Retry,
    /// Shows the next move of a `show` step.
    Forward,
    Backward,
    /// The question's time limit has expired.
    Timeout,
    /// The timer of [`StepEffect::StartTimer`] has fired.
    Tick,
    /// The response to [`StepEffect::RunQueries`]. `evaluations` is empty if the engine is unavailable.
    QueryResponse {
        queries: Vec<EngineQuery>,
        evaluations: Vec<MoveEvaluation>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum StepEffect {
    /// Send [`StepAction::Tick`] after `delay_ms`. It replaces any running timer.
    StartTimer {
        delay_ms: u32,
    },
    RecordAttempt(StepAttempt),
    RecordHint,
    /// Play the sound for this verdict.
    AnnounceVerdict(Verdict),
    /// The typed move lacks its promotion piece.
    RequestPromotion {
        from: Square,
        to: Square,
    },
    /// Call `judge::run_queries`, and send [`StepAction::QueryResponse`].
    RunQueries(Vec<EngineQuery>),
}
