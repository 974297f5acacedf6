mod practice_support;

use std::collections::BTreeSet;

use practice_support::*;
use tabiya_tutor::session::{
    puzzle_series::{PuzzleSeries, QuestionContent, SeriesEffect, SeriesEvent, SeriesQuestion},
    timed_run::{MAX_RUN_MISSES, RUN_DURATION_MS, RunOutcome, RunScore, TimedRun},
};

fn play_run(learner: &mut TestLearner, mut is_correct: impl FnMut() -> bool) -> (TimedRun, Vec<SeriesQuestion>) {
    let run = TimedRun::new(learner.now.to_string(), &learner.record, learner.now);
    let (_, questions) =
        learner.run_series(run.create_settings(), |context| run.select_question(context), |_| is_correct());
    (run, questions)
}

#[test]
fn run_gets_harder_and_ends_at_third_miss() {
    let mut learner = TestLearner::new();
    let mut answers = "+-+--".chars();
    let (run, questions) = play_run(&mut learner, || answers.next() == Some('+'));
    let ratings = questions.iter().filter_map(|question| match &question.content {
        QuestionContent::Puzzle(puzzle) => Some(puzzle.rating),
        QuestionContent::Exercise(_) => None,
    });
    assert_eq!(ratings.collect::<Vec<_>>(), [450, 505, 505, 560, 560]);
    let score = run.compute_score(&learner.log);
    assert_eq!((score, run.get_outcome(score)), (RunScore { solved_count: 2, miss_count: 3 }, RunOutcome::NewBest));
    assert!(learner.record.level_history.is_empty(), "a run is not rated");

    let mut answers = "++".chars();
    let (run, _) = play_run(&mut learner, || answers.next().is_some());
    assert_eq!(run.get_outcome(run.compute_score(&learner.log)).to_string(), "Your best is 2.");
}

#[test]
fn solved_puzzle_advances_and_deadline_ends_run_without_scoring() {
    let run = TimedRun::new("run".to_owned(), &TestLearner::new().record, 0);
    let (mut series, _) = PuzzleSeries::start(run.create_settings(), String::new());
    let question = SeriesQuestion::from_puzzle(create_puzzle("a", 450), None).ok();
    series.handle_event(SeriesEvent::QuestionLoaded { index: 0, question }, 0);
    let answer = SeriesEvent::Attempted { index: 0, attempt: create_attempt(true) };

    let effects = series.clone().handle_event(answer.clone(), RUN_DURATION_MS - 1);
    assert_eq!(effects.last(), Some(&SeriesEffect::ScheduleNext { index: 0, delay_ms: 400 }));

    assert!(!series.is_tick_due(RUN_DURATION_MS - 1) && series.is_tick_due(RUN_DURATION_MS));
    for event in [answer, SeriesEvent::Tick { is_judging: true }] {
        let mut series = series.clone();
        assert_eq!(series.handle_event(event, RUN_DURATION_MS), []);
        assert!(series.is_ended());
    }
}

#[test]
fn random_runs_never_repeat_a_puzzle_even_when_all_are_seen() {
    for seed in 0..5 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut learner = TestLearner::new();
        let mut best_score = 0;
        while learner.log.len() < 3 * BANK_SIZE {
            let (run, questions) = play_run(&mut learner, || random.u8(..10) < 8);
            let ids: BTreeSet<_> = questions.iter().map(|question| &question.step.id).collect();
            let score = run.compute_score(&learner.log);
            assert_eq!([ids.len(), score.solved_count + score.miss_count], [questions.len(); 2], "seed {seed}");
            assert!(score.miss_count == MAX_RUN_MISSES || ids.len() == BANK_SIZE, "seed {seed}");
            assert_eq!(run.get_outcome(score) == RunOutcome::NewBest, score.solved_count > best_score, "seed {seed}");
            best_score = best_score.max(score.solved_count);
        }
    }
}
