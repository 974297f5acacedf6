//! Reviews games with a Stockfish of its own, so that none of the work falls on the page.

use std::cell::Cell;

use tabiya_chess::pgn;
use tabiya_coach::review::{DEFAULT_NODE_BUDGET, GameReview};
use tabiya_engines::{ClientPolicy, EngineClient, EngineConfig, EngineSpec};
use tabiya_protocol::{WorkerError, WorkerResponse};

use crate::{
    nested_worker::NestedWorkerLauncher,
    port::{get_time_ms, send_response},
};

/// The minimum time between two partial reports.
const PROGRESS_INTERVAL_MS: u64 = 300;

thread_local!(static IDLE_CLIENT: Cell<Option<EngineClient>> = const { Cell::new(None) });

pub async fn review_game(game: &str) -> Result<(), WorkerError> {
    let entry = pgn::read_all(game).into_iter().next().ok_or(WorkerError::InvalidMessage)?;
    let mut review = GameReview::new(&entry.game.tree, DEFAULT_NODE_BUDGET);
    let mut client = IDLE_CLIENT.take().unwrap_or_else(|| {
        EngineClient::new(EngineSpec::uci(&EngineConfig::stockfish().address), ClientPolicy::Analysis)
    });
    let mut last_progress_time = 0;
    while let Some(request) = review.get_next_request() {
        if get_time_ms() > last_progress_time + PROGRESS_INTERVAL_MS {
            send_response(&WorkerResponse::ReviewProgress(review.build_report()));
            last_progress_time = get_time_ms();
        }
        let result = client.search(&NestedWorkerLauncher, request).await.map_err(|_| WorkerError::EngineFailed)?;
        review.handle_line(result.lines.into_iter().next().ok_or(WorkerError::EngineFailed)?);
    }
    IDLE_CLIENT.set(Some(client));
    send_response(&WorkerResponse::ReviewFinished(review.build_report()));
    Ok(())
}
