//! `tabiya puzzles mine`.

mod common;

use common::{Run, Sandbox};

const FORK_GAME: &str = "[FEN \"2r3k1/p4ppp/2n5/3N4/8/7P/P4PP1/4R1K1 b\"]\n1... Na5 *\n\n";
const FORK_FEN: &str = "2r3k1/p4ppp/2n5/3N4/8/7P/P4PP1/4R1K1 b - - 0 1";
const MATE_FEN: &str = "2r3k1/5ppp/8/3N4/8/8/5PPP/6K1 w - - 0 1";

fn create_sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_file("games.pgn", FORK_GAME);
    sandbox
}

fn mine_games(sandbox: &Sandbox, options: &str) -> Run {
    sandbox.run(&format!("puzzles mine games.pgn --jobs 1 {options}"))
}

#[track_caller]
fn assert_summary(run: &Run, expected: &str) {
    assert!(run.code == 0 && run.err.starts_with(expected), "{}", run.err);
}

#[test]
fn rows_are_appended_in_layout_of_existing_file() {
    for (separator, line_ending) in [(";", "\r\n"), ("\t", "\n"), (",", "\r")] {
        let sandbox = create_sandbox();
        let original = format!("\u{feff}Themes|Note|Moves|Rating|FEN|Puzzle ID\nmate|mine|d5b6 c8c1|650|{MATE_FEN}|m1")
            .replace('|', separator)
            .replace('\n', line_ending);
        sandbox.write_file("puzzles.csv", &original);
        assert_summary(&mine_games(&sandbox, ""), "1 new puzzle from 1 new game; puzzles.csv has 2");
        let text = sandbox.read_text("puzzles.csv");
        let row = text.strip_prefix(&(original + line_ending)).unwrap().strip_suffix(line_ending).unwrap();
        let [themes, "", moves, rating, FORK_FEN, id] = row.split(separator).collect::<Vec<_>>()[..] else {
            panic!("unexpected columns: {row}");
        };
        assert!(themes.contains("fork") && moves.starts_with("c6a5 d5e7") && id.starts_with('t'), "{row}");
        assert!(rating.parse::<u32>().is_ok(), "{row}");
    }
}

#[test]
fn unsuitable_output_is_refused_and_unchanged() {
    let sandbox = create_sandbox();
    sandbox.write_file("no-themes.csv", "PuzzleId,FEN,Moves,Rating\n");
    sandbox.write_file("no-id.csv", "FEN,Moves,Rating,Themes\n");
    sandbox.write_file("short.csv", format!("m1,{MATE_FEN},d5b6 c8c1,650\n"));
    sandbox.write_file("pupils.csv", "Name;Mark\nAnn;7\n");
    sandbox.write_file("utf16.csv", b"\xff\xfeP\0");
    sandbox.write_file("newer.csv.mined", "tabiya-mined 3\nanything\n");
    sandbox.write_file("other.csv.mined", "my notes\n");
    let snapshot = sandbox.take_snapshot();
    for (path, cause) in [
        ("no-themes.csv", "no Themes column"),
        ("no-id.csv", "no PuzzleId column"),
        ("short.csv", "no Themes column"),
        ("pupils.csv", "line 1"),
        ("utf16.csv", "UTF-16"),
        ("new.csv.zst", "compressed"),
        ("games.pgn", "also the input"),
        ("newer.csv", "format 3"),
        ("other.csv", "line 1: \"my notes\""),
    ] {
        let run = mine_games(&sandbox, &format!("--out {path}"));
        assert!(run.code == 1 && run.err.contains(path) && run.err.contains(cause), "{}", run.err);
        assert!(sandbox.take_snapshot() == snapshot, "{path}");
    }
}

#[test]
fn game_is_mined_again_for_each_setting_that_affects_result() {
    let sandbox = create_sandbox();
    assert_summary(&mine_games(&sandbox, "--per-band 0"), "0 new puzzles from 1 new game");
    assert_summary(&mine_games(&sandbox, "--per-band 0"), "0 new puzzles from 0 new games");
    assert_summary(&mine_games(&sandbox, "--min-rating 2900"), "0 new puzzles from 1 new game");
    assert_summary(&mine_games(&sandbox, "--exclude-theme fork"), "0 new puzzles from 1 new game");
    assert_summary(&mine_games(&sandbox, ""), "1 new puzzle from 1 new game");
    sandbox.write_file("own.pattern", "pattern own on move\n  when fork\n");
    for options in [
        "--nodes 2000",
        "--engine alpha-beta",
        "--per-band 0 --per-theme 5",
        "--screen 0",
        "--branches 1",
        "--hard",
        "--only own.pattern",
    ] {
        assert!(mine_games(&sandbox, options).err.contains("from 1 new game"), "{options}");
    }
    sandbox.write_file("own.pattern", "pattern own on move\n  when double-check\n");
    assert_summary(&mine_games(&sandbox, "--only own.pattern"), "0 new puzzles from 1 new game");
}

#[test]
fn game_is_mined_again_after_its_puzzles_are_deleted() {
    let sandbox = create_sandbox();
    assert_summary(&mine_games(&sandbox, ""), "1 new puzzle");
    // Mining other games recreates the file, which must not make the old list valid again.
    sandbox.run_script("rm puzzles.csv; echo '1. e4 e5 *' | tabiya puzzles mine -");
    assert_summary(&mine_games(&sandbox, ""), "1 new puzzle");
    sandbox.write_file("puzzles.csv", format!("m1,{MATE_FEN},d5b6 c8c1,650,,,,mate,,\n"));
    assert_summary(&mine_games(&sandbox, ""), "1 new puzzle");
}

#[test]
fn near_duplicate_is_discarded() {
    let sandbox = create_sandbox();
    let variant = FORK_GAME.replace("7P/P4PP1", "P6P/5PP1");
    sandbox.write_file("variant.pgn", &variant);
    assert_summary(&sandbox.run("puzzles mine variant.pgn --out variant.csv"), "1 new puzzle");
    sandbox.write_file("games.pgn", format!("{FORK_GAME}{variant}"));
    assert_summary(&mine_games(&sandbox, ""), "1 new puzzle from 2 new games");
}

#[test]
fn full_disk_leaves_no_partial_row_and_game_is_mined_again() {
    let sandbox = create_sandbox();
    let original = format!("{:<1000},,\n", format!("m1,{MATE_FEN},d5b6 c8c1,650,,,,mate"));
    sandbox.write_file("puzzles.csv", &original);
    let run = sandbox.run_with_size_limit(1, "puzzles mine games.pgn");
    assert!(run.code == 1 && run.err.contains("cannot write puzzles.csv"), "{}", run.err);
    assert_eq!(sandbox.read_text("puzzles.csv"), original);
    assert_summary(&mine_games(&sandbox, ""), "1 new puzzle from 1 new game");
}

#[test]
fn hard_mode_keeps_quiet_move_and_discards_simple_fork() {
    let sandbox = create_sandbox();
    assert_summary(&mine_games(&sandbox, "--hard"), "0 new puzzles from 1 new game");
    // The queen retreats to h4, and the bishop on h7 is lost.
    sandbox
        .write_file("games.pgn", "[FEN \"r1b1k1nr/pp2bppB/4p3/3pP3/3q4/8/PPQ2PPP/RNB2RK1 w kq - 0 12\"]\n12. Nd2 *\n");
    assert_summary(&mine_games(&sandbox, "--hard"), "1 new puzzle from 1 new game");
    assert!(sandbox.read_text("puzzles.csv").contains("b1d2 d4h4"));
}

#[test]
fn unknown_excluded_theme_is_refused() {
    let run = mine_games(&create_sandbox(), "--exclude-theme mate-in-1");
    assert!(run.code == 1 && run.err.contains("no theme \"mate-in-1\""), "{}", run.err);
}
