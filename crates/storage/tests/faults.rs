//! Fails each storage call of each operation in turn.

mod common;

use std::rc::Rc;

use common::*;
use pollster::block_on;
use tabiya_chess::Color;
use tabiya_coach::review::ReviewReport;
use tabiya_play::correspondence::{self, PlayerCopy};
use tabiya_storage::{
    BufferedStore, MemoryStore, Namespace, Result, StorageError, Store, Table, backup, drafts, games,
    library::{self, BatchKey, CollectionImport, PersonalCollection},
    profiles, puzzles,
    records::submission::find_links,
    reviews::{ReviewRepository, ReviewedGame},
    run_transaction, shared_lessons, submissions, tournaments,
};
use tabiya_tutor::{
    homework::{Submission, SubmittedAnswer},
    progress::{EventKind, FIRST_PROFILE},
};

fn create_error() -> StorageError {
    StorageError::Failed { cause: "injected".into() }
}

/// Asserts that, whichever call fails, `operation` returns that error and changes nothing, and that a retry completes.
fn assert_atomic(initial: &MemoryStore, operation: impl AsyncFn(&MemoryStore) -> Result<()>) {
    let complete = initial.clone();
    complete.fail_calls(0..0, create_error());
    block_on(operation(&complete)).unwrap();
    assert!(complete != *initial, "the operation changes nothing");
    for index in 0..complete.get_call_count() {
        let store = initial.clone();
        store.fail_calls(index..index + 1, create_error());
        assert_eq!(block_on(operation(&store)), Err(create_error()), "call {index}");
        assert!(store == *initial, "call {index} leaves a partial change");
        block_on(operation(&store)).unwrap();
        assert!(store == complete, "the retry after call {index} is incomplete");
    }
}

#[test]
fn saving_is_atomic() {
    let store = load_golden_store();
    let game = parse_game("1. d4 d5 2. c4 *");
    let repository = ReviewRepository { profile: FIRST_PROFILE.into() };
    assert_atomic(&store, async |store| {
        let key = PersonalCollection::Saved.create_key(FIRST_PROFILE, "new");
        games::save_analysis(store, FIRST_PROFILE, &key, &game).await.map(drop)
    });
    assert_atomic(&store, async |store| {
        let copy = PlayerCopy { game: correspondence::create_game("new"), side: Some(Color::White) };
        games::save_player_copy(store, FIRST_PROFILE, &copy).await.map(drop)
    });
    assert_atomic(&store, async |store| tournaments::save_game(store, "t", "Title", 3, &game).await);
    assert_atomic(&store, async |store| repository.add_game(store, &game, Color::White, &|_| false).await.map(drop));

    let id = block_on(repository.add_game(&store, &game, Color::White, &|_| false)).unwrap().id;
    let reviewed = ReviewedGame { id, game, color: Color::White, report: Some(ReviewReport::default()) };
    let event = load_log(&store, FIRST_PROFILE)
        .create_event_factory(NOW, 0)
        .create_event(EventKind::Reviewed(Default::default()));
    assert_atomic(&store, async |store| {
        repository.complete_review(store, &reviewed, std::slice::from_ref(&event)).await.map(drop)
    });
}

#[test]
fn restoring_is_atomic() {
    let used = MemoryStore::default();
    record_answer(&used, FIRST_PROFILE, "a");
    let options = create_restore_options();
    for text in [read_golden_file("backup.json"), create_backup_text(&load_golden_store())] {
        let backup = parse_backup(&text);
        assert_atomic(&used, async |store| {
            backup::apply_restore(store, store, &backup, &options, async || {}).await.map(drop)
        });
    }
}

#[test]
fn importing_is_atomic() {
    let store = load_golden_store();
    assert_atomic(&store, async |store| {
        let batches = vec![create_batch("0", "1. a3 *"), create_batch("1", "1. b3 *")];
        CollectionImport::new("new", "New", NOW).finish_import(store, batches).await.map(drop)
    });
    assert_atomic(&store, async |store| {
        let packs = vec![("added-new/900-0.json".to_owned(), "[]".to_owned())];
        puzzles::add_source(store, "added-new", "{}".to_owned(), packs).await.map(drop)
    });
    let mut submission = find_links(&read_golden_file("homework-result.txt")).remove(0).1.unwrap();
    submission
        .answers
        .extend(submission.answers.first().cloned().map(|answer| SubmittedAnswer { counter: 1, ..answer }));
    let other_pupil = Submission { pupil: "Pupil Z".into(), ..submission.clone() };
    assert_atomic(&store, async |store| {
        submissions::add_submissions(store, &[submission.clone(), other_pupil.clone()]).await.map(drop)
    });
}

#[test]
fn interrupted_import_is_hidden_and_later_deleted() {
    let initial = load_golden_store();
    let list_batches = |store: &MemoryStore| block_on(library::list_visible_batches(store, FIRST_PROFILE)).unwrap();
    let import_file = async |store: &MemoryStore| {
        let mut import = CollectionImport::new("new", "New", NOW);
        import.append_batches(store, vec![create_batch("0", "1. a3 *")]).await?;
        import.append_batches(store, vec![create_batch("1", "1. b3 *")]).await?;
        import.finish_import(store, vec![create_batch("2", "1. c3 *")]).await
    };
    let complete = initial.clone();
    complete.fail_calls(0..0, create_error());
    block_on(import_file(&complete)).unwrap();
    let call_count = complete.get_call_count();
    assert_eq!(list_batches(&complete).len(), list_batches(&initial).len() + 3);
    for index in 0..call_count {
        let store = initial.clone();
        store.fail_calls(index..usize::MAX, create_error());
        assert_eq!(block_on(import_file(&store)), Err(create_error()));
        store.clear_failure();
        assert_eq!(list_batches(&store), list_batches(&initial), "call {index}");
        block_on(library::delete_abandoned_imports(&store, NOW + 86_400_000)).unwrap();
        assert!(store == initial, "call {index}");
    }
}

#[test]
fn deleting_is_atomic() {
    let store = load_golden_store();
    let get_first_name = |namespace| block_on(<dyn Store>::list_names(&store, namespace, "")).unwrap().remove(0);
    let [draft, lesson, result, tournament, batch] =
        [Namespace::Draft, Namespace::SharedLesson, Namespace::Submission, Namespace::Tournament, Namespace::BatchRows]
            .map(get_first_name);
    assert_atomic(&store, async |store| drafts::delete_draft(store, &draft).await);
    assert_atomic(&store, async |store| shared_lessons::delete_lesson(store, FIRST_PROFILE, &lesson).await);
    assert_atomic(&store, async |store| {
        submissions::delete_submission(store, &Namespace::Submission.create_key(&result)).await
    });
    assert_atomic(&store, async |store| library::delete_collection(store, FIRST_PROFILE, &tournament).await);
    assert_atomic(&store, async |store| library::delete_collection(store, FIRST_PROFILE, "played").await);
    assert_atomic(&store, async |store| library::delete_game(store, &BatchKey::parse(&batch).unwrap()).await);
    assert_atomic(&store, async |store| puzzles::delete_sources(store).await);

    let profile = load_log(&store, FIRST_PROFILE).list_profiles().pop().unwrap().id;
    let log = load_log(&store, &profile);
    let deletion = log.create_event_factory(NOW, 0).create_event(log.create_deletion(|_| true).unwrap());
    assert_atomic(&store, async |store| profiles::delete_profile(store, &profile, Some(&deletion)).await);
    let repository = ReviewRepository { profile };
    assert_atomic(&store, async |store| {
        repository.delete_games(store, &repository.list_game_ids(store).await?, Some(&deletion)).await
    });
}

#[test]
fn backup_reports_every_failed_read() {
    let store = load_golden_store();
    let log = load_log(&store, FIRST_PROFILE);
    store.fail_calls(0..0, create_error());
    assert_eq!(block_on(backup::create_backup(&store, &store, || &log)).missing, []);
    for index in 0..store.get_call_count() {
        store.fail_calls(index..index + 1, create_error());
        let missing = block_on(backup::create_backup(&store, &store, || &log)).missing;
        assert!(matches!(&missing[..], [(_, error)] if *error == create_error()), "call {index}: {missing:?}");
    }
}

fn create_buffered_store() -> (Rc<MemoryStore>, BufferedStore) {
    let inner = Rc::new(MemoryStore::default());
    (inner.clone(), BufferedStore::new(inner))
}

#[test]
fn failed_save_is_readable_backed_up_and_retried() {
    let (inner, store) = create_buffered_store();
    inner.fail_calls(0..2, create_error());
    for text in ["First", "Second"] {
        assert_eq!(block_on(store.save_item(drafts::create_write("a", text))), Err(create_error()));
    }
    assert_eq!(store.list_failures(), [(drafts::create_key("a"), create_error())]);
    let log = Default::default();
    assert!(block_on(backup::create_backup(&store, &*inner, || &log)).text.contains("Second"));
    assert_eq!(block_on(drafts::load_draft(&*inner, "a")), Ok(None));
    block_on(store.retry_saves()).unwrap();
    assert_eq!(store.list_failures(), []);
    assert_eq!(block_on(drafts::load_draft(&*inner, "a")).unwrap().unwrap(), "Second");
}

#[test]
fn retry_does_not_revive_a_deleted_or_replaced_item() {
    let (inner, store) = create_buffered_store();
    inner.fail_calls(0..1, StorageError::ConnectionLost { cause: String::new() });
    let slow_save = store.save_item(drafts::create_write("a", "First"));
    block_on(store.save_item(drafts::create_write("a", "Second"))).unwrap();
    block_on(slow_save).unwrap();

    inner.fail_calls(0..1, create_error());
    block_on(store.save_item(drafts::create_write("b", "Deleted"))).unwrap_err();
    block_on(drafts::delete_draft(&store, "b")).unwrap();
    block_on(store.retry_saves()).unwrap();
    assert_eq!(block_on(drafts::list_drafts(&*inner)).unwrap(), [("a".to_owned(), "Second".to_owned())]);
}

#[test]
fn lost_connection_is_retried_once() {
    let (inner, store) = create_buffered_store();
    let error = StorageError::ConnectionLost { cause: String::new() };
    inner.fail_calls(0..1, error.clone());
    assert_eq!(block_on(store.save_item(drafts::create_write("a", "Text"))), Ok(()));
    inner.fail_calls(0..1, error.clone());
    assert_eq!(block_on(store.scan_table(Table::Records, "", 10)).unwrap().len(), 1);
    inner.fail_calls(0..2, error.clone());
    assert_eq!(block_on(drafts::load_draft(&store, "a")), Err(error));
}

#[test]
fn transaction_runs_again_after_a_concurrent_write() {
    let store = MemoryStore::default();
    block_on(run_transaction(&store, async |staged| {
        let text = drafts::load_draft(staged, "a").await?.unwrap_or_default();
        if text.is_empty() {
            store.commit(drafts::create_write("a", "other tab")).await?;
        }
        staged.commit(drafts::create_write("a", &format!("{text}, this tab"))).await
    }))
    .unwrap();
    assert_eq!(block_on(drafts::load_draft(&store, "a")).unwrap().unwrap(), "other tab, this tab");
}
