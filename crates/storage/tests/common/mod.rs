#![allow(dead_code, reason = "each test file uses a different subset")]

use std::{cell::Cell, fs, path::PathBuf};

use pollster::block_on;
use serde_json::Value as Json;
use tabiya_chess::pgn::{self, Game};
use tabiya_storage::{
    Key, MemoryStore, SettingsStore, Store, Table, Transaction, Value,
    backup::{self, Backup, RestoreOptions, RestoreReport},
    events,
    library::ImportedBatch,
    records::batch::Batch,
};
use tabiya_tutor::{
    judge::Verdict,
    progress::{EventKind, Log, StepKey},
};

pub const NOW: u64 = 1_800_000_000_000;

pub fn read_golden_file(name: &str) -> String {
    fs::read_to_string(PathBuf::from("../../tests/golden/0.1.0").join(name)).unwrap()
}

pub fn read_golden_json(name: &str) -> Json {
    serde_json::from_str(&read_golden_file(name)).unwrap()
}

pub fn load_golden_store() -> MemoryStore {
    let store = MemoryStore::default();
    let dump = read_golden_json("indexeddb.json");
    let mut transaction = Transaction::default();
    for table in Table::ALL {
        for (id, value) in dump["stores"][table.get_name()].as_object().unwrap() {
            let value = match value.as_str() {
                Some(text) => Value::from(text.to_owned()),
                None => Value::from(value["utf8"].as_str().unwrap().as_bytes().to_vec()),
            };
            transaction.put(Key { table, id: id.clone() }, value);
        }
    }
    block_on(store.commit(transaction)).unwrap();
    for (key, text) in read_golden_json("local-storage.json").as_object().unwrap() {
        store.set_item(key, text.as_str()).unwrap();
    }
    store
}

pub fn parse_game(text: &str) -> Game {
    pgn::read_all(text).pop().unwrap().game
}

pub fn create_batch(id: &str, pgn: &str) -> ImportedBatch {
    let mut batch = Batch::default();
    batch.add_chunk(&pgn::Chunk { text: pgn.to_owned(), line: 1 });
    ImportedBatch { id: id.to_owned(), rows: batch.rows, text: batch.text.into() }
}

pub fn load_log(store: &MemoryStore, profile: &str) -> Log {
    let mut log = block_on(events::load_log(store)).unwrap().log;
    log.set_profile(profile);
    log
}

pub fn generate_nonce() -> u64 {
    thread_local!(static LAST_NONCE: Cell<u64> = const { Cell::new(0) });
    LAST_NONCE.replace(LAST_NONCE.get() + 1)
}

pub fn record_event(store: &MemoryStore, profile: &str, kind: EventKind) {
    let event = load_log(store, profile).create_event_factory(NOW, generate_nonce()).create_event(kind);
    block_on(store.commit(events::create_write([&event]))).unwrap();
}

pub fn record_answer(store: &MemoryStore, profile: &str, step: &str) {
    let key = StepKey { origin: "built-in".into(), lesson: "rook".into(), step: step.into(), fingerprint: "0".into() };
    let kind = EventKind::Tried {
        key,
        fen: String::new(),
        answer: "a1a8".into(),
        verdict: Verdict::Solves,
        hint_count: 0,
        session_id: None,
        tested_lesson: None,
    };
    record_event(store, profile, kind);
}

pub fn create_backup_text(store: &MemoryStore) -> String {
    let log = load_log(store, "default");
    let backup = block_on(backup::create_backup(store, store, || &log));
    assert_eq!(backup.missing, []);
    backup.text
}

pub fn parse_backup(text: &str) -> Backup {
    block_on(Backup::parse(text, async || {})).unwrap()
}

pub fn create_restore_options() -> RestoreOptions {
    RestoreOptions { clock_time: NOW, nonce: generate_nonce(), ..RestoreOptions::default() }
}

/// Also asserts that the preview changes nothing, and reports the same as the restore.
pub fn restore_with_options(store: &MemoryStore, text: &str, options: &RestoreOptions) -> RestoreReport {
    let backup = parse_backup(text);
    let before = store.clone();
    let preview = block_on(backup::preview_restore(store, store, &backup, options)).unwrap();
    assert!(*store == before);
    let report = block_on(backup::apply_restore(store, store, &backup, options, async || {})).unwrap();
    assert_eq!(preview, report);
    assert_eq!(report.has_changes(), *store != before);
    report
}

pub fn restore_backup(store: &MemoryStore, text: &str) -> RestoreReport {
    restore_with_options(store, text, &create_restore_options())
}
