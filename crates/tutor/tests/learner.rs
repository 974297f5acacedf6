use std::sync::Arc;

use proptest::prelude::*;
use tabiya_chess::prelude::*;
use tabiya_puzzles::Puzzle;
use tabiya_tutor::{
    concepts::Concepts,
    glossary,
    judge::Verdict,
    learner::{
        Activity, Evidence, Learner, MASTERY_THRESHOLD, RecommendationReason,
        memory::{MemoryState, RecallGrade},
    },
    lesson::Lesson,
    player::{StepAttempt, StepMode, StepPlayer},
    progress::{DAY_MS, Event, EventKind, FIRST_PROFILE, Log, PuzzleAttempt, PuzzleContext},
    prose,
};

/// Each concept is the prerequisite of the next.
const CHAIN: [&str; 4] = ["capture", "check", "fork", "attraction"];

fn create_concepts() -> Arc<Concepts> {
    let concept = |(index, id): (usize, &&str)| {
        let needs = &CHAIN[index.saturating_sub(1)..index];
        format!(
            "[[concept]]\nid = '{id}'\nname = '{id}'\ndefinition = ''\nneeds = {needs:?}\nwords = ['{id}']\npuzzles = ['{id}', 1000]\n"
        )
    };
    Arc::new(Concepts::parse(&CHAIN.iter().enumerate().map(concept).collect::<String>()).unwrap())
}

fn observe_answers(learner: &mut Learner, concept: usize, evidence: Evidence, answers: &str) {
    answers.chars().for_each(|answer| learner.observe_answer(concept, evidence, answer == '+', 0));
}

fn get_next_step(learner: &Learner) -> (usize, Activity) {
    learner.recommend_next(0).map(|next| (next.concept, next.activity)).unwrap()
}

fn read_fork_lesson() -> Lesson {
    Lesson::parse(include_str!("../../../www/lessons/fork.md")).unwrap()
}

fn record_event(log: &mut Log, profile: &str, kind: EventKind) {
    log.insert(Event { id: format!("{:06}", log.len()), clock_time: 0, profile: profile.to_owned(), kind });
}

fn create_puzzle_event(theme: &str, is_solved: bool) -> EventKind {
    let puzzle = Puzzle { rating: 1000, themes: theme.to_owned(), ..Puzzle::default() };
    let verdict = if is_solved { Verdict::Solves } else { Verdict::Wrong };
    let attempt = StepAttempt { verdict, ..StepAttempt::create_skipped() };
    EventKind::PuzzleAttempted(PuzzleAttempt::new(puzzle, attempt, PuzzleContext::Practice))
}

#[test]
fn known_concept_skips_its_prerequisites() {
    let mut learner = Learner::new(create_concepts());
    assert_eq!(get_next_step(&learner), (0, Activity::Lesson));
    observe_answers(&mut learner, 2, Evidence::TEST, "+++");
    assert_eq!(get_next_step(&learner), (3, Activity::Check));
}

#[test]
fn remediation_descends_to_weak_prerequisite_and_returns() {
    let mut learner = Learner::new(create_concepts());
    observe_answers(&mut learner, 1, Evidence::TEST, "++++");
    observe_answers(&mut learner, 3, Evidence::LESSON, "--");
    assert_eq!(get_next_step(&learner), (2, Activity::Check));
    observe_answers(&mut learner, 2, Evidence::TEST, "-");
    assert_eq!(get_next_step(&learner), (2, Activity::Lesson));
    observe_answers(&mut learner, 2, Evidence::LESSON, "--");
    assert_eq!(get_next_step(&learner), (2, Activity::Lesson), "its prerequisite was tested recently");
    observe_answers(&mut learner, 2, Evidence::LESSON, "++++++");
    assert!(
        learner.recommend_next(0).is_some_and(
            |next| next.concept == 3 && matches!(next.reason, RecommendationReason::ReturnToConcept { .. })
        )
    );
}

#[test]
fn review_interval_grows_after_each_success() {
    let mut learner = Learner::new(create_concepts());
    observe_answers(&mut learner, 0, Evidence::LESSON, "+++++++");
    let mut days = vec![0];
    while days.len() < 4 {
        days.push((days[days.len() - 1]..).find(|day| !learner.list_due_reviews(day * DAY_MS).is_empty()).unwrap());
        learner.observe_answer(0, Evidence::TEST, true, days[days.len() - 1] * DAY_MS);
    }
    assert!(days[1] == 4 && days[3] - days[2] > 2 * (days[2] - days[1]), "{days:?}");
}

#[test]
fn mastery_ignores_repeated_answers_and_other_profiles() {
    let (lesson, mut log, mut learner) = (read_fork_lesson(), Log::default(), Learner::new(create_concepts()));
    let solved = || {
        EventKind::from_step_attempt(
            &lesson,
            lesson.exercises().next().unwrap(),
            StepAttempt { verdict: Verdict::Solves, ..StepAttempt::create_skipped() },
            None,
        )
    };
    let mut record_and_get_mastery = |profile, kind| {
        record_event(&mut log, profile, kind);
        learner.sync_with_log(&log);
        learner.compute_mastery()[2]
    };
    let first = record_and_get_mastery(FIRST_PROFILE, solved());
    assert_eq!(
        [
            record_and_get_mastery(FIRST_PROFILE, solved()),
            record_and_get_mastery("other", create_puzzle_event("fork", true))
        ],
        [first; 2]
    );
    assert!(record_and_get_mastery(FIRST_PROFILE, create_puzzle_event("fork", true)) > first);
}

#[test]
fn selected_exercises_are_distinct_and_solvable() {
    let (lesson, mut log, mut learner) = (read_fork_lesson(), Log::default(), Learner::new(create_concepts()));
    let mut boards = std::collections::BTreeSet::new();
    for _ in 0..25 {
        let step = learner.select_exercise(&lesson).unwrap();
        assert!(boards.insert(step.position.board().to_string()), "{}", step.id);
        assert!(!step.any_good || StepPlayer::new(step.clone(), StepMode::Quiz).play_solution().is_some());
        record_event(
            &mut log,
            FIRST_PROFILE,
            EventKind::from_step_attempt(&lesson, &step, StepAttempt::create_skipped(), Some(String::new())),
        );
        learner.sync_with_log(&log);
    }
}

#[test]
fn glossary_marks_first_whole_word_outside_links() {
    let html = glossary::mark(&prose::to_html("[A fork](#/x), checkers, **Fork** é fork"), &create_concepts());
    assert_eq!(html.matches("<button").count(), 1);
    assert!(html.contains(r#"<strong><button class="term" data-concept="2">Fork</button></strong> é fork"#));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: proptest::test_runner::RngSeed::Fixed(7), ..ProptestConfig::default() })]

    #[test]
    fn memory_agrees_with_the_reference_fsrs(reviews in prop::collection::vec((1..200_u64, any::<bool>()), 1..8)) {
        use rs_fsrs::{Parameters, Rating};
        let (fsrs, mut memory) = (Parameters::default(), MemoryState::new(RecallGrade::Good, 0));
        let (mut stability, mut difficulty) = (fsrs.init_stability(Rating::Good), fsrs.init_difficulty(Rating::Good));
        for (days, recalled) in reviews {
            let recall = Parameters::forgetting_curve(days as f64, stability);
            stability = if recalled { fsrs.next_recall_stability(difficulty, stability, recall, Rating::Good) } else { fsrs.next_forget_stability(difficulty, stability, recall) };
            difficulty = fsrs.next_difficulty(difficulty, if recalled { Rating::Good } else { Rating::Again });
            memory.record_review(recalled, memory.last_review_time + days * DAY_MS);
            prop_assert!((memory.stability / stability - 1.0).abs() < 1e-6);
        }
    }

    #[test]
    fn incremental_sync_equals_full_sync(answers in prop::collection::vec((0..4_usize, any::<bool>()), 0..300)) {
        let (mut log, mut incremental, mut whole) = (Log::default(), Learner::new(create_concepts()), Learner::new(create_concepts()));
        for (concept, solved) in answers {
            record_event(&mut log, FIRST_PROFILE, create_puzzle_event(CHAIN[concept], solved));
            incremental.sync_with_log(&log);
        }
        whole.sync_with_log(&log);
        prop_assert_eq!(incremental.compute_mastery(), whole.compute_mastery());
        prop_assert!(whole.compute_mastery().iter().all(|mastery| (0.0..=1.0).contains(mastery)));
        prop_assert!(whole.recommend_next(0).is_some() || whole.compute_mastery().iter().all(|mastery| *mastery >= MASTERY_THRESHOLD));
    }

    #[test]
    fn glossary_marking_preserves_text(text in "(fork|check|\\PC{0,4}|[*`<& ]){0,12}") {
        let html = prose::to_html(&text);
        let marked = (0..4).fold(glossary::mark(&html, &create_concepts()), |html, index| html.replace(&format!("<button class=\"term\" data-concept=\"{index}\">"), ""));
        prop_assert_eq!(marked.replace("</button>", ""), html);
    }
}
