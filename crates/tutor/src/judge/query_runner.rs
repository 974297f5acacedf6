//! Answers the queries of one `StepEffect::RunQueries`.

use tabiya_chess::{Move, Position, Role, fen, prelude::*};
use tabiya_coach::{
    explanation::{ExplanationKind, explain_move},
    job::{CoachJob, CoachReply},
};
use tabiya_messages::Localize;
use tabiya_patterns::{Library, PositionLine};

use super::{
    engine_query::EngineQuery,
    evaluation::{MoveEvaluation, MoveReason},
    feedback::FeedbackMessage,
};

/// Answers `queries` with the pattern matcher, the planner or the engine.
///
/// `run_engine` returns the best line for each query. The result is `None` if the engine is unavailable, and then the
/// player counts no move against the learner.
pub async fn run_queries(
    queries: &[EngineQuery],
    run_planner: impl AsyncFn(CoachJob) -> Option<CoachReply>,
    run_engine: impl AsyncFnOnce() -> Option<Vec<MoveEvaluation>>,
) -> Option<Vec<MoveEvaluation>> {
    let first_query = queries.first()?;
    if let Some(matches) = first_query.find_pattern_matches() {
        return matches.ok();
    }
    let find_plan = async |evaluation: Option<&MoveEvaluation>| {
        let CoachReply::Plan(plan) = run_planner(first_query.to_planner_job(evaluation)?).await? else { return None };
        Some(MoveEvaluation::from_explained_move(plan.first_move, Some(plan.idea)))
    };
    if let Some(planned_move) = find_plan(None).await {
        return Some(vec![planned_move]);
    }
    let mut evaluations = run_engine().await?;
    evaluations.first_mut()?.reason = match evaluations.as_slice() {
        [played, solution] => fen::read(&first_query.fen).ok().and_then(|start| find_reason(&start, played, solution)),
        _ => find_plan(evaluations.first()).await.and_then(|planned_move| planned_move.reason),
    };
    Some(evaluations)
}

/// Returns why `played` is worse than `solution`, without revealing `solution`.
fn find_reason(position: &Position, played: &MoveEvaluation, solution: &MoveEvaluation) -> Option<MoveReason> {
    let played_line = played.to_principal_variation(position);
    let solution_line = solution.to_principal_variation(position);
    let reason = explain_move(Library::shipped(), position, &played_line, &solution_line);
    let reason = reason.and_then(|reason| match (reason.kind, reason.mate, reason.material) {
        (ExplanationKind::Allows, None, None) if reason.motif.is_none() => None,
        (ExplanationKind::Allows, ..) => {
            Some(MoveReason::Explained { message: reason.cause.to_message(), ply_count: reason.line.len() + 1 })
        }
        (_, Some(_), _) => Some(MoveReason::MissedMate),
        (_, _, Some(_)) => Some(MoveReason::MissedMaterial),
        _ => None,
    });
    reason.or_else(|| find_lost_opposition(position, &played_line.moves))
}

/// In a pawn ending, the loss of material often lies beyond the end of `moves`.
fn find_lost_opposition(position: &Position, moves: &[Move]) -> Option<MoveReason> {
    let moves = moves.get(..2).filter(|moves| moves[1].role() == Role::King)?;
    let pattern = Library::shipped().query("opposition").ok().filter(|_| position.is_pawn_ending())?;
    let color = !position.turn();
    pattern.find_for(&mut PositionLine::new(position, moves), 2, color).ok()??;
    let message = FeedbackMessage::LostOpposition { color, square: moves[1].to() }.to_message();
    Some(MoveReason::Explained { message, ply_count: moves.len() })
}
