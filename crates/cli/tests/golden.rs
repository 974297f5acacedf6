//! Opens the files that release 0.1.0 wrote, in `tests/golden/0.1.0/cli/`.

mod common;

use common::Sandbox;
use tabiya_tutor::{check, lesson::Lesson};

const EVENT: &str = "Tabiya tournament 38f3fb73";

#[test]
fn match_resumes_from_file_truncated_in_game_7() {
    let sandbox = Sandbox::with_golden_files();
    let original = sandbox.read_text("match.pgn");
    let complete_games = &original[..original.rfind("[Event").unwrap()];
    assert!(original.ends_with("[Rou"));

    let run = sandbox.run(&format!("{} --pgn match.pgn", common::GOLDEN_MATCH));

    assert_eq!(run.code, 0, "{}", run.err);
    assert!(run.err.starts_with("Resuming after 6 games.\nGame 7 of 12"), "{}", run.err);
    assert!(sandbox.read_text("match.pgn").starts_with(complete_games));
    assert_eq!(sandbox.read_tags("match.pgn", "Event"), [EVENT; 12]);
    assert_eq!(sandbox.read_tags("match.pgn", "Round"), common::list_rounds(12));
}

/// The expected values are the tags that release 0.1.0 writes for the same commands.
#[test]
fn event_tag_is_unchanged_for_each_limit() {
    for (options, checksum) in [
        ("--nodes 50", "9511f629"),
        ("--depth 1 --gauntlet", "fa04d8a5"),
        ("--time 5 --draw 10", "18d58bbb"),
        ("--clock 2+0.05 --resign 500 --draw 5", "7cd98ca1"),
    ] {
        let sandbox = Sandbox::with_golden_files();
        sandbox.run(&format!("match ./engine.sh human-400 {options} --games 1 --pgn new.pgn"));
        assert_eq!(sandbox.read_tags("new.pgn", "Event"), [format!("Tabiya tournament {checksum}")], "{options}");
    }
}

/// The games include castling on both sides, en passant and a capturing promotion, which the old keys depend on.
#[test]
fn mining_recognizes_and_converts_every_format_1_key() {
    let sandbox = Sandbox::with_golden_files();
    let original_csv = sandbox.read_text("puzzles.csv");
    assert_eq!(sandbox.read_text("puzzles.csv.mined").lines().count(), 16);

    for options in ["--branches 2", "--only fork --screen 800 --branches 8"] {
        let command = format!("puzzles mine games.pgn {options}");
        let run = sandbox.run(&command);
        assert!(run.err.starts_with("0 new puzzles from 0 new games"), "{}", run.err);
        assert!(run.err.contains("Skipped 8 games"), "{}", run.err);
        let rerun = sandbox.run(&command);
        assert!(rerun.err.starts_with("0 new puzzles from 0 new games") && !rerun.err.contains("Skipped"));
    }

    assert_eq!(sandbox.read_text("puzzles.csv"), original_csv);
    let progress = sandbox.read_text("puzzles.csv.mined");
    let keys = progress.strip_prefix("tabiya-mined 2\n").unwrap();
    assert_eq!(keys.lines().map(str::len).collect::<Vec<_>>(), [32; 16]);
    assert!(sandbox.run("puzzles mine games.pgn --branches 2 --nodes 2000").err.contains("from 8 new games"));
}

#[test]
fn mining_ignores_format_1_keys_after_csv_is_deleted() {
    let sandbox = Sandbox::with_golden_files();
    std::fs::remove_file(sandbox.get_path("puzzles.csv")).unwrap();
    assert!(sandbox.run("puzzles mine games.pgn --branches 2 --nodes 2000").err.contains("from 8 new games"));
}

/// The lesson has a right, a good and a wrong move, and play-outs with and without a move limit.
#[test]
fn step_digests_are_unchanged() {
    let sandbox = Sandbox::with_golden_files();
    let lesson = Lesson::parse(&sandbox.read_text("lesson.md")).unwrap();
    let mut digests: Vec<String> = lesson.steps.iter().map(|step| check::compute_step_digest(step).unwrap()).collect();
    digests.sort();
    assert_eq!(digests, sandbox.read_text("checked.txt").lines().collect::<Vec<_>>());
}
