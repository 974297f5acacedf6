mod practice_support;

use practice_support::*;
use tabiya_coach::review::ReviewSummary;
use tabiya_tutor::{
    learner::{Activity, MasteryStatus},
    progress::{DAY_MS, EventKind},
    session::{
        drill::{DrillOutcome, DrillSession, DrillTarget},
        puzzle_series::{QuestionContent, SeriesQuestion},
    },
};

fn start_drill(learner: &TestLearner, target: &DrillTarget) -> DrillSession {
    DrillSession::new(target, &learner.learner, learner.now).unwrap()
}

fn run_drill(
    learner: &mut TestLearner,
    target: &DrillTarget,
    is_correct: impl FnMut(&SeriesQuestion) -> bool,
) -> (DrillOutcome, Vec<SeriesQuestion>) {
    let drill = start_drill(learner, target);
    let (series, questions) =
        learner.run_series(drill.create_settings(), |context| drill.select_question(context), is_correct);
    (drill.get_outcome(series.get_results(), &learner.learner), questions)
}

fn create_concept_target(id: &str) -> DrillTarget {
    DrillTarget::Concept(id.to_owned())
}

fn is_puzzle(question: &SeriesQuestion) -> bool {
    matches!(question.content, QuestionContent::Puzzle(_))
}

#[test]
fn unknown_concept_has_no_drill() {
    assert_eq!(DrillSession::new(&create_concept_target("no-such-concept"), &TestLearner::new().learner, 0), None);
}

#[test]
fn placement_marks_known_concepts_only() {
    let mut learner = TestLearner::new();
    let first_unknown = learner.find_concept("fork");
    let (outcome, questions) =
        run_drill(&mut learner, &DrillTarget::Placement, |question| question.concept < Some(first_unknown));
    assert!(!questions.iter().any(is_puzzle));
    let statuses = learner.learner.list_mastery_statuses();
    let is_known = |status: &MasteryStatus| matches!(status, MasteryStatus::Mastered | MasteryStatus::Inferred);
    assert!(is_known(&statuses[1]) && !statuses[first_unknown..].iter().any(is_known), "{statuses:?}");
    let expected_text =
        format!("You seem to know {} of {} ideas, so", learner.learner.count_mastered_concepts(), statuses.len());
    assert!(outcome.to_string().contains(&expected_text), "{outcome}");
}

#[test]
fn placement_without_correct_answer_starts_from_beginning() {
    let (outcome, questions) = run_drill(&mut TestLearner::new(), &DrillTarget::Placement, |_| false);
    assert_eq!(outcome.to_string(), format!("You solved 0 of {}. We will start from the beginning.", questions.len()));
}

#[test]
fn check_of_prerequisite_returns_to_difficult_concept() {
    let mut learner = TestLearner::new();
    learner.answer_exercises("skewer", "--");
    assert_eq!(start_drill(&learner, &create_concept_target("pin")), DrillSession::Checks);
    let (_, questions) = run_drill(&mut learner, &create_concept_target("pin"), |_| true);
    assert_eq!(questions[0].concept, Some(learner.find_concept("pin")));
    learner.answer_exercises("pin", "++++++++");
    let next = learner.learner.recommend_next(learner.now).unwrap();
    assert_eq!((next.concept, next.activity), (learner.find_concept("skewer"), Activity::Lesson));
}

#[test]
fn practice_uses_puzzles_and_falls_back_to_exercises() {
    let mut learner = TestLearner::new();
    let (outcome, questions) = run_drill(&mut learner, &create_concept_target("fork"), |_| true);
    assert!(questions.iter().all(is_puzzle));
    assert_eq!(outcome, DrillOutcome::Mastered { solved_count: 5, answer_count: 5 });
    let (outcome, questions) = run_drill(&mut learner, &create_concept_target("skewer"), |_| false);
    assert!(!questions.iter().any(is_puzzle), "the bank has no skewer");
    assert_eq!(outcome.to_string(), "You solved 0 of 5. It is not secure yet, so it will come back.");
}

#[test]
fn question_label_names_concept_and_number() {
    let mut learner = TestLearner::new();
    let drill = start_drill(&learner, &create_concept_target("fork"));
    let (series, _) = learner.run_series(drill.create_settings(), |context| drill.select_question(context), |_| true);
    assert_eq!(drill.describe_question(&series, &learner.learner).unwrap().render(), "Fork · 5 of 5");
}

#[test]
fn review_is_asked_once_when_due() {
    let mut learner = TestLearner::new();
    learner.finish_lesson("fork", "++++++++");
    assert_eq!(run_drill(&mut learner, &DrillTarget::Reviews, |_| true).0, DrillOutcome::NoReviewDue);
    learner.now += 6 * DAY_MS;
    let (outcome, _) = run_drill(&mut learner, &DrillTarget::Reviews, |_| true);
    assert_eq!(outcome, DrillOutcome::Reviewed { solved_count: 1, answer_count: 1 });
    assert_eq!(learner.learner.list_due_reviews(learner.now), []);
}

#[test]
fn mistakes_come_five_at_a_time_and_failed_ones_return_next_day() {
    let mut learner = TestLearner::new();
    assert_eq!(run_drill(&mut learner, &DrillTarget::Mistakes, |_| true).0, DrillOutcome::NoMistakeDue);
    let drills = (0..6).map(|index| create_puzzle(&format!("own-{index}"), 0)).collect();
    learner.record_event(EventKind::Reviewed(ReviewSummary { game: "game".to_owned(), drills, ..Default::default() }));
    let (outcome, _) = run_drill(&mut learner, &DrillTarget::Mistakes, |question| question.step.id != "own-3");
    assert_eq!(outcome, DrillOutcome::MistakesRepeated { solved_count: 4, answer_count: 5 });
    assert!(DrillSession::Mistakes.has_more_mistakes(&learner.learner, learner.now));
    run_drill(&mut learner, &DrillTarget::Mistakes, |_| true);
    assert!(!DrillSession::Mistakes.has_more_mistakes(&learner.learner, learner.now));
    assert_eq!(learner.learner.list_due_mistakes(learner.now + DAY_MS), ["own-3"]);
    assert!(learner.record.seen_ids.is_empty(), "mistakes are not part of the puzzle record");
}

#[test]
fn random_drills_end_within_their_limit_and_log_each_answer() {
    let new_learner = TestLearner::new();
    let concepts = new_learner.learner.concepts.clone();
    for seed in 0..6 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut learner = new_learner.clone();
        for _ in 0..12 {
            learner.now += random.u64(..5 * DAY_MS);
            let next_concept = learner.learner.recommend_next(learner.now).map_or(0, |next| next.concept);
            let target = match random.u8(..4) {
                0 => DrillTarget::Placement,
                1 => DrillTarget::Reviews,
                2 => create_concept_target(&concepts[next_concept].id),
                _ => create_concept_target(&concepts[random.usize(..concepts.len())].id),
            };
            let max_count = start_drill(&learner, &target).get_max_question_count();
            let previous_length = learner.log.len();
            let (_, questions) = run_drill(&mut learner, &target, |_| random.u8(..10) < 7);
            assert!(questions.len() <= max_count, "seed {seed}");
            assert_eq!(learner.log.len(), previous_length + questions.len(), "seed {seed}");
        }
    }
}
