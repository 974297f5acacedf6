mod common;

use common::Sandbox;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

const LATIN1_GAME: &[u8] =
    b"[White \"M\xfcller, J\xfcrgen\"]\n[Black \"Gro\xdf, J\xf6rg\"]\n\n1. e4 e5 2. Nc3 Nc6 3. Nd5 Qh4 4. Nxc7+ *\n\n";

#[test]
fn commands_and_console_read_the_same_multi_frame_latin1_file() {
    let sandbox = Sandbox::new();
    let frames = [b"\x50\x2a\x4d\x18\x04\0\0\0size".to_vec(), compress_to_vec(LATIN1_GAME, CompressionLevel::Fastest)];
    sandbox.write_file("games.pgn.zst", frames.concat().repeat(2));
    assert_eq!(sandbox.read_tags("games.pgn.zst", "White"), ["Müller, Jürgen"; 2]);
    assert_eq!(sandbox.run("pgn - --json < games.pgn.zst").json().len(), 2);
    let run = sandbox.run("console <<< $'file.read games.pgn.zst\\nfindInFile games.pgn.zst, fork'");
    assert!(
        run.code == 0 && run.out.contains("Müller, Jürgen") && run.out.contains("game 2, ply 7"),
        "{}{}",
        run.out,
        run.err
    );
}

#[test]
fn scenario_refuses_unknown_parameters_and_ignores_trailing_comments() {
    let sandbox = Sandbox::new();
    sandbox.write_file("count.scenario", "default depth = 1 # plies\nexpect perft $depth != 20 # not the first ply\n");
    for (arguments, expected) in [
        ("count.scenario", "line 2: expected != 20, but it is 20"),
        ("count.scenario dept=2", "does not use $dept as a parameter: choose depth"),
        ("tournament game=2", "does not use $game "),
        ("assess-engine nodes=5", "does not use $nodes "),
    ] {
        let run = sandbox.run(&format!("console {arguments}"));
        assert!(run.code == 1 && run.out.is_empty() && run.err.contains(expected), "{arguments}: {}", run.err);
    }
    assert_eq!(sandbox.run("console count.scenario depth=2").code, 0);
}

#[test]
fn output_path_is_checked_before_an_engine_starts() {
    let sandbox = Sandbox::new();
    sandbox.run_script("mkdir results; touch plain");
    let snapshot = sandbox.take_snapshot();
    for path in ["missing/games.pgn", "results", "results/", "plain/games.pgn", "games.pgn.zst", ""] {
        let run = sandbox.run(&format!("console tournament engines=./absent,./absent out={path}"));
        assert!(run.code == 1 && run.err.contains("line 9: cannot write"), "{path}: {}", run.err);
    }
    let run = sandbox.run("console tournament engines=./absent,./absent out=games.pgn");
    assert!(run.code == 1 && run.err.contains("line 7: the engine ./absent failed"), "{}", run.err);
    assert!(sandbox.take_snapshot() == snapshot);
}

#[test]
fn save_numbers_a_file_only_if_its_content_differs() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("console <<< $'save a.txt, one\\nsave a.txt, one\\nsave a.txt, two'");
    assert_eq!(run.out, "a.txt\na.txt\na-2.txt\n");
    assert_eq!([sandbox.read_text("a.txt"), sandbox.read_text("a-2.txt")], ["one\n", "two\n"]);
}

#[test]
fn scenario_with_a_closed_pipe_saves_its_files_and_fails() {
    let sandbox = Sandbox::new();
    sandbox.write_file("save.scenario", "print result\nfile.save saved.txt, text\n");
    let run = sandbox.run_with_closed_stdout("console save.scenario");
    assert!(run.code == 1 && run.err.contains("the output was closed"), "{}", run.err);
    assert_eq!(sandbox.read_text("saved.txt"), "text\n");
}

#[cfg(target_os = "linux")]
#[test]
fn write_error_on_standard_output_stops_piped_commands() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("console <<< $'print result\\nfile.save saved.txt, text' > /dev/full");
    assert!(run.code == 1 && run.err.contains("line 1: cannot write to standard output"), "{}", run.err);
    assert!(!sandbox.get_path("saved.txt").exists());
}

#[test]
fn suite_and_solve_agree_on_dm_and_records_without_an_answer() {
    let sandbox = Sandbox::new();
    let ladder = "7k/8/8/8/8/8/R7/1R4K1 w - -";
    sandbox.write_file("suite.epd", format!("{ladder} dm 2;\n{ladder} dm 1;\n{ladder}\n"));
    let console = sandbox.run("console <<< 'assess.suite suite.epd, mate-prover'");
    assert!(
        console.out.ends_with("\n1\n") && console.out.matches("misses").count() == 1,
        "{}{}",
        console.out,
        console.err
    );
    assert!(console.err.contains("1 of 3 left out"), "{}", console.err);
    assert!(sandbox.run("solve suite.epd --with mate-prover").err.starts_with("1 of 2 solved"));
}
