//! Reads the settings of version 1. Many were indexes into the lists of release 0.1.0, which are repeated here.

use std::collections::BTreeMap;

use super::{GameSite, HomeworkReference, OpponentKind, TimeControl, read_json};
use crate::{
    Result, SettingsStore,
    records::game::{ColorRecord, HUMAN_RATINGS_V1},
};

fn read_indexed<T: Copy>(store: &dyn SettingsStore, key: &str, values: &[T]) -> Result<Option<T>> {
    Ok(read_json::<usize>(store, key)?.and_then(|index| values.get(index).copied()))
}

pub(super) fn migrate_attacking_side(store: &dyn SettingsStore, _: &str) -> Result<Option<Option<ColorRecord>>> {
    read_indexed(store, "tabiya.1.attacks", &[None, Some(ColorRecord::White), Some(ColorRecord::Black)])
}

pub(super) fn migrate_peer_rating(store: &dyn SettingsStore, _: &str) -> Result<Option<Option<u32>>> {
    let rating = read_indexed(store, "tabiya.1.people", &[0, 800, 1000, 1200, 1400, 1600, 1800, 2000, 2200])?;
    Ok(Some(rating.filter(|rating| *rating > 0)))
}

pub(super) fn migrate_opponent_kind(store: &dyn SettingsStore, _: &str) -> Result<Option<OpponentKind>> {
    read_indexed(store, "tabiya.1.play-against", &[OpponentKind::Computer, OpponentKind::Friend])
}

pub(super) fn migrate_play_rating(store: &dyn SettingsStore, _: &str) -> Result<Option<u32>> {
    read_indexed(store, "tabiya.1.play-rating", &HUMAN_RATINGS_V1)
}

pub(super) fn migrate_play_level(store: &dyn SettingsStore, _: &str) -> Result<Option<u8>> {
    read_indexed(store, "tabiya.1.play-level", &[1, 2, 3, 4, 5, 6, 7, 8])
}

pub(super) fn migrate_time_control(store: &dyn SettingsStore, _: &str) -> Result<Option<TimeControl>> {
    let controls = [(0, 0), (1, 0), (3, 2), (5, 0), (5, 3), (10, 5), (15, 10), (30, 0)];
    let control = read_indexed(store, "tabiya.1.play-clock", &controls)?;
    Ok(control.map(|(minutes, increment_seconds)| TimeControl { minutes, increment_seconds }))
}

pub(super) fn migrate_game_site(store: &dyn SettingsStore, _: &str) -> Result<Option<GameSite>> {
    read_indexed(store, "tabiya.1.site", &[GameSite::Lichess, GameSite::ChessCom])
}

/// Version 1 has the key and the title in one string, separated by a space.
pub(super) fn migrate_latest_homework(store: &dyn SettingsStore, _: &str) -> Result<Option<Option<HomeworkReference>>> {
    let text = read_json::<Option<String>>(store, "tabiya.1.homework")?.flatten().unwrap_or_default();
    Ok(Some(
        text.split_once(' ').map(|(key, title)| HomeworkReference { key: key.to_owned(), title: title.to_owned() }),
    ))
}

pub(super) fn migrate_pupil_name(store: &dyn SettingsStore, profile: &str) -> Result<Option<String>> {
    Ok(read_json::<BTreeMap<String, String>>(store, "tabiya.1.pupil")?.and_then(|mut names| names.remove(profile)))
}
