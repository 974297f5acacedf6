//! Reads what release 0.1.0 stored. `tests/golden.spec.ts` checks the same files through the page.

mod common;

use std::collections::BTreeSet;

use common::*;
use pollster::block_on;
use serde_json::{Value as Json, json};
use tabiya_chess::Color;
use tabiya_play::Strength;
use tabiya_storage::{
    MemoryStore, games,
    library::{self, BatchKey},
    records::{batch::Row, event::*, game::*, puzzle::*, review::*, submission::*, tournament::*},
    settings::{self, GameSite, OpponentKind, TimeControl},
};
use tabiya_tutor::progress::{EventKind, Log};

const SECOND_PROFILE: &str = "1a284f24b83-e11281750b085bb1";

fn list_items(table: &str, prefix: &str) -> Vec<(String, String)> {
    let dump = read_golden_json("indexeddb.json");
    let items = dump["stores"][table].as_object().unwrap().iter().filter(|(id, _)| id.starts_with(prefix));
    let items: Vec<_> = items.map(|(id, text)| (id.clone(), text.as_str().unwrap().to_owned())).collect();
    assert!(!items.is_empty(), "no item of {table} starts with {prefix}");
    items
}

fn parse_json(text: &str) -> Json {
    serde_json::from_str(text).unwrap()
}

fn list_states(prefix: &str) -> Vec<String> {
    let get_state = |rows: &str| parse_json(rows.lines().next().unwrap())["state"].as_str().unwrap().to_owned();
    list_items("rows", prefix).iter().map(|(_, rows)| get_state(rows)).collect()
}

#[test]
fn event_migration_keeps_every_field() {
    let mut kinds = BTreeSet::new();
    for (id, text) in list_items("events", "") {
        let event = decode_event(&text).expect(&id);
        let mut expected = parse_json(&text);
        kinds.extend(expected["what"].as_object().unwrap().keys().cloned());
        expected["format"] = json!(2);
        if let Some(review) = expected["what"].get_mut("reviewed") {
            let to_tally = |pair: &Json| json!({ "errors": pair[0], "moves": pair[1] });
            let [phases, clocks] =
                ["phases", "clocks"].map(|field| [0, 1, 2].map(|index| to_tally(&review[field][index])));
            review["phases"] = json!({ "opening": phases[0], "middlegame": phases[1], "endgame": phases[2] });
            review["clocks"] =
                json!({ "over_2_minutes": clocks[0], "under_2_minutes": clocks[1], "under_30_seconds": clocks[2] });
        }
        assert_eq!(parse_json(&encode_event(&event)), expected);
        assert_eq!(decode_event(&encode_event(&event)), Some(event));
    }
    assert_eq!(kinds.len(), 9, "{kinds:?}");
}

#[test]
fn unchanged_formats_encode_to_the_stored_json() {
    for state in list_states("own/") {
        let (color, report) = decode_review("", &state).unwrap();
        assert_eq!(parse_json(&encode_review(color, report.as_ref())), parse_json(&state));
    }
    for (id, text) in list_items("records", "tournament/") {
        assert_eq!(encode_tournament(&decode_tournament(&id, &text).unwrap()), text);
    }
    for (id, text) in list_items("records", "result/") {
        assert_eq!(encode_submission(&decode_submission(&id, &text).unwrap()), text);
    }
    for (id, text) in list_items("puzzles", "added-") {
        assert_eq!(encode_pack(decode_pack(&id, &text).unwrap()), text);
    }
    for (id, text) in list_items("puzzles", "index/") {
        assert_eq!(encode_index(decode_index(&id, &text).unwrap()), text);
    }
}

#[test]
fn game_setup_migration_replaces_indexes_with_values() {
    let setups: Vec<_> = list_states("played/").iter().map(|state| decode_setup("", state).unwrap()).collect();
    for setup in &setups {
        assert_eq!(&decode_setup("", &encode_setup(setup)).unwrap(), setup);
    }
    let has_strength = |strength| {
        setups.iter().filter_map(|setup| setup.opponent.as_ref()).any(|opponent| opponent.strength == strength)
    };
    assert!(has_strength(Strength::Level(4)));

    let played = block_on(games::load_played_game(&load_golden_store(), "default", "1a28f3f303d-54e8b151d1ba2dbd"));
    assert!(played.unwrap().is_some());
    let state = r#"{"opponent":{"engine":"human","level":6,"is_white":false,"is_coached":true},"clock":{"initial":600000,"increment":5000,"left":[604547,557668]}}"#;
    let setup = decode_setup("", state).unwrap();
    let opponent = setup.opponent.unwrap();
    assert_eq!((opponent.strength, opponent.color, opponent.is_coached), (Strength::Rating(1600), Color::Black, true));
    assert_eq!(
        [Color::White, Color::Black].map(|color| setup.clock.unwrap().get_remaining_ms(color, 0)),
        [557_668, 604_547]
    );
}

#[test]
fn settings_migration_replaces_indexes_with_values() {
    let store = load_golden_store();
    let profile = settings::PROFILE.read(&store, "").unwrap();
    assert_eq!(profile, SECOND_PROFILE);
    assert_eq!(settings::PLAY_RATING.read(&store, &profile), Ok(1600));
    assert_eq!(settings::PLAY_LEVEL.read(&store, &profile), Ok(4));
    assert_eq!(settings::PLAY_CLOCK.read(&store, &profile), Ok(TimeControl::new(10, 5)));
    assert_eq!(settings::PLAY_OPPONENT.read(&store, &profile), Ok(OpponentKind::Friend));
    assert_eq!(settings::PEER_RATING.read(&store, &profile), Ok(Some(1400)));
    assert_eq!(settings::ATTACKING_SIDE.read(&store, &profile), Ok(Some(ColorRecord::Black)));
    assert_eq!(settings::GAME_SITE.read(&store, &profile), Ok(GameSite::ChessCom));
    assert_eq!(settings::ROOM_SECRET.read(&store, &profile).unwrap().unwrap(), "a9d9a76c40cc0beb1dca5100d37d0792");
    assert_eq!(settings::LATEST_HOMEWORK.read(&store, &profile).unwrap().unwrap().title, "Week 1");
    assert_eq!(
        [&profile, "default"].map(|profile| settings::PUPIL_NAME.read(&store, profile).unwrap()),
        ["Pupil C", ""]
    );

    // A learner who is added later inherits nothing personal.
    assert_eq!(settings::PLAY_RATING.read(&store, "learner-1"), Ok(400));
    assert_eq!(settings::SITE_USER_NAME.read(&store, "learner-1"), Ok(String::new()));
    assert_eq!(settings::LATEST_HOMEWORK.read(&store, "learner-1"), Ok(None));
    // A cleared value does not fall back to version 1.
    settings::CURRENT_GAME.write(&store, &profile, &None).unwrap();
    assert_eq!(settings::CURRENT_GAME.read(&store, &profile), Ok(None));
}

#[test]
fn games_without_an_owner_are_visible_only_to_existing_learners() {
    let store = load_golden_store();
    let count_played = |profile| block_on(library::list_collection(&store, profile, "played")).unwrap().len();
    let stored_count = list_items("rows", "played/").len();
    assert_eq!(["default", SECOND_PROFILE, "learner-1"].map(count_played), [stored_count, stored_count, 0]);
    for (id, rows) in list_items("rows", "") {
        for (index, row) in rows.lines().skip(1).map(|line| Row::parse(line).unwrap()).enumerate() {
            let stored = block_on(library::load_game(&store, &BatchKey::parse(&id).unwrap(), index)).unwrap().unwrap();
            assert_eq!((stored.entry.end().0, stored.entry.error.is_some()), (row.plies, row.has_error), "{id}");
        }
    }
}

#[test]
fn result_links_decode() {
    let text = format!(
        "{}\n{}",
        read_golden_json("links.json")["result"].as_str().unwrap(),
        read_golden_file("homework-result.txt")
    );
    let pupils: Vec<_> = find_links(&text).into_iter().map(|(_, result)| result.unwrap().pupil).collect();
    assert_eq!(pupils, ["Pupil A", "Pupil B"]);
}

fn list_progress_by_name(store: &MemoryStore) -> Vec<(String, Vec<EventKind>)> {
    let list_kinds = |log: Log| log.iter_current().map(|event| event.kind.clone()).collect();
    let profiles = load_log(store, "default").list_profiles();
    profiles.into_iter().map(|profile| (profile.name, list_kinds(load_log(store, &profile.id)))).collect()
}

#[test]
fn backups_of_both_formats_restore_every_learner() {
    let original = load_golden_store();
    for text in [read_golden_file("backup.json"), create_backup_text(&original)] {
        let store = MemoryStore::default();
        assert!(restore_backup(&store, &text).has_changes());
        assert_eq!(list_progress_by_name(&store), list_progress_by_name(&original));
        assert!(!restore_backup(&store, &text).has_changes());
        assert!(!restore_backup(&original, &text).has_changes());
        assert!(!restore_backup(&original, &create_backup_text(&store)).has_changes());
    }
}
