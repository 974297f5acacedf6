#[path = "common/session.rs"]
mod session;

use session::{MINUTE, Session, create_quiz_text};
use tabiya_tutor::{
    judge::Verdict,
    lesson::Lesson,
    quiz::QuizAttempt,
    scoring::{QuizScore, find_best_score, find_marked_attempt, is_solved_without_hints},
};

#[test]
fn only_solution_without_hints_earns_credit() {
    assert!(is_solved_without_hints(Verdict::Solves, 0));
    assert!(!is_solved_without_hints(Verdict::Solves, 1));
    assert!(!is_solved_without_hints(Verdict::Good, 0));
    assert!(!is_solved_without_hints(Verdict::Wrong, 0));
}

#[test]
fn percent_is_rounded_down() {
    let score = QuizScore::from_points(2, 3, 67);
    assert_eq!((score.percent, score.is_passed), (66, false));
    assert!(QuizScore::from_points(2, 3, 66).is_passed);
    assert!(QuizScore::from_points(0, 0, 100).is_passed);
}

#[test]
fn retake_after_timeout_raises_best_score_but_not_mark() {
    let quiz = Lesson::parse(&create_quiz_text()).unwrap();
    let mut session = Session::new();
    session.start_quiz(&quiz);
    session.answer_question(&quiz, true);
    let first_attempt_id = session.get_attempt(&quiz).unwrap().id;
    let attempts = QuizAttempt::list_all(&session.log, &quiz);
    assert_eq!(find_best_score(&attempts, session.now), None);
    assert!(find_marked_attempt(attempts, session.now).is_none());

    session.now += 6 * MINUTE;
    session.record_answer(&quiz, 1, true, Some(first_attempt_id));
    session.start_quiz(&quiz);
    for _ in 0..3 {
        session.answer_question(&quiz, true);
    }
    let attempts = QuizAttempt::list_all(&session.log, &quiz);
    assert_eq!(find_best_score(&attempts, session.now).unwrap().percent, 100);
    let marked = find_marked_attempt(attempts, session.now).unwrap();
    assert_eq!((marked.get_score().won_points, marked.iter_unanswered().count()), (1, 2));
}
