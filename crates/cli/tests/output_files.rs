//! Every other command that writes files: full disks, closed pipes and unsuitable output paths.

mod common;

use common::Sandbox;

const PUZZLE_ROW: &str = "mate,2r3k1/5ppp/8/3N4/8/8/5PPP/6K1 w - - 0 1,d5b6 c8c1,650,,,,mate,,\n";
const GAME: &str = "[WhiteElo \"1500\"]\n[BlackElo \"1500\"]\n\n1. e4 e5 2. Nf3 Nc6 *\n\n";

/// The suite makes a large lesson for each 64 records.
fn create_sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_file("suite.epd", "2r3k1/5ppp/8/3N4/8/8/5PPP/6K1 w - - bm Ne7+;\n".repeat(130));
    sandbox.write_file("rows.csv", PUZZLE_ROW.repeat(4));
    sandbox.write_file("games.pgn", GAME.repeat(4));
    sandbox
}

#[test]
fn lesson_import_writes_every_file_if_stdout_is_closed() {
    let sandbox = create_sandbox();
    assert_eq!(sandbox.run("lessons import suite.epd --out expected").out.lines().count(), 3);
    assert_eq!(sandbox.run_with_closed_stdout("lessons import suite.epd --out actual").code, 0);
    assert_eq!(sandbox.run_script("diff -r expected actual").code, 0);
}

#[test]
fn full_disk_fails_and_changes_no_file() {
    let sandbox = create_sandbox();
    assert_eq!(sandbox.run("lessons import suite.epd --out lessons").code, 0);
    sandbox.run_script("for file in lessons/*; do echo edited >> $file; done");
    sandbox.write_file("features", "earlier features");
    sandbox.write_file("save.scenario", "let text = file.read suite.epd\nfile.save copy.epd, $text\n");
    let snapshot = sandbox.take_snapshot();
    for arguments in [
        "lessons import suite.epd --out lessons --force",
        "lessons import suite.epd --out new",
        "train puzzles rows.csv features",
        "train moves games.pgn .",
        "console save.scenario",
    ] {
        let run = sandbox.run_with_size_limit(1, arguments);
        assert!(run.code == 1 && run.err.contains("cannot write"), "{arguments}: {}", run.err);
        assert!(sandbox.take_snapshot() == snapshot, "{arguments}");
    }
}

#[test]
fn output_that_is_input_or_compressed_is_refused() {
    let sandbox = create_sandbox();
    sandbox.write_file("moves", GAME);
    sandbox.write_file("drill.md", "2r3k1/5ppp/8/3N4/8/8/5PPP/6K1 w - - bm Ne7+;\n");
    let snapshot = sandbox.take_snapshot();
    for (arguments, cause) in [
        ("train puzzles rows.csv rows.csv", "also the input"),
        ("train puzzles - rows.csv < rows.csv", "also the input"),
        ("train puzzles rows.csv features.zst", "compressed"),
        ("train moves moves .", "also the input"),
        ("lessons import drill.md --out . --force", "also the input"),
        ("console <<< 'file.save games.pgn.zst, text'", "compressed"),
        ("pgn games.pgn >> games.pgn", "same file"),
    ] {
        let run = sandbox.run(arguments);
        assert!(run.code == 1 && run.err.contains(cause), "{arguments}: {}", run.err);
        assert!(sandbox.take_snapshot() == snapshot, "{arguments}");
    }
}

#[test]
fn closed_stdout_is_success_only_for_filters() {
    let sandbox = create_sandbox();
    assert_eq!(sandbox.run("lessons import suite.epd --out lessons").code, 0);
    for (arguments, expected_code) in [
        ("pgn games.pgn", 0),
        ("lessons check lessons --no-engine --json", 1),
        ("patterns", 1),
        ("console <<< $'print one\\nfile.save two.txt, text'", 1),
    ] {
        let run = sandbox.run_with_closed_stdout(arguments);
        assert_eq!(run.code, expected_code, "{arguments}: {}", run.err);
        assert_eq!(run.err.contains("the output was closed"), expected_code == 1, "{arguments}: {}", run.err);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn scenario_fails_if_its_output_cannot_be_written() {
    let sandbox = Sandbox::new();
    sandbox.write_file("print.scenario", "print result\n");
    let run = sandbox.run("console print.scenario > /dev/full");
    assert!(run.code == 1 && run.err.contains("cannot write to standard output"), "{}", run.err);
}

#[cfg(unix)]
#[test]
fn replacement_keeps_symbolic_link_and_permissions() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = create_sandbox();
    sandbox.run_script("echo old > target; chmod 640 target; ln -s target link");
    let run = sandbox.run_script("umask 022; tabiya train puzzles rows.csv link && tabiya train puzzles rows.csv new");
    assert_eq!(run.code, 0, "{}", run.err);
    let get_mode = |name| sandbox.get_path(name).metadata().unwrap().permissions().mode() & 0o777;
    assert!(sandbox.get_path("link").is_symlink());
    assert_eq!(sandbox.read_bytes("target"), sandbox.read_bytes("new"));
    assert_eq!([get_mode("target"), get_mode("new")], [0o640, 0o644]);
}

#[test]
fn lesson_checker_reuses_cached_answers() {
    let sandbox = Sandbox::new();
    sandbox.write_file("drill.epd", "2r3k1/5ppp/8/3N4/8/8/5PPP/6K1 w - - bm Nb6;\n");
    sandbox.run("lessons import drill.epd --out .");
    let first_run = sandbox.run("lessons check drill.md --jobs 1");
    let cache = sandbox.read_text("cache/tabiya/verdicts-3.ndjson");
    assert!(first_run.err.contains("Nb6 is unsound") && cache.contains(";nodes="), "{}", first_run.err);
    assert_eq!(sandbox.run("lessons check drill.md --jobs 1").err, first_run.err);
    assert_eq!(sandbox.read_text("cache/tabiya/verdicts-3.ndjson"), cache);
}
