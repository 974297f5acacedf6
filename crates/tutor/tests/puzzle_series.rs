mod practice_support;

use practice_support::*;
use tabiya_puzzles::Puzzle;
use tabiya_tutor::{
    judge::Verdict,
    player::{StepAttempt, StepMode},
    progress::{EventKind, PuzzleContext},
    session::puzzle_series::{
        PuzzleSeries, QuestionContent, QuestionError, RatedPractice, RatingStatus, SeriesEffect, SeriesEvent,
        SeriesQuestion, SeriesSettings, select_repeat,
    },
};

fn create_loaded_event(index: usize) -> SeriesEvent {
    let question = SeriesQuestion::from_puzzle(create_puzzle(&index.to_string(), 900), None).unwrap();
    SeriesEvent::QuestionLoaded { index, question: Some(question) }
}

/// Returns a series whose first question was shown at time 0.
fn start_series(question_seconds: Option<u32>) -> PuzzleSeries {
    let settings = SeriesSettings { question_seconds, ..RatedPractice::create_settings() };
    let (mut series, _) = PuzzleSeries::start(settings, String::new());
    series.handle_event(create_loaded_event(0), 0);
    series
}

fn list_ratings(questions: &[SeriesQuestion]) -> Vec<u32> {
    let get_rating = |question: &SeriesQuestion| match &question.content {
        QuestionContent::Puzzle(puzzle) => puzzle.rating,
        QuestionContent::Exercise(_) => panic!("expected a puzzle"),
    };
    questions.iter().map(get_rating).collect()
}

fn run_rated_practice(learner: &mut TestLearner, answers: &str) -> Vec<SeriesQuestion> {
    let practice = RatedPractice::new(&learner.learner, Vec::new(), 1);
    let mut remaining = answers.chars();
    let (_, questions) = learner.run_series(
        RatedPractice::create_settings(),
        |context| (context.answer_count < answers.len()).then(|| practice.select_question(context)),
        |_| remaining.next() == Some('+'),
    );
    questions
}

#[test]
fn only_first_scored_attempt_is_recorded() {
    let mut series = start_series(None);
    let mut attempt = |verdict| {
        let attempt = StepAttempt { verdict, answer: "d5f6".to_owned(), ..create_attempt(false) };
        series.handle_event(SeriesEvent::Attempted { index: 0, attempt }, 0)
    };
    assert_eq!(attempt(Verdict::Good), []);
    let effects = attempt(Verdict::Wrong);
    let [SeriesEffect::Record(EventKind::PuzzleAttempted(recorded))] = effects.as_slice() else {
        panic!("{effects:?}")
    };
    assert_eq!((recorded.solved, recorded.tried.as_str()), (false, "d5f6"));
    assert_eq!(attempt(Verdict::Solves), []);
    assert_eq!((series.get_result(), series.get_hint_key()), (Some(false), None));
}

#[test]
fn solution_after_hint_is_not_solved() {
    let mut series = start_series(None);
    assert!(series.get_hint_key().is_some());
    let attempt = StepAttempt { hint_count: 1, ..create_attempt(true) };
    series.handle_event(SeriesEvent::Attempted { index: 0, attempt }, 0);
    assert_eq!(series.get_results(), [false]);
}

#[test]
fn repeated_next_request_skips_one_question() {
    let mut series = start_series(None);
    let effects = series.handle_event(SeriesEvent::NextRequested { index: 0 }, 0);
    assert!(matches!(effects.as_slice(), [SeriesEffect::Record(_), SeriesEffect::LoadQuestion { index: 1 }]));
    assert_eq!(series.handle_event(SeriesEvent::NextRequested { index: 0 }, 0), []);
    series.handle_event(create_loaded_event(1), 0);
    assert_eq!(series.handle_event(SeriesEvent::NextRequested { index: 0 }, 0), []);
    assert_eq!((series.get_results(), series.get_result()), (&[false][..], None));
}

#[test]
fn question_expires_unless_move_is_being_judged() {
    let mut series = start_series(Some(20));
    assert_eq!(series.handle_event(SeriesEvent::Tick { is_judging: false }, 19_999), []);
    assert_eq!(series.handle_event(SeriesEvent::Tick { is_judging: true }, 20_000), []);

    let mut judged = series.clone();
    judged.handle_event(SeriesEvent::Attempted { index: 0, attempt: create_attempt(true) }, 21_000);
    assert_eq!((judged.get_result(), judged.get_question_deadline()), (Some(true), None));

    let effects = series.handle_event(SeriesEvent::Tick { is_judging: false }, 20_000);
    assert!(matches!(effects.as_slice(), [SeriesEffect::Record(_), SeriesEffect::ExpireQuestion]));
    assert_eq!(series.get_result(), Some(false));
}

#[test]
fn puzzle_step_names_sides_and_theme() {
    let step = SeriesQuestion::from_puzzle(create_puzzle("a", 900), None).unwrap().step;
    assert_eq!(step.title, "White to move");
    assert_eq!(step.text, "Black has just played Na5. Find the best move.");
    assert_eq!(step.success.as_deref(), Some("The theme: fork."));
    let invalid = Puzzle { moves: "a1a8 d5e7".to_owned(), ..create_puzzle("a", 900) };
    assert!(matches!(SeriesQuestion::from_puzzle(invalid, None), Err(QuestionError::InvalidPuzzle { .. })));
}

#[test]
fn rated_practice_follows_results() {
    let mut learner = TestLearner::new();
    let ratings = list_ratings(&run_rated_practice(&mut learner, "+++--"));
    assert!(ratings[0] == 870 && ratings[3] > ratings[0] + 200 && ratings[4] < ratings[3], "{ratings:?}");
    let status = RatingStatus::from_record(&learner.record, true, learner.now).unwrap();
    let RatingStatus::Lowered { rating, change, .. } = status else { panic!("{status:?}") };
    assert_eq!(status.to_string(), format!("Rating about {rating} (-{change})"));
}

#[test]
fn first_rated_puzzle_matches_hardest_mastered_concept() {
    let mut learner = TestLearner::new();
    let concepts = learner.learner.concepts.clone();
    let hardest = concepts.iter().max_by_key(|concept| concept.puzzles.as_ref().map(|(_, rating)| *rating)).unwrap();
    learner.finish_lesson(hardest.lesson(), "++++++++++");
    assert_eq!(list_ratings(&run_rated_practice(&mut learner, "+")), [hardest.puzzles.as_ref().unwrap().1]);
}

#[test]
fn rated_practice_ends_when_every_puzzle_is_seen() {
    assert_eq!(run_rated_practice(&mut TestLearner::new(), &"+".repeat(BANK_SIZE + 5)).len(), BANK_SIZE);
}

#[test]
fn failed_puzzles_repeat_until_solved_and_are_not_rated() {
    let mut learner = TestLearner::new();
    run_rated_practice(&mut learner, "-+-");
    let level_history = learner.record.level_history.clone();
    let mut answers = [false, true, true].into_iter();
    let settings = SeriesSettings::new(StepMode::Lesson, PuzzleContext::Repeat);
    let (_, questions) = learner.run_series(settings, select_repeat, |_| answers.next().unwrap());
    assert_eq!(questions.iter().map(|question| question.step.id.as_str()).collect::<Vec<_>>(), ["0", "2", "0"]);
    assert_eq!((learner.record.level_history, learner.record.solved_count), (level_history, 1));
}

#[test]
fn random_events_score_each_question_once() {
    let mut total_record_count = 0;
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let deadline = random.bool().then_some(60_000);
        let settings = SeriesSettings {
            question_seconds: random.bool().then_some(3),
            deadline,
            auto_advance_ms: random.bool().then_some(400),
            ..RatedPractice::create_settings()
        };
        let (mut series, _) = PuzzleSeries::start(settings, String::new());
        let mut results = Vec::new();
        let mut requested_index = 0_usize;
        let mut now = 0;
        for _ in 0..150 {
            now += random.u64(..1000);
            let index = requested_index.saturating_add_signed(random.choice([-2, -1, 0, 0, 0, 0, 1]).unwrap());
            let verdict = random.choice([Verdict::Solves, Verdict::Good, Verdict::Wrong]).unwrap();
            let attempt = StepAttempt { verdict, hint_count: random.u32(..2), ..create_attempt(false) };
            let event = match random.u8(..100) {
                0 => SeriesEvent::QuestionLoaded { index, question: None },
                1..30 => create_loaded_event(index),
                30..60 => SeriesEvent::Attempted { index, attempt },
                60..80 => SeriesEvent::NextRequested { index },
                _ => SeriesEvent::Tick { is_judging: random.bool() },
            };
            let is_over = series.is_ended() || deadline.is_some_and(|deadline| now >= deadline);
            let effects = series.handle_event(event, now);
            assert!(!is_over || (effects.is_empty() && series.is_ended()), "seed {seed}");
            for effect in effects {
                match effect {
                    SeriesEffect::Record(EventKind::PuzzleAttempted(attempt)) => {
                        assert_eq!(attempt.puzzle.id, results.len().to_string(), "seed {seed}");
                        results.push(attempt.solved);
                    }
                    SeriesEffect::LoadQuestion { index } => {
                        requested_index += 1;
                        assert_eq!([index, results.len()], [requested_index; 2], "seed {seed}");
                    }
                    SeriesEffect::ScheduleNext { index, .. } => assert!(results[index], "seed {seed}"),
                    SeriesEffect::ExpireQuestion => assert_eq!(results.last(), Some(&false), "seed {seed}"),
                    SeriesEffect::Record(kind) => panic!("seed {seed}: {kind:?}"),
                }
            }
            assert_eq!(series.get_results(), results, "seed {seed}");
        }
        total_record_count += results.len();
    }
    assert!(total_record_count > 1000, "{total_record_count}");
}
