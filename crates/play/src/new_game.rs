//! Converts the choices of the lobby's form into a game.

use tabiya_chess::{
    Color, Position,
    editing::create_chess960_setup,
    fen,
    names::get_color_name,
    pgn::{Game, get_player_tag},
};
use tabiya_coach::import::LEARNER_PLAYER_NAME;
use tabiya_engines::{EngineConfig, built_in::HUMAN};

use crate::{ClockSetting, EngineOpponent, GameSetup, Strength};

#[derive(Clone, Debug)]
pub enum StartingPosition {
    Standard,
    RandomChess960,
    Custom(Position),
}

#[derive(Clone, Debug)]
pub struct OpponentChoice {
    /// Stockfish plays if no enabled engine has this id.
    pub engine_id: String,
    /// Used if [`is_rated_engine`] returns `true`. Otherwise `level` is.
    pub rating: u32,
    pub level: u8,
    pub is_coached: bool,
    /// `None` chooses at random.
    pub learner_color: Option<Color>,
}

#[derive(Clone, Debug)]
pub struct NewGameForm {
    pub start: StartingPosition,
    /// `None` if two people play at one board.
    pub opponent: Option<OpponentChoice>,
    pub clock: ClockSetting,
}

/// The inputs that do not come from the form.
#[derive(Clone, Copy, Debug)]
pub struct NewGameContext<'a> {
    pub engines: &'a [EngineConfig],
    /// The local date, as 2027-01-31.
    pub date: &'a str,
    /// The local time, as 09:05:00. It distinguishes two games of one day with the same moves.
    pub time: &'a str,
    pub random_value: u64,
}

fn find_enabled_engine<'a>(engines: &'a [EngineConfig], engine_id: &str) -> Option<&'a EngineConfig> {
    engines.iter().find(|config| config.on && config.id == engine_id)
}

/// Returns whether the strength of `engine_id` is a rating, as opposed to a level.
pub fn is_rated_engine(engines: &[EngineConfig], engine_id: &str) -> bool {
    engine_id == HUMAN && find_enabled_engine(engines, engine_id).is_some()
}

impl OpponentChoice {
    /// Also returns the value of the opponent's player tag.
    fn create_opponent(&self, engines: &[EngineConfig], random_color: Color) -> (EngineOpponent, String) {
        let EngineConfig { id, name, .. } =
            find_enabled_engine(engines, &self.engine_id).cloned().unwrap_or_else(EngineConfig::stockfish);
        let (strength, player_name) = if is_rated_engine(engines, &id) {
            (Strength::Rating(self.rating), format!("{name} {}", self.rating))
        } else {
            (Strength::Level(self.level), format!("{name}, level {}", self.level))
        };
        let color = !self.learner_color.unwrap_or(random_color);
        (EngineOpponent { engine: id, strength, color, is_coached: self.is_coached }, player_name)
    }
}

impl NewGameForm {
    pub fn create_game(&self, context: NewGameContext<'_>) -> (Game, GameSetup) {
        let mut game = Game::new(match &self.start {
            StartingPosition::Standard => Position::default(),
            StartingPosition::RandomChess960 => fen::validate(create_chess960_setup(context.random_value / 2))
                .expect("every Chess960 starting position is legal"),
            StartingPosition::Custom(position) => position.clone(),
        });
        let random_color = Color::from_white(context.random_value.is_multiple_of(2));
        let opponent = self.opponent.as_ref().map(|choice| choice.create_opponent(context.engines, random_color));
        game.tags.set("Event", "Casual game");
        game.tags.set("Site", "Tabiya");
        game.tags.set("Date", context.date.replace('-', "."));
        game.tags.set("Time", context.time);
        for color in Color::ALL {
            let player_name = match &opponent {
                Some((opponent, name)) if opponent.color == color => name,
                Some(_) => LEARNER_PLAYER_NAME,
                None => get_color_name(color),
            };
            game.tags.set(get_player_tag(color), player_name);
        }
        (game, GameSetup { opponent: opponent.map(|(opponent, _)| opponent), clock: self.clock.create_clock() })
    }
}
