#[path = "common/session.rs"]
mod session;

use std::sync::Arc;

use fastrand::Rng;
use session::Session;
use tabiya_tutor::{
    course::Course,
    judge::Verdict,
    learner::Learner,
    lesson::Lesson,
    player::{StepAction, StepAttempt, StepMode, StepPhase, StepPlayer},
    progress::EventKind,
    scoring::score_first_answers,
    session::lesson::{
        LessonContinuation, LessonEffect, LessonEnding, LessonEvent, LessonOffer, LessonSession, NextStep,
    },
};

const STEP_IDS: [&str; 4] = ["intro", "first", "easy", "second"];

fn create_lesson() -> Lesson {
    let exercise = "```exercise\nfen = 'empty'\nclick = 'a1'";
    let text = format!(
        "+++\nformat = 1\nid = 'test'\ntitle = 'Test'\n+++\n\
         ## Intro {{#intro}}\nText.\n```show\nfen = 'empty'\n```\n\
         ## First {{#first}}\nText.\n{exercise}\nremedy = 'easy'\n```\n\
         ## Easy {{#easy}}\nText.\n{exercise}\nremedial = true\n```\n\
         ## Second {{#second}}\nText.\n{exercise}\nremedy = 'first'\n```\n"
    );
    Lesson::parse(&text).unwrap()
}

/// Runs the effects of a `LessonSession` as a page does.
struct LessonDriver {
    lesson: Arc<Lesson>,
    session: LessonSession,
    device: Session,
    is_ended: bool,
}

impl LessonDriver {
    fn new(lesson: Lesson) -> LessonDriver {
        let lesson = Arc::new(lesson);
        let device = Session::new();
        let session = LessonSession::new(lesson.clone(), None, &device.log).unwrap();
        LessonDriver { lesson, session, device, is_ended: false }
    }

    fn reload_page(&mut self, step_id: Option<&str>) {
        self.session = LessonSession::new(self.lesson.clone(), step_id, &self.device.log).unwrap();
    }

    fn dispatch_event(&mut self, event: LessonEvent) {
        for effect in self.session.handle_event(event, &self.device.log) {
            match effect {
                LessonEffect::Record(kind) => self.device.record_event(kind),
                LessonEffect::BeginStep(step) => assert_eq!(step.id, self.get_step_id()),
                LessonEffect::Navigate(step_id) => self.open_step(&step_id),
                LessonEffect::ShowEnding => self.is_ended = true,
            }
        }
    }

    fn open_step(&mut self, step_id: &str) {
        self.dispatch_event(LessonEvent::OpenStep(Some(step_id.to_owned())));
    }

    fn submit_answer(&mut self, step_id: &str, verdict: Verdict) {
        let attempt = StepAttempt { verdict, ..StepAttempt::create_skipped() };
        self.dispatch_event(LessonEvent::Attempted { step_id: step_id.to_owned(), attempt });
    }

    fn solve_step(&mut self, step_id: &str) {
        self.open_step(step_id);
        self.submit_answer(step_id, Verdict::Solves);
    }

    fn get_step_id(&self) -> String {
        self.session.get_step().id.clone()
    }

    fn count_events(&self, matches: impl Fn(&EventKind) -> bool) -> usize {
        self.device.log.iter_current().filter(|event| matches(&event.kind)).count()
    }

    fn count_finished_events(&self) -> usize {
        self.count_events(|kind| matches!(kind, EventKind::Finished { .. }))
    }
}

#[test]
fn advance_visits_main_steps_and_then_ending() {
    let mut driver = LessonDriver::new(create_lesson());
    for expected in ["intro", "first", "second"] {
        assert_eq!((driver.get_step_id().as_str(), driver.is_ended), (expected, false));
        driver.dispatch_event(LessonEvent::Advance);
    }
    assert!(driver.is_ended);
}

#[test]
fn missing_or_unknown_step_id_resumes_at_first_unfinished_step() {
    let mut driver = LessonDriver::new(create_lesson());
    driver.dispatch_event(LessonEvent::PhaseChanged { step_id: "intro".to_owned(), phase: StepPhase::Solved });
    driver.solve_step("first");
    for step_id in [None, Some("removed")] {
        driver.reload_page(step_id);
        assert_eq!(driver.get_step_id(), "second");
    }
}

#[test]
fn remedy_returns_to_step_that_offered_it() {
    let mut driver = LessonDriver::new(create_lesson());
    driver.open_step("second");
    let mut player = StepPlayer::new(driver.session.get_step().clone(), StepMode::Lesson);
    let find_offer = |player: &StepPlayer| driver.session.find_offer(player, None, &driver.device.log, 0);
    assert_eq!(find_offer(&player), None);
    player.handle_action(StepAction::Type("h8".to_owned()));
    assert_eq!(find_offer(&player), Some(LessonOffer::Remedy("first".to_owned())));

    driver.dispatch_event(LessonEvent::TakeRemedy("first".to_owned()));
    assert_eq!(driver.session.get_next_step(), NextStep::Return("second".to_owned()));
    driver.dispatch_event(LessonEvent::CancelReturn);
    assert_eq!(driver.session.get_next_step(), NextStep::Continue("second".to_owned()));
    driver.reload_page(Some("easy"));
    assert_eq!(driver.session.get_next_step(), NextStep::Return("first".to_owned()));
}

#[test]
fn hint_before_reload_forfeits_first_answer_credit() {
    let mut driver = LessonDriver::new(create_lesson());
    driver.open_step("first");
    driver.dispatch_event(LessonEvent::HintShown { step_id: "first".to_owned() });
    driver.reload_page(Some("first"));
    driver.submit_answer("first", Verdict::Solves);
    driver.open_step("second");
    driver.submit_answer("second", Verdict::Good);
    driver.submit_answer("second", Verdict::Solves);
    let score = score_first_answers(&driver.device.log, &driver.lesson);
    assert_eq!((score.won_points, score.total_points), (1, 2));
}

#[test]
fn only_built_in_lesson_records_finished_event() {
    for (lesson, expected_count) in
        [(create_lesson(), 1), (Lesson { origin: "shared".to_owned(), ..create_lesson() }, 0)]
    {
        let mut driver = LessonDriver::new(lesson);
        for step_id in ["first", "second", "first"] {
            driver.solve_step(step_id);
        }
        assert_eq!(driver.count_finished_events(), expected_count);
    }
}

#[test]
fn ending_names_unsolved_step_and_course_continuation() {
    let mut driver = LessonDriver::new(create_lesson());
    let create_ending = |driver: &LessonDriver, lesson_ids: &str| {
        let courses = Course::parse_all(&format!(
            "[[course]]\nid = 'c'\ntitle = 'C'\nsummary = ''\nquiz = 'exam'\nchapter = [{{ title = 'A', lessons = {lesson_ids} }}]"
        ));
        LessonEnding::new(&driver.lesson, &courses.unwrap(), &driver.device.log, &Learner::default(), 0)
    };
    driver.solve_step("first");
    let expected = LessonEnding {
        solved_count: 1,
        exercise_count: 2,
        unsolved_step_id: Some("second".to_owned()),
        continuation: Some(LessonContinuation::Lesson("next".to_owned())),
    };
    assert_eq!(create_ending(&driver, "['test', 'next']"), expected);
    driver.solve_step("second");
    let ending = create_ending(&driver, "['test']");
    assert_eq!(ending.unsolved_step_id, None);
    assert_eq!(ending.continuation, Some(LessonContinuation::Quiz("exam".to_owned())));
}

#[test]
fn random_events_record_each_completion_once() {
    for seed in 0..200 {
        let mut random = Rng::with_seed(seed);
        let mut driver = LessonDriver::new(create_lesson());
        for _ in 0..60 {
            let step_id = STEP_IDS[random.usize(..STEP_IDS.len())].to_owned();
            let is_stale = step_id != driver.get_step_id();
            let previous_event_count = driver.device.log.len();
            match random.u8(..10) {
                0 => driver.reload_page(random.bool().then_some(&step_id)),
                1 => driver.open_step(&step_id),
                2 => driver.dispatch_event(LessonEvent::Advance),
                3 => driver.dispatch_event(LessonEvent::TakeRemedy(step_id)),
                4 => driver.dispatch_event(LessonEvent::HintShown { step_id }),
                // The player of a `show` step reports no attempt.
                choice if choice == 5 || step_id == "intro" => {
                    driver.dispatch_event(LessonEvent::PhaseChanged { step_id, phase: StepPhase::Solved });
                }
                _ => {
                    driver.submit_answer(&step_id, [Verdict::Solves, Verdict::Good, Verdict::Wrong][random.usize(..3)])
                }
            }
            assert!(!is_stale || driver.device.log.len() == previous_event_count, "seed {seed}");
            let is_complete = driver.device.log.is_complete(&driver.lesson);
            assert_eq!(driver.count_finished_events(), usize::from(is_complete), "seed {seed}");
            assert!(driver.count_events(|kind| matches!(kind, EventKind::Read { .. })) <= 1, "seed {seed}");
        }
    }
}
