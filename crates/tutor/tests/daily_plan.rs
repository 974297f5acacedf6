mod practice_support;

use std::collections::BTreeMap;

use practice_support::*;
use tabiya_coach::review::{MotifOccurrence, MotifOutcome, ReviewSummary};
use tabiya_puzzles::bank::PuzzleBank;
use tabiya_tutor::{
    daily_plan::{
        self, CardStatus, DailyPlan, MAX_PLAN_ITEMS, PlanItem, PlanItemKind, PlanTarget,
        simulation::{LearningModel, SimulationContent, SimulationError, simulate_learners},
    },
    lesson::{BUILT_IN_ORIGIN, Lesson},
    progress::{DAY_MS, EventKind},
    session::drill::{DrillSession, DrillTarget},
};

fn build_plan(learner: &TestLearner) -> Vec<PlanItem> {
    DailyPlan::build(&learner.learner, &read_courses(), learner.now).items
}

fn format_plan(learner: &TestLearner) -> Vec<String> {
    build_plan(learner).iter().map(|item| format!("{} | {}", item.title, item.reason)).collect()
}

/// Records a game in which the learner missed a fork twice.
fn record_game(learner: &mut TestLearner) {
    let game = format!("game-{}", learner.log.len());
    let moments = vec![MotifOccurrence { motif: "fork".to_owned(), outcome: MotifOutcome::Missed }; 2];
    let drills = vec![create_puzzle(&format!("own-{game}"), 0)];
    learner.record_event(EventKind::Reviewed(ReviewSummary { game, moments, drills, ..Default::default() }));
}

fn start_quiz(learner: &mut TestLearner, quiz_id: &str) -> Option<String> {
    let origin = BUILT_IN_ORIGIN.to_owned();
    learner.record_event(EventKind::QuizStarted { origin, quiz: quiz_id.to_owned(), skips_steps: false });
    learner.log.iter_all().next_back().map(|event| event.id.clone())
}

#[test]
fn games_add_weakness_and_mistakes_before_placement() {
    let mut learner = TestLearner::new();
    record_game(&mut learner);
    let expected = [
        "Lesson: Fork | You missed or allowed this 2 times in your last game.",
        "Your mistakes, again | 1 position from your games to get right this time.",
        "Placement test | You can play already, so let me find which lessons you need.",
    ];
    assert_eq!(format_plan(&learner), expected);
}

#[test]
fn difficulty_puts_prerequisite_first() {
    let mut learner = TestLearner::new();
    learner.answer_exercises("skewer", "--");
    let expected = "Quick check: Pin | “Skewer” is giving you trouble, and it builds on “Pin”. Then we will go back.";
    assert_eq!(format_plan(&learner), [expected]);
}

#[test]
fn due_reviews_come_first() {
    let mut learner = TestLearner::new();
    learner.finish_lesson("fork", "++++++++");
    learner.finish_lesson("pin", "++++++++");
    assert_eq!(build_plan(&learner).last().unwrap().target, PlanTarget::RatedPractice);
    learner.now += 6 * DAY_MS;
    assert_eq!(format_plan(&learner)[0], "Review: 2 ideas | Fork and Pin are starting to fade.");
    learner.answer_exercises("pin", "+");
    assert_eq!(format_plan(&learner)[0], "Review: Fork | You last used “Fork” 6 days ago, so it is starting to fade.");
}

#[test]
fn finished_lesson_that_is_not_mastered_is_practised() {
    let mut learner = TestLearner::new();
    learner.finish_lesson("board", "-+");
    let item = build_plan(&learner).pop().unwrap();
    assert_eq!(item.kind, PlanItemKind::WeakestConcept);
    assert_eq!(item.target, PlanTarget::Drill(DrillTarget::Concept(learner.learner.concepts[0].id.clone())));
}

#[test]
fn quiz_is_offered_at_end_of_course_until_started() {
    let courses = read_courses();
    let quiz_id = courses[0].quiz.clone().unwrap();
    let mut learner = TestLearner::new();
    let has_quiz =
        |learner: &TestLearner| build_plan(learner).iter().any(|item| item.target == PlanTarget::Quiz(quiz_id.clone()));
    assert!(!daily_plan::is_current_course(&learner.learner, &courses[0], learner.now));
    for lesson_id in courses[0].lessons() {
        assert!(!has_quiz(&learner), "{lesson_id}");
        learner.finish_lesson(lesson_id, "+");
    }
    assert!(has_quiz(&learner) && daily_plan::is_current_course(&learner.learner, &courses[0], learner.now));
    assert_eq!(daily_plan::count_completed_lessons(&learner.learner, &courses[0]), courses[0].lessons().count());
    start_quiz(&mut learner, &quiz_id);
    assert!(!has_quiz(&learner));
}

#[test]
fn lesson_card_follows_progress() {
    let lesson = read_lesson("lessons/fork");
    let mut learner = TestLearner::new();
    let get_status = |learner: &TestLearner| CardStatus::new(&lesson, &learner.learner, &learner.log, learner.now);
    let exercise_count = lesson.exercises().count();
    let mut statuses = vec![get_status(&learner)];
    for step in lesson.exercises() {
        learner.record_event(EventKind::from_step_attempt(&lesson, step, create_attempt(true), None));
        statuses.push(get_status(&learner));
    }
    assert_eq!(
        statuses[..2],
        [CardStatus::NotStarted { exercise_count }, CardStatus::Started { solved_count: 1, exercise_count }]
    );
    assert_eq!(statuses[exercise_count - 1..], [CardStatus::Known, CardStatus::Finished]);
}

#[test]
fn quiz_card_shows_best_finished_attempt() {
    let quiz = read_lesson(&format!("quizzes/{}", read_courses()[0].quiz.as_ref().unwrap()));
    let mut learner = TestLearner::new();
    let mut take_quiz = |quiz: &Lesson, answer_count: usize, is_correct: bool| {
        let attempt_id = start_quiz(&mut learner, &quiz.id);
        for step in quiz.exercises().take(answer_count) {
            learner.record_event(EventKind::from_step_attempt(
                quiz,
                step,
                create_attempt(is_correct),
                attempt_id.clone(),
            ));
        }
        CardStatus::new(quiz, &learner.learner, &learner.log, learner.now).to_string()
    };
    let question_count = quiz.exercises().count();
    assert_eq!(take_quiz(&quiz, 1, true), format!("{question_count} questions"));
    assert_eq!(take_quiz(&quiz, question_count, false), "Best so far: 0%");
    assert_eq!(take_quiz(&quiz, question_count, true), "Passed with 100%");
    assert_eq!(take_quiz(&quiz, question_count, false), "Passed with 100%");
}

#[test]
fn random_histories_give_plans_whose_drills_have_a_question() {
    let courses = read_courses();
    let new_learner = TestLearner::new();
    let concepts = new_learner.learner.concepts.clone();
    for seed in 0..15 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut learner = new_learner.clone();
        for _ in 0..40 {
            // The clock sometimes goes back.
            learner.now = learner.now + random.u64(..4 * DAY_MS) - DAY_MS;
            let lesson_id = concepts[random.usize(..concepts.len())].lesson();
            let answers = random.choice(["+", "--", "+-+", "++++++++"]).unwrap();
            match random.u8(..8) {
                0 => record_game(&mut learner),
                1..4 => learner.finish_lesson(lesson_id, answers),
                _ => learner.answer_exercises(lesson_id, answers),
            }
            let items = DailyPlan::build(&learner.learner, &courses, learner.now).items;
            assert!((1..=MAX_PLAN_ITEMS).contains(&items.len()), "seed {seed}");
            assert!(items.is_sorted_by(|left, right| left.kind < right.kind), "seed {seed}");
            for item in items {
                if let PlanTarget::Drill(target) = &item.target {
                    let drill = DrillSession::new(target, &learner.learner, learner.now).unwrap();
                    assert!(drill.select_question(&learner.create_context(0)).is_some(), "seed {seed}: {item:?}");
                }
            }
        }
    }
}

fn load_simulation_content() -> SimulationContent {
    let courses = read_courses();
    let lesson_paths = courses.iter().flat_map(|course| course.lessons()).map(|id| format!("lessons/{id}"));
    let quiz_paths = courses.iter().filter_map(|course| course.quiz.as_ref()).map(|id| format!("quizzes/{id}"));
    let lessons = lesson_paths.chain(quiz_paths).map(|path| read_lesson(&path));
    let lessons = lessons.map(|lesson| (lesson.id.clone(), lesson)).collect();
    SimulationContent { concepts: TestLearner::new().learner.concepts, courses, lessons, bank: PuzzleBank::default() }
}

#[test]
fn simulation_is_repeatable_and_needs_more_exercises_for_more_gaps() {
    let content = load_simulation_content();
    let simulate =
        |unknown_share| poll_ready(simulate_learners(&content, LearningModel::Gradual, unknown_share, 1)).unwrap();
    let [few_gaps, many_gaps] = [0.1, 0.6].map(simulate);
    assert_eq!(few_gaps, simulate(0.1));
    assert!(0.0 < few_gaps.review_exercises && few_gaps.exercises < many_gaps.exercises, "{few_gaps:?} {many_gaps:?}");
}

#[test]
fn simulation_reports_missing_lesson() {
    let content = SimulationContent { lessons: BTreeMap::new(), ..load_simulation_content() };
    let result = poll_ready(simulate_learners(&content, LearningModel::PowerLaw, 0.3, 1));
    assert!(matches!(result, Err(SimulationError::MissingLesson { .. })));
}
