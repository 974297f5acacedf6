//! Identity, ownership and exact deletion of stored items.

mod common;

use std::collections::BTreeSet;

use common::*;
use pollster::block_on;
use tabiya_chess::Color;
use tabiya_coach::review::compute_moves_id;
use tabiya_play::correspondence::PlayerCopy;
use tabiya_storage::{
    MemoryStore, Namespace, StorageError, Store, Transaction, games,
    library::{self, CollectionImport, PersonalCollection, SearchQuery},
    records::{review::encode_review, submission::*},
    reviews::ReviewRepository,
    shared_lessons,
    submissions::{self, MergeOutcome},
};
use tabiya_tutor::homework::{Submission, SubmittedAnswer};

const MOVES: &str = "[Date \"2026.11.03\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0";

fn create_pgn(round: u32, white: &str, black: &str) -> String {
    format!("[Round \"{round}\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n{MOVES}")
}

fn add_for_review(store: &MemoryStore, pgn: &str) -> bool {
    let repository = ReviewRepository { profile: "default".into() };
    block_on(repository.add_game(store, &parse_game(pgn), Color::White, &|_| true)).unwrap().is_new
}

#[test]
fn games_with_equal_moves_differ_by_players_and_round() {
    let store = MemoryStore::default();
    let pgns = [create_pgn(1, "Player, A", "B"), create_pgn(2, "Player, A", "B"), create_pgn(1, "C", "Player, A")];
    assert_eq!(pgns.each_ref().map(|pgn| add_for_review(&store, pgn)), [true; 3]);
    assert_eq!(pgns.each_ref().map(|pgn| add_for_review(&store, pgn)), [false; 3]);
    assert!(!add_for_review(&store, &create_pgn(1, "player,a", "b").replace("e4", "e4 { A comment. }")));
}

#[test]
fn game_stored_under_its_moves_id_is_found_and_not_overwritten() {
    let store = MemoryStore::default();
    let game = parse_game(&create_pgn(1, "A", "B"));
    let key = PersonalCollection::Reviewed.create_key("default", &compute_moves_id(&game));
    block_on(store.commit(library::create_game_write(&key, "", &game, Some(encode_review(Color::White, None)))))
        .unwrap();
    assert!(!add_for_review(&store, &create_pgn(1, "A", "B")));
    assert!(add_for_review(&store, &create_pgn(2, "C", "A")));

    // The first id is a prefix of the second.
    let repository = ReviewRepository { profile: "default".into() };
    block_on(repository.delete_games(&store, &[key.id], None)).unwrap();
    assert_eq!(block_on(repository.list_game_ids(&store)).unwrap().len(), 1);
}

#[test]
fn saving_twice_stores_one_game_for_each_learner() {
    let store = MemoryStore::default();
    let save_game = |profile, id, pgn| {
        let key = PersonalCollection::Saved.create_key(profile, id);
        block_on(games::save_analysis(&store, profile, &key, &parse_game(pgn))).unwrap().id
    };
    assert_eq!(save_game("default", "a", "1. e4 *"), "a");
    assert_eq!(save_game("default", "b", "1. e4 *"), "a");
    assert_eq!(save_game("default", "a", "1. e4 e5 *"), "a");
    assert_eq!(save_game("default", "a-1", "1. e4 { Notes. } e5 *"), "a-1");
    assert_eq!(save_game("learner-1", "c", "1. e4 e5 *"), "c");
    let list_ids = |profile| {
        block_on(library::list_collection(&store, profile, "saved"))
            .unwrap()
            .into_iter()
            .map(|key| key.id)
            .collect::<Vec<_>>()
    };
    block_on(library::delete_game(&store, &PersonalCollection::Saved.create_key("default", "a"))).unwrap();
    assert_eq!(list_ids("default"), ["a-1"]);
    block_on(library::delete_collection(&store, "default", "saved")).unwrap();
    assert_eq!((list_ids("default").len(), list_ids("learner-1").len()), (0, 1));
}

#[test]
fn importing_a_file_twice_adds_it_once() {
    let store = MemoryStore::default();
    let import_file = |id, pgns: &[&str]| {
        let mut import = CollectionImport::new(id, "File", NOW);
        block_on(import.append_batches(&store, vec![create_batch("0", pgns[0])])).unwrap();
        let last_batches = pgns.get(1).map(|pgn| create_batch("1", pgn)).into_iter().collect();
        block_on(import.finish_import(&store, last_batches)).unwrap().collection
    };
    assert_eq!(import_file("a", &["1. e4 *", "1. d4 *"]), "a");
    let before = store.clone();
    assert_eq!(import_file("b", &["1. e4 *", "1. d4 *"]), "a");
    assert!(store == before);
    assert_eq!(import_file("c", &["1. e4 *", "1. c4 *"]), "c");
    assert_eq!(import_file("d", &["1. e4 *"]), "d");
}

#[test]
fn earlier_or_diverged_copy_never_replaces_a_game_by_links() {
    let store = MemoryStore::default();
    let save_copy = |moves: &str| {
        let copy = PlayerCopy { game: parse_game(&format!("[GameId \"g\"]\n\n{moves}")), side: Some(Color::White) };
        block_on(games::save_player_copy(&store, "default", &copy)).unwrap().is_none()
    };
    assert!(save_copy("1. e4 *") && save_copy("1. e4 e5 *") && save_copy("1. e4 e5 0-1"));
    let before = store.clone();
    assert_eq!(["1. e4 e5 *", "1. e4 e5 2. Nf3 *", "1. d4 *", "1. e4 e5 1-0"].map(save_copy), [false; 4]);
    assert!(store == before);
}

#[test]
fn newer_batch_is_reported_and_never_overwritten() {
    let store = MemoryStore::default();
    let key = PersonalCollection::Saved.create_key("default", "letter-g");
    block_on(store.commit(Transaction::from_write(key.to_rows_key(), "{\"format\":2}\n".to_owned()))).unwrap();
    let before = store.clone();
    let error = StorageError::NewerFormat { item: key.to_string() };
    let copy = PlayerCopy { game: parse_game("[GameId \"g\"]\n\n1. e4 *"), side: None };
    assert_eq!(block_on(games::save_player_copy(&store, "default", &copy)).err(), Some(error.clone()));
    let query = SearchQuery { profile: "default", text: "", collection: None, limit: 10 };
    assert_eq!(block_on(library::search_games(&store, query, &|| false)).unwrap().unreadable, [error]);
    assert!(store == before);
}

#[test]
fn shared_lessons_belong_to_one_learner() {
    let store = MemoryStore::default();
    for profile in ["default", "learner-1"] {
        block_on(store.commit(shared_lessons::create_write(profile, "abc", "Text"))).unwrap();
    }
    block_on(shared_lessons::delete_lesson(&store, "default", "abc")).unwrap();
    let count_lessons = |profile| block_on(shared_lessons::list_lessons(&store, profile)).unwrap().len();
    assert_eq!(["default", "learner-1", "learner-2"].map(count_lessons), [0, 1, 0]);
}

fn create_submission(pupil: &str, answer_count: u64) -> Submission {
    let create_answer = |counter| SubmittedAnswer {
        counter,
        lesson: "quiz".into(),
        step: "first".into(),
        is_solved: true,
        hint_count: 0,
        wrong_answer: None,
        is_timed_out: false,
    };
    let answers = (0..answer_count).map(create_answer).collect();
    Submission {
        homework: "h".into(),
        id: "a".into(),
        pupil: pupil.into(),
        former_names: BTreeSet::new(),
        revision: answer_count,
        answers,
    }
}

#[test]
fn results_with_one_id_merge_only_for_one_pupil() {
    let store = MemoryStore::default();
    let corrected =
        Submission { former_names: BTreeSet::from(["pupil b".to_owned()]), ..create_submission("Pupil Bee", 4) };
    let sent = [
        create_submission("Pupil A", 1),
        create_submission("Pupil B", 2),
        create_submission("pupil  a", 3),
        corrected,
        create_submission("Pupil B", 2),
    ];
    let outcomes = block_on(submissions::add_submissions(&store, &sent)).unwrap();
    assert_eq!(
        outcomes,
        [
            MergeOutcome::Added,
            MergeOutcome::Added,
            MergeOutcome::Updated,
            MergeOutcome::Updated,
            MergeOutcome::Unchanged
        ]
    );
    let stored = block_on(submissions::list_submissions(&store, "h")).unwrap().items;
    assert_eq!(
        stored.iter().map(|(_, submission)| submission.pupil.as_str()).collect::<Vec<_>>(),
        ["pupil  a", "Pupil Bee"]
    );
}

#[test]
fn unreadable_result_is_never_overwritten() {
    let store = MemoryStore::default();
    block_on(store.commit(Transaction::from_write(Namespace::Submission.create_key("h/a"), "{torn".to_owned())))
        .unwrap();
    block_on(submissions::add_submissions(&store, &[create_submission("Pupil A", 1)])).unwrap();
    let listing = block_on(submissions::list_submissions(&store, "h")).unwrap();
    assert_eq!((listing.items.len(), listing.unreadable.len()), (1, 1));
}

#[test]
fn truncated_or_altered_result_code_is_never_misread() {
    let submission = create_submission("Pupil", 1);
    let code = encode_link_code(&submission).unwrap();
    assert_eq!(find_links(&format!("See ({LINK_MARKER}{code})."))[0].1.as_ref(), Ok(&submission));
    for index in 0..code.len() {
        assert!(decode_link_code(&code[..index]).is_err(), "truncated at {index}");
        let altered = decode_link_code(&format!("{}x{}", &code[..index], &code[index + 1..]));
        assert!(altered.ok().is_none_or(|decoded| decoded == submission), "altered at {index}");
    }
}
