//! The tutor's queries, answered by Stockfish and the planner.

use tabiya_engines::{EngineFailure, LOCAL};
use tabiya_tutor::judge::{self, EngineQuery, MoveEvaluation};

use super::runtime::search;
use crate::services::workers::run_coach_job;

/// These override the user's settings, on which a verdict must not depend.
const JUDGE_OPTIONS: [(&str, &str); 3] = [("Skill Level", "20"), ("UCI_LimitStrength", "false"), ("Hash", "16")];

/// Answers a lesson's queries, with the planner where it applies. Returns `None` if the engine fails.
pub async fn run_queries(queries: &[EngineQuery]) -> Option<Vec<MoveEvaluation>> {
    judge::run_queries(
        queries,
        async |job| run_coach_job(job).await.ok().flatten(),
        async || evaluate_queries(queries).await,
    )
    .await
}

/// Returns Stockfish's lines for `query`, or none if its position is illegal.
pub async fn evaluate_query(query: &EngineQuery) -> Result<Vec<MoveEvaluation>, EngineFailure> {
    let Some(mut request) = query.to_request(0) else { return Ok(Vec::new()) };
    request.options = JUDGE_OPTIONS.map(|(name, value)| (name.to_owned(), value.to_owned())).into();
    let result = search(LOCAL, request.clone()).await?;
    Ok(MoveEvaluation::from_lines(&request, &result.lines))
}

/// Returns Stockfish's best line for each query, or `None` if any has none.
pub async fn evaluate_queries(queries: &[EngineQuery]) -> Option<Vec<MoveEvaluation>> {
    let mut evaluations = Vec::new();
    for query in queries {
        evaluations.push(evaluate_query(query).await.ok()?.into_iter().next()?);
    }
    Some(evaluations)
}
