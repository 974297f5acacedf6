//! An engine as an opponent: its strength, its use of time and its answer to a draw offer.

use tabiya_chess::{Color, GameInProgress, clock::Clock, fen::FenError};
use tabiya_engines::{Limit, Request};
use tabiya_messages::{Localize, Message, message};

struct LevelSettings {
    /// The value of the option `Skill Level`, for engines that declare it.
    skill: u8,
    /// `None` limits the search by time.
    depth: Option<u32>,
}

const LEVELS: [LevelSettings; 8] = [
    LevelSettings { skill: 0, depth: Some(1) },
    LevelSettings { skill: 1, depth: Some(2) },
    LevelSettings { skill: 3, depth: Some(3) },
    LevelSettings { skill: 6, depth: Some(5) },
    LevelSettings { skill: 9, depth: Some(7) },
    LevelSettings { skill: 12, depth: Some(9) },
    LevelSettings { skill: 16, depth: Some(12) },
    LevelSettings { skill: 20, depth: None },
];
pub const MAX_LEVEL: u8 = LEVELS.len() as u8;

const MAX_SEARCH_MS: u64 = 1_500;
/// A search may use this fraction of the remaining time, plus half the increment.
const TIME_DIVISOR: u64 = 40;

/// An engine accepts a draw at this score or below, in centipawns.
const DRAW_THRESHOLD_CP: i32 = -100;
const LONG_GAME_DRAW_THRESHOLD_CP: i32 = 20;
const LONG_GAME_PLY_COUNT: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    /// The estimated rating of a human-like opponent.
    Rating(u32),
    /// Any other engine's level, from 1 to [`MAX_LEVEL`].
    Level(u8),
}

impl Strength {
    /// A rating also maps to a level, for the fallback engine.
    fn get_level_settings(self) -> &'static LevelSettings {
        let level = match self {
            Strength::Level(level) => usize::from(level),
            Strength::Rating(rating) => rating.saturating_sub(200) as usize / 200,
        };
        &LEVELS[level.clamp(1, LEVELS.len()) - 1]
    }
}

impl Localize for Strength {
    fn to_message(&self) -> Message {
        match self {
            Strength::Rating(rating) => message!("strength-rating", rating),
            Strength::Level(level) => message!("strength-level", level),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct EngineOpponent {
    /// The id of the engine's configuration.
    pub engine: String,
    pub strength: Strength,
    pub color: Color,
    /// Whether the tutor stops the learner's blunders.
    pub is_coached: bool,
}

impl EngineOpponent {
    pub(crate) fn compute_time_budget_ms(&self, clock: Option<Clock>, now: u64) -> u64 {
        clock.map_or(MAX_SEARCH_MS, |clock| {
            (clock.get_remaining_ms(self.color, now) / TIME_DIVISOR + clock.increment / 2).min(MAX_SEARCH_MS)
        })
    }

    /// Fails if the starting position of `game` is one that engines reject.
    pub(crate) fn create_request(&self, game: &GameInProgress, time_budget_ms: u64) -> Result<Request, FenError> {
        let settings = self.strength.get_level_settings();
        let (start, moves) = game.game.tree.history(game.get_last_node());
        let mut request =
            Request::new(0, start, &moves, settings.depth.map_or(Limit::Millis(time_budget_ms), Limit::Depth))?;
        request.options = vec![("Skill Level".to_owned(), settings.skill.to_string())];
        if let Strength::Rating(rating) = self.strength {
            request.options.push(("UCI_Elo".to_owned(), rating.to_string()));
        }
        Ok(request)
    }
}

/// `score_cp` is the engine's last score for its own side.
pub(crate) fn is_draw_acceptable(score_cp: i32, ply_count: usize) -> bool {
    score_cp <= if ply_count >= LONG_GAME_PLY_COUNT { LONG_GAME_DRAW_THRESHOLD_CP } else { DRAW_THRESHOLD_CP }
}

/// What a game needs beyond its PGN to be resumed.
#[derive(Clone, Debug, PartialEq)]
pub struct GameSetup {
    /// `None` if two people play at one board.
    pub opponent: Option<EngineOpponent>,
    pub clock: Option<Clock>,
}
