//! Reviews games in a worker, which starts a Stockfish of its own.

use tabiya_chess::pgn::Game;
use tabiya_coach::review::ReviewReport;
use tabiya_protocol::{WorkerError, WorkerRequest, WorkerResponse};

use super::client::WorkerConnection;

/// Keeps its instance and engine between games.
pub struct ReviewWorker {
    /// `None` during a review, and after one that failed or was cancelled.
    idle_connection: Option<WorkerConnection>,
}

impl ReviewWorker {
    pub fn start() -> ReviewWorker {
        ReviewWorker { idle_connection: Some(WorkerConnection::open()) }
    }

    /// `on_progress` gets each partial report, and returns whether to continue.
    pub async fn review_game(
        &mut self,
        game: &Game,
        on_progress: impl Fn(ReviewReport) -> bool,
    ) -> Result<ReviewReport, WorkerError> {
        let mut connection = self.idle_connection.take().unwrap_or_else(WorkerConnection::open);
        connection.client.send_request(&WorkerRequest::ReviewGame { pgn: game.to_pgn() }, None);
        loop {
            match connection.receive_response().await?.0 {
                WorkerResponse::ReviewProgress(report) => on_progress(report).ok_or(WorkerError::Cancelled)?,
                WorkerResponse::ReviewFinished(report) => {
                    self.idle_connection = Some(connection);
                    return Ok(report);
                }
                _ => return Err(WorkerError::InvalidMessage),
            }
        }
    }
}
