//! Importing pupils' result links, and listing homework.

use std::collections::BTreeSet;

use pollster::block_on;
use tabiya_storage::{
    MemoryStore, Store,
    records::submission::{LINK_MARKER, encode_link_code},
    shared_lessons, submissions,
};
use tabiya_tutor::{
    content_package::ContentPackage,
    homework::{Submission, SubmittedAnswer},
};

fn create_link(homework: &str, pupil: &str, answer_count: u64) -> String {
    let create_answer = |counter| SubmittedAnswer {
        counter,
        lesson: "lesson".into(),
        step: format!("step-{counter}"),
        is_solved: true,
        hint_count: 0,
        wrong_answer: None,
        is_timed_out: false,
    };
    let submission = Submission {
        homework: homework.into(),
        id: pupil.into(),
        pupil: pupil.into(),
        former_names: BTreeSet::new(),
        revision: answer_count,
        answers: (0..answer_count).map(create_answer).collect(),
    };
    format!("{LINK_MARKER}{}", encode_link_code(&submission).unwrap())
}

fn import_links(store: &MemoryStore, lines: &[&str]) -> Vec<String> {
    let summary = block_on(submissions::import_links(store, &lines.join("\n"), "h")).unwrap();
    summary.list_notices().iter().map(ToString::to_string).collect()
}

#[test]
fn import_links_reports_each_kind_of_link() {
    let store = MemoryStore::default();
    let early = create_link("h", "a", 1);
    let late = create_link("h", "a", 2);
    let other_homework = create_link("other", "b", 1);
    let truncated = &early[..early.len() - 9];

    assert_eq!(
        import_links(&store, &["Hello,", &early, &late, &early, truncated, &other_homework, truncated]),
        [
            "Added 2 results.",
            "Updated 1 result.",
            "1 result had been added already.",
            "1 result went to other homework.",
            "Cut short or changed, at line 5 and 7: ask for it again."
        ]
    );
    let stored = block_on(submissions::list_submissions(&store, "h")).unwrap().items;
    assert_eq!(stored.iter().map(|(_, submission)| submission.answers.len()).collect::<Vec<_>>(), [2]);
    assert_eq!(import_links(&store, &["Hello"]), ["There is no result link in that."]);
}

#[test]
fn list_homework_includes_another_profiles_homework_only_if_it_has_results() {
    let store = MemoryStore::default();
    let packages =
        [("p1", "own", Some("1")), ("p1", "course", None), ("p2", "h", Some("2")), ("p2", "unanswered", Some("3"))];
    for (profile, key, homework_id) in packages {
        let text = ContentPackage::encode(key, homework_id, &[]);
        block_on(store.commit(shared_lessons::create_write(profile, key, &text))).unwrap();
    }
    import_links(&store, &[&create_link("h", "a", 1)]);

    let summaries = block_on(submissions::list_homework(&store, "p1")).unwrap();
    let counts: Vec<_> = summaries.iter().map(|summary| (summary.key.as_str(), summary.submission_count)).collect();
    assert_eq!(counts, [("h", 1), ("own", 0)]);
}
