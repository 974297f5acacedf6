//! The `--pgn` file of `tabiya match`.

mod common;

use common::{GOLDEN_MATCH, Run, Sandbox, list_rounds};

const FOREIGN_GAME: &str = "[Event \"Club night\"]\n[White \"Ann\"]\n\n1. e4 e5 *\n";

/// Returns a sandbox, and the six complete games of its `match.pgn`.
fn create_sandbox() -> (Sandbox, String) {
    let sandbox = Sandbox::with_golden_files();
    let mut games = sandbox.read_text("match.pgn");
    games.truncate(games.rfind("[Event").unwrap());
    (sandbox, games)
}

fn resume_match(sandbox: &Sandbox, content: impl AsRef<[u8]>) -> Run {
    sandbox.write_file("match.pgn", content);
    let run = sandbox.run(&format!("{GOLDEN_MATCH} --pgn match.pgn"));
    assert_eq!(run.code, 0, "{}", run.err);
    run
}

#[test]
fn resume_keeps_every_game_and_appends_with_same_line_ending() {
    let (sandbox, games) = create_sandbox();
    for line_ending in ["\r\n", "\r"] {
        for truncated_game in ["", &games[..games.find("Checkmate").unwrap()]] {
            let expected_prefix = games.replace('\n', line_ending);
            let run = resume_match(&sandbox, format!("{games}{truncated_game}").replace('\n', line_ending));
            let text = sandbox.read_text("match.pgn");
            assert!(run.err.starts_with("Resuming after 6 games"), "{}", run.err);
            assert!(text.starts_with(&expected_prefix));
            assert!(!text.replace(line_ending, "").contains(['\r', '\n']));
            assert_eq!(sandbox.read_tags("match.pgn", "Round"), list_rounds(12));
        }
    }
}

#[test]
fn resume_keeps_whatever_was_appended() {
    let (sandbox, games) = create_sandbox();
    let suffixes: [&[u8]; 8] = [
        FOREIGN_GAME.as_bytes(),
        b"[White \"M\xfcller\"]\n\n1. e4 {tr\xe8s bien} e5 *",
        b"[Event \"Unfinished\"]\n\n1. e4 e5",
        b"1. d4 d5 *\n",
        b"1. d4 d5",
        b"{ A note on the match }\n",
        b"; a remark",
        b"\x1a",
    ];
    for suffix in suffixes {
        let content = [games.as_bytes(), suffix].concat();
        let run = resume_match(&sandbox, &content);
        assert!(run.err.starts_with("Resuming after 6 games"), "{}", run.err);
        assert!(sandbox.read_bytes("match.pgn").starts_with(&content), "{}", suffix.escape_ascii());
        assert!(sandbox.run(&format!("{GOLDEN_MATCH} --pgn match.pgn")).err.starts_with("Resuming after 12 games"));
    }
}

#[test]
fn resume_truncates_at_correct_byte_after_windows_1252_text() {
    let (sandbox, games) = create_sandbox();
    let prefix = [b"[White \"\xc9\xe9\xe8\xfc\"]\n\n1. e4 *\n\n", games.as_bytes()].concat();
    resume_match(&sandbox, [&prefix, &games.as_bytes()[..100]].concat());
    assert!(sandbox.read_bytes("match.pgn").starts_with(&prefix));
    assert_eq!(sandbox.read_tags("match.pgn", "Round")[1..], list_rounds(12));
}

#[test]
fn resume_replaces_game_truncated_at_any_byte() {
    let (sandbox, games) = create_sandbox();
    let command = GOLDEN_MATCH.replace("--games 12", "--games 6") + " --pgn match.pgn";
    let last_game_offset = games.rfind("[Event").unwrap();
    for length in last_game_offset..games.trim_end().len() {
        sandbox.write_file("match.pgn", &games[..length]);
        let run = sandbox.run(&command);
        assert!(run.err.starts_with("Resuming after 5 games"), "length {length}: {}", run.err);
        // The replayed game differs only in its date.
        assert_eq!(sandbox.read_text("match.pgn").len(), games.len(), "length {length}");
    }
}

#[test]
fn resume_keeps_and_replays_truncated_game_that_other_text_follows() {
    let (sandbox, games) = create_sandbox();
    let truncated = &games[..games.rfind("g4").unwrap()];
    for suffix in [format!("\n\n{FOREIGN_GAME}"), "\n\n1. d4 d5".to_owned(), "\n1. d4 d5 2. c4".to_owned()] {
        let content = format!("{truncated}{suffix}");
        let run = resume_match(&sandbox, &content);
        assert!(run.err.contains("game 6 is incomplete") && run.err.contains("Game 6 of 12"), "{}", run.err);
        assert!(sandbox.read_text("match.pgn").starts_with(&content));
    }
}

#[test]
fn unsuitable_output_is_refused_before_any_game() {
    let (sandbox, games) = create_sandbox();
    let utf16: Vec<u8> = format!("\u{feff}{games}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    sandbox.write_file("utf16.pgn", &utf16);
    sandbox.write_file("no-bom.pgn", &utf16[2..]);
    let level = ruzstd::encoding::CompressionLevel::Fastest;
    sandbox.write_file("renamed.pgn", ruzstd::encoding::compress_to_vec(games.as_bytes(), level));
    std::fs::hard_link(sandbox.get_path("openings.pgn"), sandbox.get_path("link.pgn")).unwrap();
    let snapshot = sandbox.take_snapshot();
    for (path, cause) in [
        ("new.pgn.zst", "compressed"),
        ("renamed.pgn", "zstd"),
        ("utf16.pgn", "UTF-16"),
        ("no-bom.pgn", "UTF-16"),
        ("./openings.pgn", "also the input"),
        ("link.pgn", "also the input"),
        ("puzzles.csv", "not PGN"),
    ] {
        let run = sandbox.run(&format!("{GOLDEN_MATCH} --pgn {path}"));
        assert_eq!(run.code, 1, "{path}");
        assert!(run.err.contains(path) && run.err.contains(cause) && !run.err.contains("Game 1"), "{}", run.err);
        assert!(sandbox.take_snapshot() == snapshot, "{path}");
    }
}

#[test]
fn full_disk_leaves_whole_games_and_fails_even_if_stdout_is_closed() {
    let (sandbox, _) = create_sandbox();
    let run = sandbox.run_with_size_limit(2, &format!("{GOLDEN_MATCH} --pgn new.pgn"));
    assert_eq!(run.code, 1);
    assert!(run.err.contains("cannot save game 7"), "{}", run.err);
    assert_eq!(sandbox.read_tags("new.pgn", "Round"), list_rounds(6));

    let mut command = sandbox.build_command(&format!("ulimit -f 2; tabiya {GOLDEN_MATCH} --pgn new.pgn"));
    assert_eq!(command.stdout(common::create_closed_pipe()).output().unwrap().status.code(), Some(1));
}

#[test]
fn match_finishes_if_both_output_streams_are_closed() {
    let (sandbox, _) = create_sandbox();
    assert_eq!(sandbox.run_with_closed_stdout(&format!("{GOLDEN_MATCH} --pgn new.pgn 2>&1")).code, 0);
    assert_eq!(sandbox.read_tags("new.pgn", "Round"), list_rounds(12));
}
