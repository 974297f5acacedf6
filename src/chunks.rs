//! The services that the main module calls in lazily loaded chunks. Lazy pages are in `router`.

use futures::future::LocalBoxFuture;
use tabiya_storage::settings::IS_REVIEWING;
use tabiya_tutor::judge::{EngineQuery, MoveEvaluation};
use wasm_split_helpers::wasm_split;

use crate::{
    platform::lazy_assets::{ChunkError, load_chunk},
    services::{engine_runtime, review_queue, settings::read_setting},
};

#[wasm_split(tutor, fallible)]
fn load_query_runner(queries: &[EngineQuery]) -> Result<LocalBoxFuture<'_, Option<Vec<MoveEvaluation>>>, ChunkError> {
    Ok(Box::pin(engine_runtime::run_queries(queries)))
}

/// Runs the tutor's `queries` on the engine and the planner. Returns `None` if they are unavailable.
pub async fn run_queries(queries: &[EngineQuery]) -> Option<Vec<MoveEvaluation>> {
    load_chunk(load_query_runner(queries)).await.ok()?.await
}

#[wasm_split(games, fallible)]
fn load_review_queue() -> Result<fn(), ChunkError> {
    Ok(review_queue::resume_reviews)
}

/// Continues the reviews that a reload interrupted. If the download fails they stay queued.
pub async fn resume_reviews() {
    if read_setting(IS_REVIEWING)
        && let Ok(resume_queue) = load_chunk(load_review_queue()).await
    {
        resume_queue();
    }
}
