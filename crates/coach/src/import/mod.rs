//! Imports a player's games for review, from Lichess, chess.com or a collection. The caller performs the I/O.

mod chess_com;
mod collection_import;
mod error;
mod fetch;
mod lichess;
mod response;
mod source;

pub use collection_import::{
    CollectionGame, CollectionPlayer, CollectionSurvey, ImportCounts, LEARNER_PLAYER_NAME, MAX_IMPORTED_GAMES,
    find_player_color,
};
pub use error::FetchError;
pub use fetch::{FetchOptions, FetchStep, FetchedGames, GameFetch};
pub use response::{SiteRequest, SiteResponse};
pub use source::{ChessSite, GameSource, GameSourceError, SyncCursor};
