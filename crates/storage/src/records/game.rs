//! The state that is stored beside the PGN of a played game, and of a game by links.

use serde::{Deserialize, Serialize};
use tabiya_chess::{Color, clock::Clock};
use tabiya_play::{EngineOpponent, GameSetup, Strength};

use super::{check_format, decode_json, define_enum_record, encode_json};
use crate::Result;

const SETUP_FORMAT: u32 = 2;
const SIDE_FORMAT: u32 = 1;

/// The list that the opponent's `level` indexes in format 1, if the engine is `HUMAN_ENGINE_V1`.
pub(crate) const HUMAN_RATINGS_V1: [u32; 9] = [400, 600, 800, 1000, 1200, 1400, 1600, 1800, 2000];
const HUMAN_ENGINE_V1: &str = "human";

define_enum_record!(ColorRecord for Color { White = "white", Black = "black" });

#[derive(Serialize, Deserialize)]
struct SetupRecord {
    format: u32,
    opponent: Option<OpponentRecord>,
    clock: Option<ClockRecord>,
}

#[derive(Serialize, Deserialize)]
struct OpponentRecord {
    engine: String,
    strength: StrengthRecord,
    color: ColorRecord,
    is_coached: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StrengthRecord {
    Rating(u32),
    Level(u8),
}

#[derive(Serialize, Deserialize)]
struct ClockRecord {
    initial_ms: u64,
    increment_ms: u64,
    white_ms: u64,
    black_ms: u64,
}

#[derive(Deserialize)]
struct SetupRecordV1 {
    opponent: Option<OpponentRecordV1>,
    clock: Option<ClockRecordV1>,
}

#[derive(Deserialize)]
struct OpponentRecordV1 {
    engine: String,
    level: u8,
    is_white: bool,
    #[serde(default)]
    is_coached: bool,
}

#[derive(Deserialize)]
struct ClockRecordV1 {
    initial: u64,
    increment: u64,
    /// Black's time, then White's.
    left: [u64; 2],
}

fn migrate_setup_v1(record: SetupRecordV1) -> SetupRecord {
    let migrate_opponent = |OpponentRecordV1 { engine, level, is_white, is_coached }| {
        let rating = HUMAN_RATINGS_V1.get(usize::from(level)).filter(|_| engine == HUMAN_ENGINE_V1);
        let strength = rating.map_or(StrengthRecord::Level(level.min(7) + 1), |rating| StrengthRecord::Rating(*rating));
        OpponentRecord { engine, strength, color: Color::from_white(is_white).into(), is_coached }
    };
    let migrate_clock = |ClockRecordV1 { initial, increment, left: [black_ms, white_ms] }| ClockRecord {
        initial_ms: initial,
        increment_ms: increment,
        white_ms,
        black_ms,
    };
    SetupRecord { format: 2, opponent: record.opponent.map(migrate_opponent), clock: record.clock.map(migrate_clock) }
}

/// The clock in `setup` must be stopped.
pub fn encode_setup(setup: &GameSetup) -> String {
    let to_opponent_record = |EngineOpponent { engine, strength, color, is_coached }| {
        let strength = match strength {
            Strength::Rating(rating) => StrengthRecord::Rating(rating),
            Strength::Level(level) => StrengthRecord::Level(level),
        };
        OpponentRecord { engine, strength, color: color.into(), is_coached }
    };
    let to_clock_record = |clock: Clock| ClockRecord {
        initial_ms: clock.initial,
        increment_ms: clock.increment,
        white_ms: clock.get_remaining_ms(Color::White, 0),
        black_ms: clock.get_remaining_ms(Color::Black, 0),
    };
    let opponent = setup.opponent.clone().map(to_opponent_record);
    encode_json(&SetupRecord { format: SETUP_FORMAT, opponent, clock: setup.clock.map(to_clock_record) })
}

pub fn decode_setup(item: &str, text: &str) -> Result<GameSetup> {
    let record: SetupRecord = match check_format(item, text, SETUP_FORMAT)? {
        1 => migrate_setup_v1(decode_json(item, text)?),
        _ => decode_json(item, text)?,
    };
    let to_opponent = |OpponentRecord { engine, strength, color, is_coached }| {
        let strength = match strength {
            StrengthRecord::Rating(rating) => Strength::Rating(rating),
            StrengthRecord::Level(level) => Strength::Level(level),
        };
        EngineOpponent { engine, strength, color: color.into(), is_coached }
    };
    let to_clock = |clock: ClockRecord| {
        Clock::new(clock.initial_ms, clock.increment_ms).with_remaining(clock.white_ms, clock.black_ms)
    };
    Ok(GameSetup { opponent: record.opponent.map(to_opponent), clock: record.clock.map(to_clock) })
}

/// The player's side in a game by links.
#[derive(Serialize, Deserialize)]
struct SideRecord {
    format: u32,
    side: ColorRecord,
}

pub fn encode_side(side: Color) -> String {
    encode_json(&SideRecord { format: SIDE_FORMAT, side: side.into() })
}

pub fn decode_side(item: &str, text: &str) -> Result<Color> {
    check_format(item, text, SIDE_FORMAT)?;
    Ok(decode_json::<SideRecord>(item, text)?.side.into())
}
