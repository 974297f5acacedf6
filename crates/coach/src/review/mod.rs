//! Reviews a game's main line, and summarizes the result for one player.

mod game_id;
mod game_review;
mod openings;
mod queue;
mod report;
mod summary;

pub use game_id::{compute_game_id, compute_moves_id};
pub use game_review::{DEFAULT_NODE_BUDGET, GameReview};
pub use openings::OpeningNames;
pub use queue::{ReviewQueue, ReviewQueueStatus, StoredGameState};
pub use report::{MoveClass, MoveClassCount, MoveJudgement, ReviewReport};
pub use summary::{ClockBand, ErrorCount, GamePhase, MotifOccurrence, MotifOutcome, ReviewSummary};
