#[path = "common/session.rs"]
mod session;

use std::sync::Arc;

use session::*;
use tabiya_tutor::{
    concepts::Concepts,
    learner::Learner,
    lesson::Lesson,
    progress::{DAY_MS, EventKind, FIRST_PROFILE, StepKey},
};

fn read_lesson() -> Lesson {
    Lesson::parse(include_str!("../../../www/lessons/rook.md")).unwrap()
}

fn create_learner() -> Learner {
    Learner::new(Arc::new(Concepts::parse(include_str!("../../../www/concepts.toml")).unwrap()))
}

fn finish_lesson(session: &mut Session) {
    let lesson = read_lesson();
    for index in 0..lesson.exercises().count() {
        session.record_answer(&lesson, index, true, None);
    }
    session.record_event(EventKind::Finished { origin: lesson.origin, lesson: lesson.id });
}

fn count_days_until_review(session: &Session) -> Option<u64> {
    let mut learner = create_learner();
    learner.sync_with_log(&session.log);
    (0..400).find(|days| !learner.list_due_reviews(session.now + days * DAY_MS).is_empty())
}

#[test]
fn clock_changes_do_not_delay_a_review() {
    let mut steady = Session::new();
    finish_lesson(&mut steady);
    let expected_days = count_days_until_review(&steady).unwrap();
    assert!(expected_days > 2);

    let mut set_back = Session::new();
    finish_lesson(&mut set_back);
    set_back.set_clock(set_back.now + 2 * DAY_MS);
    set_back.record_event(EventKind::Named { name: "A".into() });
    set_back.set_clock(set_back.now - 7 * DAY_MS);
    assert_eq!(count_days_until_review(&set_back), Some(expected_days - 2));

    let mut forward_and_back = Session::new();
    forward_and_back.record_event(EventKind::Named { name: "A".into() });
    forward_and_back.set_clock(steady.now + 365 * DAY_MS);
    finish_lesson(&mut forward_and_back);
    forward_and_back.set_clock(steady.now + MINUTE);
    assert_eq!(count_days_until_review(&forward_and_back), Some(expected_days));
}

#[test]
fn clock_set_forward_and_back_keeps_earlier_times() {
    let mut session = Session::new();
    let start = session.now;
    for now in [start, start + DAY_MS, start + 365 * DAY_MS, start + 2 * DAY_MS] {
        session.now = now;
        session.record_event(EventKind::ClockAdjusted);
    }
    let days: Vec<_> = session.log.get_timeline("").iter().map(|(time, _)| (time - start) / DAY_MS).collect();
    assert_eq!(days, [0, 1, 2, 2]);
}

#[test]
fn quiz_keeps_its_answers_and_time_limit_when_the_clock_is_set_back() {
    let quiz = Lesson::parse(&create_quiz_text()).unwrap();
    let mut session = Session::new();
    session.start_quiz(&quiz);
    session.now += MINUTE;
    session.answer_question(&quiz, true);
    session.set_clock(session.now - 7 * DAY_MS);
    session.answer_question(&quiz, true);
    let attempt = session.get_attempt(&quiz).unwrap();
    assert_eq!((attempt.get_current_index(session.now), attempt.deadline), (Some(2), Some(session.now + 4 * MINUTE)));
}

#[test]
fn events_keep_their_order_under_random_clock_changes() {
    let lesson = read_lesson();
    for seed in 0..20 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut session = Session::new();
        let mut incremental = create_learner();
        let mut expected_steps = Vec::new();
        for _ in 0..60 {
            let days = random.choice([0, 0, 0, 1, 2, -7, 400, -400]).unwrap();
            session.set_clock(session.now.saturating_add_signed(days * DAY_MS as i64));
            if random.u8(..20) == 0
                && let Some(deletion) = session.log.create_deletion(|_| true)
            {
                session.record_event(deletion);
                expected_steps.clear();
            }
            let index = random.usize(..3);
            session.record_answer(&lesson, index, random.bool(), None);
            expected_steps.push(lesson.exercises().nth(index).unwrap().id.clone());
            incremental.sync_with_log(&session.log);
        }
        let timeline = session.log.get_timeline("");
        let steps = timeline.iter().filter_map(|(_, event)| match &event.kind {
            EventKind::Tried { key, .. } => Some(key.step.clone()),
            _ => None,
        });
        assert_eq!(steps.collect::<Vec<_>>(), expected_steps, "seed {seed}");
        assert!(
            timeline.is_sorted_by_key(|(time, _)| *time) && timeline.last().unwrap().0 == session.now,
            "seed {seed}"
        );
        let mut whole = create_learner();
        whole.sync_with_log(&session.log);
        assert_eq!(incremental.create_snapshot(), whole.create_snapshot(), "seed {seed}");
    }
}

#[test]
fn hints_count_until_the_step_is_solved() {
    let lesson = read_lesson();
    let [key, other_key] = [0, 1].map(|index| StepKey::new(&lesson, lesson.exercises().nth(index).unwrap()));
    let mut session = Session::new();
    for key in [&key, &other_key, &key] {
        session.record_event(EventKind::Hinted { key: key.clone() });
    }
    session.record_answer(&lesson, 0, false, None);
    assert_eq!(session.log.count_hints(&key), 2);
    session.record_answer(&lesson, 0, true, None);
    assert_eq!([&key, &other_key].map(|key| session.log.count_hints(key)), [0, 1]);
}

#[test]
fn profiles_with_one_name_are_numbered() {
    let mut session = Session::new();
    for (profile, name) in [("z", "Twin"), ("a", "twin"), (FIRST_PROFILE, "Other"), ("b", "Twin (2)")] {
        session.log.set_profile(profile);
        session.record_event(EventKind::Named { name: name.into() });
    }
    let names: Vec<_> = session.log.list_profiles().into_iter().map(|profile| profile.name).collect();
    assert_eq!(names, ["Other", "Twin", "twin (2)", "Twin (3)"]);
}

#[test]
fn snapshot_survives_a_change_in_the_order_of_concepts() {
    let mut session = Session::new();
    finish_lesson(&mut session);
    let mut learner = create_learner();
    learner.sync_with_log(&session.log);
    let mut snapshot = learner.create_snapshot();
    snapshot.concepts.reverse();
    assert_eq!(Learner::from_snapshot(snapshot, learner.concepts.clone()).create_snapshot(), learner.create_snapshot());
}
