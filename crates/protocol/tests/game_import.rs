use proptest::{prelude::*, test_runner::RngSeed};
use tabiya_messages::Localize;
use tabiya_protocol::{GameBatchSummary, ImportFailure, ImportProblem, ShardAggregator, WorkerError, find_game_start};

fn create_problem(game_number: usize, line_number: usize) -> ImportProblem {
    ImportProblem::InvalidGame { game_number, line_number, cause: ImportFailure::Stopped.to_message() }
}

fn create_batch(game_count: usize, problems: Vec<ImportProblem>) -> GameBatchSummary {
    GameBatchSummary { bytes_read: 50, game_count, problems }
}

#[test]
fn find_game_start_requires_a_blank_line() {
    assert_eq!(find_game_start(b"x\n[Event \"a\"]\r\n\r\n[Event \"b\"]"), Some(17));
    assert_eq!(find_game_start(b"[Event \"a\"]\n\n[EventDate \"b\"]"), None);
}

#[test]
fn summary_numbers_problems_from_the_start_of_the_file() {
    let mut aggregator = ShardAggregator::new(100, 2);
    assert_eq!(aggregator.add_batch(1, create_batch(10, Vec::new())).unwrap(), "1-00000");
    assert_eq!(aggregator.add_batch(1, create_batch(10, vec![create_problem(3, 70)])).unwrap(), "1-00001");
    assert_eq!(aggregator.get_progress().fraction, 0.5);
    aggregator.finish_shard(1, Ok(120));
    aggregator.add_batch(0, create_batch(2_000, Vec::new()));
    aggregator.finish_shard(0, Ok(12_000));
    let summary = aggregator.into_summary();
    assert_eq!((summary.game_count, summary.invalid_game_count), (2_020, 1));
    assert_eq!(summary.problems[0].to_string(), "game 2013, line 12070: reading was stopped");
}

#[test]
fn is_single_game_is_false_after_a_warning() {
    let mut aggregator = ShardAggregator::new(100, 1);
    aggregator.add_batch(0, create_batch(1, vec![create_problem(1, 1)]));
    assert!(aggregator.is_single_game());
    let warning = ImportProblem::Warning { line_number: 9, cause: ImportFailure::Stopped.to_message() };
    assert_eq!(aggregator.add_batch(0, create_batch(0, vec![warning])), None);
    assert!(!aggregator.is_single_game());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// The events include late and repeated ends, and responses of a shard that does not exist.
    #[test]
    fn summary_counts_exactly_the_stored_batches(events in prop::collection::vec((0..4_usize, 0..40_u8, 0..30_usize), 0..80)) {
        let mut aggregator = ShardAggregator::new(150, 3);
        let mut batch_ids = std::collections::BTreeSet::new();
        let mut stored_count = 0;
        for (shard_index, kind, game_count) in events {
            let was_finished = aggregator.is_finished();
            match kind {
                0 => aggregator.stop_reading(),
                1 => aggregator.finish_shard(shard_index, Err(WorkerError::Unavailable)),
                2 | 3 => aggregator.finish_shard(shard_index, Ok(1_000)),
                _ => {
                    let problems = (1..=game_count).map(|number| create_problem(number, number)).collect();
                    if let Some(id) = aggregator.add_batch(shard_index, create_batch(game_count, problems)) {
                        prop_assert!(!was_finished && batch_ids.insert(id));
                        stored_count += game_count;
                    }
                }
            }
            prop_assert!(aggregator.is_finished() || !was_finished);
            prop_assert!(aggregator.get_progress().fraction <= 1.0);
        }
        let summary = aggregator.into_summary();
        prop_assert_eq!((summary.game_count, summary.invalid_game_count), (stored_count, stored_count));
        prop_assert_eq!(summary.problems.len(), stored_count.min(200));
        for (expected, problem) in (1..).zip(&summary.problems) {
            let is_in_order = matches!(problem, ImportProblem::InvalidGame { game_number, .. } if *game_number == expected);
            prop_assert!(is_in_order);
        }
    }
}
