#[path = "common/session.rs"]
mod session;

use std::{fs, sync::Arc};

use fastrand::Rng;
use session::{MINUTE, Session, create_quiz_text};
use tabiya_tutor::{
    judge::{EngineQuery, Verdict},
    lesson::{Lesson, Step, Task},
    player::{StepAction, StepAttempt, StepEffect, StepMode, StepPlayer},
    quiz::QuizAttempt,
    session::quiz::{GivenAnswer, MissReview, QuizEvent, QuizScreen, QuizSession},
};

const START: QuizEvent = QuizEvent::Start { skips_steps: false };

/// Three questions, worth 1, 2 and 3 points, with a pass mark of 50% and a limit of 5 minutes.
fn create_quiz() -> Arc<Lesson> {
    Arc::new(Lesson::parse(&create_quiz_text()).unwrap())
}

/// Returns whether `event` added to the log.
fn dispatch_event(tab: &mut QuizSession, device: &mut Session, event: QuizEvent) -> bool {
    let Some(kind) = tab.handle_event(event, device.now) else { return false };
    device.record_event(kind);
    tab.sync_with_log(&device.log, device.now);
    true
}

fn start_quiz(quiz: &Arc<Lesson>) -> (QuizSession, Session) {
    let mut device = Session::new();
    let mut tab = QuizSession::new(quiz.clone(), &device.log, device.now);
    assert_eq!(tab.get_screen(), QuizScreen::Rules);
    assert!(dispatch_event(&mut tab, &mut device, START));
    (tab, device)
}

fn create_answer(index: usize, verdict: Verdict) -> QuizEvent {
    let attempt = StepAttempt { verdict, answer: "a1a7".to_owned(), ..StepAttempt::create_skipped() };
    QuizEvent::Attempted { step_id: format!("q{index}"), attempt }
}

fn get_index(tab: &QuizSession) -> Option<usize> {
    tab.get_question().map(|question| question.index)
}

#[test]
fn each_question_takes_one_scored_answer() {
    let (mut tab, mut device) = start_quiz(&create_quiz());
    for (event, is_recorded, expected_index) in [
        (START, false, Some(0)),
        (QuizEvent::Advance, false, Some(0)),
        (create_answer(1, Verdict::Solves), false, Some(0)),
        (create_answer(0, Verdict::Good), true, Some(0)),
        (create_answer(0, Verdict::Wrong), true, Some(0)),
        (create_answer(0, Verdict::Solves), false, Some(0)),
        (QuizEvent::Skip, false, Some(0)),
        (QuizEvent::Advance, false, Some(1)),
        (QuizEvent::Advance, false, Some(1)),
        (QuizEvent::Skip, true, Some(2)),
        (create_answer(2, Verdict::Solves), true, Some(2)),
        (QuizEvent::Advance, false, None),
    ] {
        assert_eq!(dispatch_event(&mut tab, &mut device, event.clone()), is_recorded, "{event:?}");
        assert_eq!(get_index(&tab), expected_index, "{event:?}");
    }
    assert!(matches!(tab.get_screen(), QuizScreen::Result { .. }));
    let attempt = tab.get_attempt().unwrap();
    assert_eq!((attempt.get_score().percent, attempt.get_score().is_passed), (50, true));
    let misses = MissReview::list_all(attempt);
    let given_answers: Vec<_> = misses.iter().map(|miss| miss.given_answer.to_string()).collect();
    assert_eq!(given_answers, ["Your answer: Ra7", "You gave no answer."]);
    assert_eq!(misses[0].describe_right_answer().unwrap().render(), "Right answer: Ra8#");
    assert_eq!(misses[0].diagram.shapes.len(), 2);
}

#[test]
fn reload_resumes_at_next_question_with_same_deadline() {
    let quiz = create_quiz();
    let (mut tab, mut device) = start_quiz(&quiz);
    dispatch_event(&mut tab, &mut device, create_answer(0, Verdict::Wrong));
    let reloaded = QuizSession::new(quiz, &device.log, device.now + MINUTE);
    assert_eq!(get_index(&reloaded), Some(1));
    assert_eq!(reloaded.get_attempt().unwrap().deadline, Some(device.now + 5 * MINUTE));
}

#[test]
fn answer_after_deadline_is_ignored_without_tick() {
    let (mut tab, mut device) = start_quiz(&create_quiz());
    device.now += 5 * MINUTE;
    assert!(!dispatch_event(&mut tab, &mut device, create_answer(0, Verdict::Solves)));
    assert!(matches!(tab.get_screen(), QuizScreen::Result { .. }));
    let misses = MissReview::list_all(tab.get_attempt().unwrap());
    assert_eq!(misses.iter().filter(|miss| miss.given_answer == GivenAnswer::Timeout).count(), 3);
}

#[test]
fn feedback_stays_after_deadline_until_advance() {
    let (mut tab, mut device) = start_quiz(&create_quiz());
    dispatch_event(&mut tab, &mut device, create_answer(0, Verdict::Solves));
    device.now += 6 * MINUTE;
    dispatch_event(&mut tab, &mut device, QuizEvent::Tick);
    assert_eq!(get_index(&tab), Some(0));
    dispatch_event(&mut tab, &mut device, QuizEvent::Advance);
    assert_eq!(get_index(&tab), None);
    assert_eq!(tab.get_attempt().unwrap().get_score().won_points, 1);
}

#[test]
fn assessment_follows_only_passed_or_skipped_questions() {
    let text = create_quiz_text().replace("minutes = 5 }", "minutes = 5 }\nassessment = { questions = 5 }");
    let (mut tab, mut device) = start_quiz(&Arc::new(Lesson::parse(&text).unwrap()));
    for _ in 0..3 {
        dispatch_event(&mut tab, &mut device, QuizEvent::Skip);
    }
    assert!(matches!(tab.get_screen(), QuizScreen::Result { .. }));
    dispatch_event(&mut tab, &mut device, QuizEvent::Start { skips_steps: true });
    assert!(matches!(tab.get_screen(), QuizScreen::Assessment { .. }));
}

/// Answers the open question with its solution, through a `StepPlayer`.
fn solve_question(tab: &mut QuizSession, device: &mut Session, step: &Arc<Step>) {
    let mut player = StepPlayer::new(step.clone(), StepMode::Quiz);
    let mut action = match &step.task {
        Task::Pattern(goal) => {
            let matches = EngineQuery::for_pattern(&step.position, goal).find_pattern_matches().unwrap().unwrap();
            matches[0].get_first_move(&step.position).map(StepAction::Move)
        }
        _ => player.find_solution(),
    };
    while let Some(current_action) = action.take() {
        for effect in player.handle_action(current_action) {
            match effect {
                StepEffect::RecordAttempt(attempt) => {
                    dispatch_event(tab, device, QuizEvent::Attempted { step_id: step.id.clone(), attempt });
                }
                StepEffect::RunQueries(queries) => {
                    let evaluations = queries[0].find_pattern_matches().unwrap().unwrap();
                    action = Some(StepAction::QueryResponse { queries, evaluations });
                }
                _ => {}
            }
        }
        action = action.or_else(|| player.find_solution());
    }
}

#[test]
fn every_shipped_quiz_can_be_passed_with_full_marks() {
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../www/quizzes")).unwrap() {
        let quiz = Arc::new(Lesson::parse(&fs::read_to_string(entry.unwrap().path()).unwrap()).unwrap());
        let (mut tab, mut device) = start_quiz(&quiz);
        for step in quiz.exercises() {
            solve_question(&mut tab, &mut device, step);
            dispatch_event(&mut tab, &mut device, QuizEvent::Advance);
        }
        assert_eq!(get_index(&tab), None, "{}", quiz.id);
        assert_eq!(tab.get_attempt().unwrap().get_score().percent, 100, "{}", quiz.id);
    }
}

#[test]
fn random_events_in_two_tabs_never_change_an_answer() {
    let quiz = create_quiz();
    for seed in 0..200 {
        let mut random = Rng::with_seed(seed);
        let mut device = Session::new();
        let mut tabs = [(); 2].map(|()| QuizSession::new(quiz.clone(), &device.log, device.now));
        for _ in 0..50 {
            let previous_attempts = QuizAttempt::list_all(&device.log, &quiz);
            let tab = &mut tabs[random.usize(..2)];
            device.now += random.u64(..MINUTE);
            let verdict = [Verdict::Solves, Verdict::Good, Verdict::Wrong][random.usize(..3)];
            let event = match random.u8(..9) {
                0 => START,
                1 => QuizEvent::Skip,
                2 | 3 => QuizEvent::Advance,
                4 => {
                    tab.sync_with_log(&device.log, device.now);
                    QuizEvent::Tick
                }
                _ => create_answer(random.usize(..3), verdict),
            };
            dispatch_event(tab, &mut device, event);

            let attempts = QuizAttempt::list_all(&device.log, &quiz);
            for previous in &previous_attempts {
                let current = attempts.iter().find(|attempt| attempt.id == previous.id);
                for (index, (_, answer)) in previous.questions.iter().enumerate() {
                    let is_final = answer.is_some() || previous.is_expired(device.now);
                    let current_answer = current.and_then(|current| current.questions[index].1.as_ref());
                    assert!(!is_final || current_answer == answer.as_ref(), "seed {seed}");
                }
            }
            if let Some(attempt) = tab.get_attempt() {
                let is_awaiting_answer = tab.get_question().is_some_and(|question| !question.is_answered);
                assert!(!(is_awaiting_answer && attempt.is_over(device.now)), "seed {seed}");
                assert!(tab.get_question().is_some() || attempt.is_over(device.now), "seed {seed}");
            }
        }
    }
}
