use tabiya_chess::{Color, Position, clock::Clock, pgn::Game, prelude::*};
use tabiya_engines::{EngineConfig, LOCAL, built_in::HUMAN};
use tabiya_messages::Localize;
use tabiya_play::{
    ClockSetting, GameSetup, Strength,
    new_game::{NewGameContext, NewGameForm, OpponentChoice, StartingPosition},
};

fn create_form(learner_color: Option<Color>) -> NewGameForm {
    let opponent =
        OpponentChoice { engine_id: HUMAN.to_owned(), rating: 800, level: 2, is_coached: true, learner_color };
    NewGameForm { start: StartingPosition::Standard, opponent: Some(opponent), clock: ClockSetting::new(3, 2) }
}

fn create_game(form: &NewGameForm, engines: &[EngineConfig], random_value: u64) -> (Game, GameSetup) {
    form.create_game(NewGameContext { engines, date: "2027-01-31", time: "09:05:00", random_value })
}

#[test]
fn human_like_opponent_has_a_rating() {
    let (game, setup) = create_game(&create_form(Some(Color::Black)), &EngineConfig::list_defaults(), 0);
    let tags = ["White", "Black", "Date"].map(|name| game.tags.get(name).unwrap());
    assert_eq!(tags, ["Human-like 800", "You", "2027.01.31"]);
    assert_eq!(setup.opponent.unwrap().strength, Strength::Rating(800));
    assert_eq!(setup.clock, Some(Clock::new(180_000, 2_000)));
}

#[test]
fn disabled_engine_is_replaced_by_stockfish_at_a_level() {
    let mut engines = EngineConfig::list_defaults();
    for config in &mut engines {
        config.on = config.id != HUMAN;
    }
    let (game, setup) = create_game(&create_form(Some(Color::White)), &engines, 0);
    assert_eq!(game.tags.get("Black"), Some("Stockfish, level 2"));
    assert_eq!(setup.opponent.unwrap().engine, LOCAL);
}

#[test]
fn random_value_selects_the_side_and_the_chess960_position() {
    let form = NewGameForm { start: StartingPosition::RandomChess960, ..create_form(None) };
    let [first, second] = [0, 3].map(|random_value| create_game(&form, &[], random_value));
    assert_ne!(first.1.opponent.unwrap().color, second.1.opponent.unwrap().color);
    assert_ne!(first.0.tree.start().board(), second.0.tree.start().board());
    assert_ne!(first.0.tree.start().board(), Position::default().board());
}

#[test]
fn options_have_labels() {
    let clock_labels =
        [(0, 0), (5, 0), (3, 2)].map(|(minutes, seconds)| ClockSetting::new(minutes, seconds).to_string());
    assert_eq!(clock_labels, ["No clock", "5 min", "3 min + 2 s a move"]);
    let strengths = [Strength::Level(1), Strength::Level(4), Strength::Rating(1000)];
    assert_eq!(
        strengths.map(|strength| strength.to_message().render()),
        ["Level 1: gentlest", "Level 4", "About 1000: learner"]
    );
}
