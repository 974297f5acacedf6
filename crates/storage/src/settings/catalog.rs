//! Every setting, and the record types of their values.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tabiya_coach::import::SyncCursor;
use tabiya_engines::{LOCAL, built_in::HUMAN};
use tabiya_tutor::progress::FIRST_PROFILE;

use super::{Setting, migrations, read_json};
use crate::records::{engine::EngineRecord, game::ColorRecord, summary::SummaryRecord};

/// The id of the profile in use.
pub const PROFILE: Setting<String> = Setting::for_device("tabiya.1.profile", || FIRST_PROFILE.to_owned());
pub const IS_MUTED: Setting<bool> = Setting::for_device("tabiya.1.muted", || false);
/// `None` follows the system.
pub const IS_DARK: Setting<Option<bool>> = Setting::for_device("tabiya.1.dark", || None);
/// Whether the review queue may have games, which a reload must resume.
pub const IS_REVIEWING: Setting<bool> = Setting::for_device("tabiya.1.reviewing", || false);
/// `None` until persistent storage has been requested.
pub const DURABILITY: Setting<Option<Durability>> = Setting::for_device("tabiya.2.durability", || None);
pub const HAS_SEEN_EVICTION_NOTICE: Setting<bool> = Setting::for_profile("tabiya.2.eviction-notice", || false);
/// Stored only for a long log.
pub const SUMMARY: Setting<Option<SummaryRecord>> = Setting::for_profile("tabiya.2.summary", || None);

/// Only the engines that were added or changed, so that a later release can add built-in ones.
pub const ENGINES: Setting<Vec<EngineRecord>> = Setting::for_device("tabiya.1.engines", Vec::new);
pub const ANALYSIS: Setting<AnalysisOptions> =
    Setting::for_device("tabiya.1.analysis", || AnalysisOptions { on: true, engine: LOCAL.to_owned(), lines: 2 });
/// The side whose attacks the analysis board shows.
pub const ATTACKING_SIDE: Setting<Option<ColorRecord>> =
    Setting::for_device("tabiya.2.attacks", || None).with_migration(migrations::migrate_attacking_side);
/// The rating of the players whose usual moves the analysis board shows.
pub const PEER_RATING: Setting<Option<u32>> =
    Setting::for_profile("tabiya.2.people", || None).with_migration(migrations::migrate_peer_rating);

pub const CONSOLE_HISTORY: Setting<Vec<String>> = Setting::for_device("tabiya.1.console", Vec::new);
pub const SCENARIO: Setting<String> = Setting::for_device("tabiya.1.scenario", String::new);
pub const EARLIER_SCENARIOS: Setting<Vec<String>> = Setting::for_device("tabiya.2.earlier-scenarios", Vec::new);
pub const PATTERN: Setting<String> = Setting::for_device("tabiya.1.pattern", String::new);
pub const EARLIER_PATTERNS: Setting<Vec<String>> = Setting::for_device("tabiya.2.earlier-patterns", Vec::new);

pub const PLAY_OPPONENT: Setting<OpponentKind> =
    Setting::for_profile("tabiya.2.play-against", || OpponentKind::Computer)
        .with_migration(migrations::migrate_opponent_kind);
pub const PLAY_ENGINE: Setting<String> = Setting::for_profile("tabiya.2.play-engine", || HUMAN.to_owned())
    .with_migration(|store, _| read_json(store, "tabiya.1.play-engine"));
pub const PLAY_RATING: Setting<u32> =
    Setting::for_profile("tabiya.2.play-rating", || 400).with_migration(migrations::migrate_play_rating);
/// From 1 to 8.
pub const PLAY_LEVEL: Setting<u8> =
    Setting::for_profile("tabiya.2.play-level", || 1).with_migration(migrations::migrate_play_level);
pub const PLAY_CLOCK: Setting<TimeControl> =
    Setting::for_profile("tabiya.2.play-clock", TimeControl::default).with_migration(migrations::migrate_time_control);
pub const PLAY_IS_COACHED: Setting<bool> = Setting::for_profile("tabiya.2.play-coached", || false)
    .with_migration(|store, _| read_json(store, "tabiya.1.play-coached"));
/// The id of the game that Play offers to resume.
pub const CURRENT_GAME: Setting<Option<String>> =
    Setting::for_profile("tabiya.2.playing", || None).with_migration(|store, _| read_json(store, "tabiya.1.playing"));
/// Identifies the player to the server of a room.
pub const ROOM_SECRET: Setting<Option<String>> = Setting::for_profile("tabiya.2.seat", || None)
    .with_migration(|store, _| Ok(Some(store.get_item("tabiya.1.seat")?)));

pub const GAME_SITE: Setting<GameSite> =
    Setting::for_profile("tabiya.2.site", || GameSite::Lichess).with_migration(migrations::migrate_game_site);
pub const SITE_USER_NAME: Setting<String> =
    Setting::for_profile("tabiya.2.player", String::new).with_migration(|store, _| read_json(store, "tabiya.1.player"));
/// By `PROFILE/SITE/PLAYER`.
pub const SYNC_CURSORS: Setting<BTreeMap<String, SyncCursorRecord>> =
    Setting::for_device("tabiya.1.fetched", BTreeMap::new);
/// The time until which each site has asked for no requests, in milliseconds since 1970.
pub const LICHESS_RETRY_TIME: Setting<u64> = Setting::for_device("tabiya.1.rest.Lichess", || 0);
pub const CHESS_COM_RETRY_TIME: Setting<u64> = Setting::for_device("tabiya.1.rest.chess.com", || 0);

pub const LATEST_HOMEWORK: Setting<Option<HomeworkReference>> =
    Setting::for_profile("tabiya.2.homework", || None).with_migration(migrations::migrate_latest_homework);
pub const PUPIL_NAME: Setting<String> =
    Setting::for_profile("tabiya.2.pupil", String::new).with_migration(migrations::migrate_pupil_name);

/// When the browser may delete the site's data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Durability {
    Persistent,
    /// When the device is short of space.
    BestEffort,
    /// After seven days of using Safari without a visit.
    SevenDays,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AnalysisOptions {
    pub on: bool,
    pub engine: String,
    pub lines: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OpponentKind {
    Computer,
    Friend,
}

/// With 0 minutes there is no clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl {
    pub minutes: u16,
    pub increment_seconds: u16,
}

impl TimeControl {
    pub const fn new(minutes: u16, increment_seconds: u16) -> TimeControl {
        TimeControl { minutes, increment_seconds }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GameSite {
    Lichess,
    ChessCom,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HomeworkReference {
    pub key: String,
    pub title: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SyncCursorRecord {
    latest: u64,
    month: String,
}

impl From<SyncCursor> for SyncCursorRecord {
    fn from(SyncCursor { latest, month }: SyncCursor) -> SyncCursorRecord {
        SyncCursorRecord { latest, month }
    }
}

impl From<SyncCursorRecord> for SyncCursor {
    fn from(SyncCursorRecord { latest, month }: SyncCursorRecord) -> SyncCursor {
        SyncCursor { latest, month }
    }
}
