//! Parses a user name or a link into a source of games.

use tabiya_chess::create_excerpt;
use tabiya_messages::Localize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "review-site")]
pub enum ChessSite {
    Lichess,
    ChessCom,
}

#[derive(Clone, Debug, PartialEq)]
pub enum GameSource {
    /// `name` is lower case.
    Player {
        site: ChessSite,
        name: String,
    },
    LichessGame {
        id: String,
    },
}

#[derive(Clone, Debug, PartialEq, Localize)]
#[localize(prefix = "review-source")]
pub enum GameSourceError {
    Empty,
    InvalidName { name: String },
    UnsupportedLichessLink,
    UnsupportedChessComLink,
}

impl std::error::Error for GameSourceError {}

/// The latest game of an earlier fetch.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SyncCursor {
    /// The game's Unix time, in milliseconds.
    pub latest: u64,
    /// On chess.com, the latest monthly archive, such as "2027/01".
    pub month: String,
}

impl SyncCursor {
    /// Returns whether `key`, from [`GameSource::format_cursor_key`], belongs to `profile`.
    pub fn is_profile_key(key: &str, profile: &str) -> bool {
        key.split('/').next() == Some(profile)
    }
}

fn is_identifier(text: &str) -> bool {
    (2..=50).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
}

impl GameSource {
    /// Parses a user name on `default_site`, or a link to a profile or to a Lichess game.
    pub fn parse(text: &str, default_site: ChessSite) -> Result<GameSource, GameSourceError> {
        let text = text.trim().split(['?', '#']).next().unwrap_or_default().trim_end_matches('/');
        let split_path = |host: &str| {
            let start = text.to_ascii_lowercase().find(host)? + host.len();
            Some(text[start..].split('/').collect::<Vec<_>>())
        };
        let (name, site) = match (split_path("lichess.org/").as_deref(), split_path("chess.com/").as_deref()) {
            (Some(["@", name, ..]), _) => (*name, ChessSite::Lichess),
            // A player's private link has four more characters, which are discarded.
            (Some([id] | [id, "white" | "black"]), _) if [8, 12].contains(&id.len()) && is_identifier(id) => {
                return Ok(GameSource::LichessGame { id: id[..8].to_owned() });
            }
            (Some(_), _) => return Err(GameSourceError::UnsupportedLichessLink),
            (_, Some([.., "member", name])) => (*name, ChessSite::ChessCom),
            (_, Some(_)) => return Err(GameSourceError::UnsupportedChessComLink),
            _ => (text.trim_start_matches('@'), default_site),
        };
        if name.is_empty() {
            Err(GameSourceError::Empty)
        } else if is_identifier(name) {
            Ok(GameSource::Player { site, name: name.to_lowercase() })
        } else {
            Err(GameSourceError::InvalidName { name: create_excerpt(name) })
        }
    }

    pub fn get_site(&self) -> ChessSite {
        match self {
            GameSource::Player { site, .. } => *site,
            GameSource::LichessGame { .. } => ChessSite::Lichess,
        }
    }

    pub fn get_player(&self) -> Option<&str> {
        match self {
            GameSource::Player { name, .. } => Some(name),
            GameSource::LichessGame { .. } => None,
        }
    }

    /// Returns the key under which the [`SyncCursor`] of `profile` is stored.
    pub fn format_cursor_key(&self, profile: &str) -> String {
        let site_id = match self.get_site() {
            ChessSite::Lichess => "Lichess",
            ChessSite::ChessCom => "chess.com",
        };
        format!("{profile}/{site_id}/{}", self.get_player().unwrap_or_default())
    }
}
