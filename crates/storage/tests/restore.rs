mod common;

use std::collections::{BTreeMap, BTreeSet};

use common::*;
use pollster::block_on;
use tabiya_chess::Color;
use tabiya_engines::{EngineConfig, EngineKind};
use tabiya_storage::{
    MemoryStore, Namespace, StorageError, Store, Transaction,
    backup::{self, Backup, BackupContent, BackupError, LearnerMatch, RestoreOptions},
    drafts, games,
    library::{self, PersonalCollection},
    profiles,
    reviews::ReviewRepository,
    settings, tournaments,
};
use tabiya_tutor::progress::{EventKind, FIRST_PROFILE};

/// Maps each learner's name to the steps that they have answered.
fn list_answers(store: &MemoryStore) -> BTreeMap<String, BTreeSet<String>> {
    let list_steps = |profile: &str| {
        let log = load_log(store, profile);
        let steps = log.iter_current().filter_map(|event| match &event.kind {
            EventKind::Tried { key, .. } => Some(key.step.clone()),
            _ => None,
        });
        steps.collect()
    };
    let profiles = load_log(store, FIRST_PROFILE).list_profiles();
    profiles.into_iter().map(|profile| (profile.name, list_steps(&profile.id))).collect()
}

fn format_answers(store: &MemoryStore) -> Vec<String> {
    list_answers(store).into_iter().map(|(name, steps)| format!("{name}: {}", String::from_iter(steps))).collect()
}

fn create_device(step: &str) -> MemoryStore {
    let store = MemoryStore::default();
    record_answer(&store, FIRST_PROFILE, step);
    store
}

fn clear_progress(store: &MemoryStore, profile: &str) {
    if let Some(deletion) = load_log(store, profile).create_deletion(|kind| !matches!(kind, EventKind::Named { .. })) {
        record_event(store, profile, deletion);
    }
}

fn save_game(store: &MemoryStore, profile: &str, id: &str, pgn: &str) {
    let key = PersonalCollection::Saved.create_key(profile, id);
    block_on(games::save_analysis(store, profile, &key, &parse_game(pgn))).unwrap();
}

fn count_saved_games(store: &MemoryStore) -> Vec<usize> {
    let profiles = load_log(store, FIRST_PROFILE).list_profiles();
    profiles
        .iter()
        .map(|profile| block_on(library::list_collection(store, &profile.id, "saved")).unwrap().len())
        .collect()
}

#[test]
fn restore_keeps_two_first_learners_apart_in_both_directions() {
    let (one, other) = (create_device("a"), create_device("b"));
    let report = restore_backup(&other, &create_backup_text(&one));
    assert_eq!((report.learners[0].kind, report.learners[0].counts.answers), (LearnerMatch::Unknown, 1));
    assert_eq!(format_answers(&other), ["First learner: b", "First learner (2): a"]);

    record_answer(&other, &report.learners[0].local_profile.id, "c");
    restore_backup(&one, &create_backup_text(&other));
    assert_eq!(format_answers(&one), ["First learner: ac", "First learner (2): b"]);
}

#[test]
fn restore_joins_two_devices_on_request_and_remembers_it() {
    let (one, other) = (create_device("a"), create_device("b"));
    let joined_profiles = BTreeMap::from([(FIRST_PROFILE.to_owned(), FIRST_PROFILE.to_owned())]);
    restore_with_options(
        &other,
        &create_backup_text(&one),
        &RestoreOptions { joined_profiles, ..create_restore_options() },
    );
    record_answer(&one, FIRST_PROFILE, "c");
    assert_eq!(restore_backup(&other, &create_backup_text(&one)).learners[0].kind, LearnerMatch::Known);
    assert_eq!(format_answers(&other), ["First learner: abc"]);
}

#[test]
fn restore_never_applies_a_deletion_and_undoes_a_local_one() {
    let (one, other) = (create_device("a"), MemoryStore::default());
    record_event(&one, "learner-1", EventKind::Named { name: "Second".into() });
    record_answer(&one, "learner-1", "b");
    save_game(&one, "learner-1", "g", "1. e4 *");
    let complete_backup = create_backup_text(&one);
    restore_backup(&other, &complete_backup);

    clear_progress(&one, FIRST_PROFILE);
    let log = load_log(&one, "learner-1");
    let deletion = log.create_event_factory(NOW, 0).create_event(log.create_deletion(|_| true).unwrap());
    block_on(profiles::delete_profile(&one, "learner-1", Some(&deletion))).unwrap();
    assert_eq!(format_answers(&one), ["First learner: "]);
    assert!(!restore_backup(&other, &create_backup_text(&one)).has_changes());
    assert_eq!(format_answers(&other), ["First learner: a", "Second: b"]);

    restore_backup(&one, &complete_backup);
    assert_eq!(format_answers(&one), ["First learner: a", "Second: b"]);
    assert_eq!(count_saved_games(&one), [0, 1]);
}

#[test]
fn restore_recognizes_a_learner_who_has_only_games() {
    let (one, other) = (MemoryStore::default(), create_device("b"));
    save_game(&one, FIRST_PROFILE, "g", "1. e4 *");
    let text = create_backup_text(&one);
    assert!(!restore_backup(&one, &text).has_changes());
    restore_backup(&other, &text);
    record_answer(&one, FIRST_PROFILE, "a");
    restore_backup(&other, &create_backup_text(&one));
    assert_eq!(format_answers(&other), ["First learner: b", "First learner (2): a"]);
    assert_eq!(count_saved_games(&other), [0, 1]);
}

#[test]
fn restore_of_a_format_1_backup_leaves_the_local_learner_unchanged() {
    let store = create_device("local");
    let report = restore_backup(&store, &read_golden_file("backup.json"));
    let names: Vec<_> = report.learners.iter().map(|learner| learner.local_profile.name.as_str()).collect();
    assert_eq!(names, ["First learner (2)", "Learner B"]);
    assert_eq!(format_answers(&store)[0], "First learner: local");
    let saved_counts = count_saved_games(&store);
    assert!(saved_counts[0] == 0 && saved_counts[1] > 0, "{saved_counts:?}");
    let repository = ReviewRepository { profile: FIRST_PROFILE.into() };
    assert_eq!(block_on(repository.list_game_ids(&store)), Ok(Vec::new()));
}

#[test]
fn random_restores_never_remove_or_mix_answers() {
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let devices = [0, 1, 2].map(|person| create_device(&format!("{person}.first")));
        let mut backups = Vec::new();
        for step_number in 0..30 {
            let person = random.usize(..devices.len());
            let device = &devices[person];
            match random.u8(..8) {
                0 => clear_progress(device, FIRST_PROFILE),
                1..=2 => record_answer(device, FIRST_PROFILE, &format!("{person}.{step_number}")),
                3..=4 => backups.push(create_backup_text(device)),
                _ if let Some(text) = random.choice(&backups) => {
                    let before = list_answers(device);
                    restore_backup(device, text);
                    let after = list_answers(device);
                    assert!(before.iter().all(|(name, steps)| steps.is_subset(&after[name])), "seed {seed}");
                    assert!(!restore_backup(device, text).has_changes(), "seed {seed}");
                }
                _ => {}
            }
            for steps in list_answers(device).values() {
                let people: BTreeSet<_> = steps.iter().map(|step| &step[..1]).collect();
                assert!(people.len() <= 1, "seed {seed}: {steps:?}");
            }
        }
    }
}

#[test]
fn restore_adds_a_differing_draft_once_and_deleting_one_keeps_the_other() {
    let store = MemoryStore::default();
    block_on(store.commit(drafts::create_write("a", "First"))).unwrap();
    let text = create_backup_text(&store);
    block_on(store.commit(drafts::create_write("a", "Second"))).unwrap();
    assert_eq!(restore_backup(&store, &text).device_counts.drafts, 1);
    assert!(!restore_backup(&store, &text).has_changes());
    block_on(drafts::delete_draft(&store, "a")).unwrap();
    // The suffix is the CRC-32 of the text, which no compiler release can change.
    let expected_id = format!("a-{:08x}", crc32fast::hash(b"First"));
    assert_eq!(block_on(drafts::list_drafts(&store)).unwrap(), [(expected_id, "First".to_owned())]);
}

#[test]
fn restore_does_not_requeue_a_reviewed_game() {
    let store = MemoryStore::default();
    record_answer(&store, FIRST_PROFILE, "a");
    let repository = ReviewRepository { profile: FIRST_PROFILE.into() };
    let id = block_on(repository.add_game(&store, &parse_game("1. e4 e5 *"), Color::White, &|_| false)).unwrap().id;
    let text = create_backup_text(&store);
    block_on(repository.dequeue_games(&store, std::slice::from_ref(&id))).unwrap();
    assert!(!restore_backup(&store, &text).has_changes());

    let other = MemoryStore::default();
    restore_backup(&other, &text);
    assert_eq!(block_on(repository.list_queued_ids(&other)), Ok(vec![id]));
}

#[test]
fn backup_holds_tournaments_imports_and_texts_but_no_access_token() {
    let original = load_golden_store();
    let served = EngineConfig::new("served-1", "Native", EngineKind::Http, "http://127.0.0.1/engines/1?token=SECRET");
    let added = EngineConfig::new("added", "Added", EngineKind::Http, "https://engine.example/");
    settings::ENGINES.write(&original, "", &vec![served.into(), added.into()]).unwrap();
    let text = create_backup_text(&original);
    assert!(!text.contains("SECRET"));

    let store = MemoryStore::default();
    settings::PATTERN.write(&store, "", &"when check".to_owned()).unwrap();
    restore_backup(&store, &text);
    assert_eq!(block_on(tournaments::list_tournaments(&store)), block_on(tournaments::list_tournaments(&original)));
    let count_batches =
        |store: &MemoryStore| block_on(library::list_visible_batches(store, FIRST_PROFILE)).unwrap().len();
    assert_eq!(count_batches(&store), count_batches(&original));
    assert_eq!(settings::SCENARIO.read(&store, ""), settings::SCENARIO.read(&original, ""));
    assert_eq!(settings::PATTERN.read(&store, "").unwrap(), "when check");
    assert_eq!(settings::EARLIER_PATTERNS.read(&store, "").unwrap(), [settings::PATTERN.read(&original, "").unwrap()]);
    let engines: Vec<EngineConfig> =
        settings::ENGINES.read(&store, "").unwrap().into_iter().map(EngineConfig::from).collect();
    assert_eq!(engines.iter().map(|engine| (engine.id.as_str(), engine.on)).collect::<Vec<_>>(), [("added", false)]);
}

#[test]
fn newer_formats_are_refused_and_left_unchanged() {
    let store = create_device("a");
    let text = create_backup_text(&store);
    let newer_file = text.replacen("\"format\":2", "\"format\":3", 1).replace("\"documents\":[", "\"documents\":[1");
    assert_eq!(block_on(Backup::parse(&newer_file, async || {})).err(), Some(BackupError::NewerFormat { format: 3 }));

    let before = store.clone();
    for document in [r#"{"id":"repertoire/1","text":""}"#, r#"{"id":"saved/1","text":"","rows":"{\"format\":2}\n"}"#] {
        let backup = parse_backup(&text.replace("\"documents\":[", &format!("\"documents\":[{document}")));
        let result = block_on(backup::apply_restore(&store, &store, &backup, &create_restore_options(), async || {}));
        assert!(matches!(result, Err(StorageError::NewerFormat { .. })), "{result:?}");
        assert!(store == before);
    }

    block_on(store.commit(Transaction::from_write(Namespace::AnyRecord.create_key("result/2/a"), "{}".to_owned())))
        .unwrap();
    let log = load_log(&store, FIRST_PROFILE);
    let missing = block_on(backup::create_backup(&store, &store, || &log)).missing;
    assert_eq!(missing, [(BackupContent::Unknown, StorageError::NewerFormat { item: "result/2/a".into() })]);
}

#[test]
fn unreadable_events_pass_through_a_backup() {
    let (one, other) = (MemoryStore::default(), MemoryStore::default());
    for (id, text) in [("later", r#"{"format":9,"id":"later"}"#), ("torn", "{torn")] {
        block_on(one.commit(Transaction::from_write(Namespace::Event.create_key(id), text.to_owned()))).unwrap();
    }
    restore_backup(&other, &create_backup_text(&one));
    assert!(one == other);
}
