//! The failures of fetching games.

use tabiya_messages::Localize;

use super::source::ChessSite;

#[derive(Clone, Debug, PartialEq, Localize)]
#[localize(prefix = "review-fetch")]
pub enum FetchError {
    /// The token has a character that no token has. No request was sent.
    InvalidToken,
    MalformedResponse {
        site: ChessSite,
    },
    /// The site still responds with 429 after the last retry.
    RateLimited {
        site: ChessSite,
    },
    TokenRejected,
    /// Lichess responds with 404 both to an unknown name and to some requests without a token.
    LichessPlayerNotFound {
        name: String,
    },
    PlayerNotFound {
        site: ChessSite,
        name: String,
    },
    GameNotFound,
    UnexpectedStatus {
        site: ChessSite,
        status: u16,
    },
    Unreachable {
        site: ChessSite,
    },
}

impl std::error::Error for FetchError {}
