//! `tabiya puzzles import`.

mod common;

use std::ops::Range;

use common::{Run, Sandbox};
use tabiya_puzzles::Puzzle;
use tabiya_storage::records::puzzle::{decode_index, decode_pack};

fn format_rows(numbers: Range<u32>, rating: u32) -> String {
    numbers.map(|number| format!("p{number},2r3k1/5ppp/8/3N4/8/8/5PPP/6K1 w,d5b6 c8c1,{rating},,,,mate,,\n")).collect()
}

fn import_rows(sandbox: &Sandbox, rows: &str, options: &str) -> Run {
    sandbox.write_file("rows.csv", rows);
    sandbox.run(&format!("puzzles import rows.csv --out bank {options}"))
}

/// Returns the ids in the packs of `source`, and checks each band's count.
fn read_ids(sandbox: &Sandbox, source: &str) -> Vec<String> {
    let mut ids = Vec::new();
    let bands = decode_index("index", &sandbox.read_text("bank/index.json")).unwrap();
    for band in bands.iter().filter(|band| band.source == source) {
        let read_pack = |name| decode_pack("pack", &sandbox.read_text(&format!("bank/{name}"))).unwrap();
        let puzzles: Vec<Puzzle> = band.list_pack_paths().flat_map(read_pack).collect();
        assert_eq!(puzzles.len(), band.puzzle_count);
        assert_eq!(band.theme_counts["mate"], band.puzzle_count);
        ids.extend(puzzles.into_iter().map(|puzzle| puzzle.id));
    }
    ids
}

fn list_ids(numbers: Range<u32>) -> Vec<String> {
    numbers.map(|number| format!("p{number}")).collect()
}

#[test]
fn second_import_adds_without_duplicate_ids() {
    let sandbox = Sandbox::new();
    assert_eq!(import_rows(&sandbox, &format_rows(0..2, 650), "--own").code, 0);
    assert_eq!(import_rows(&sandbox, &format_rows(2..400, 650), "").code, 0);
    let run = import_rows(&sandbox, &(format_rows(0..600, 650) + &format_rows(599..610, 900)), "");
    assert!(run.code == 0 && run.err.contains("210 added, 401 already present"), "{}", run.err);
    assert_eq!(read_ids(&sandbox, "imported"), list_ids(2..610));
    assert_eq!(read_ids(&sandbox, "own"), list_ids(0..2));
}

#[test]
fn reused_id_of_different_puzzle_is_reported() {
    let sandbox = Sandbox::new();
    import_rows(&sandbox, &format_rows(0..1, 650), "");
    let run = import_rows(&sandbox, &format_rows(0..2, 650).replace("d5b6", "d5b4"), "");
    assert!(run.code == 1 && run.err.contains("\"p0\" already belongs to a different puzzle"), "{}", run.err);
    assert_eq!(read_ids(&sandbox, "imported"), list_ids(0..2));
}

#[test]
fn replace_discards_only_its_own_source() {
    let sandbox = Sandbox::new();
    import_rows(&sandbox, &format_rows(0..2, 650), "--own");
    import_rows(&sandbox, &format_rows(2..5, 650), "");
    assert_eq!(import_rows(&sandbox, &format_rows(4..7, 900), "--replace").code, 0);
    assert_eq!(read_ids(&sandbox, "imported"), list_ids(4..7));
    assert_eq!(read_ids(&sandbox, "own"), list_ids(0..2));
    assert!(!sandbox.get_path("bank/imported/600-0.json").exists());
}

#[test]
fn failed_import_changes_nothing() {
    let sandbox = Sandbox::new();
    import_rows(&sandbox, &format_rows(0..2, 650), "");
    // The first pack fits in the size limit, and the second does not.
    sandbox.write_file("large.csv", format_rows(2..4, 650) + &format_rows(4..100, 900));
    sandbox.write_file("invalid.csv", "not a puzzle");
    let snapshot = sandbox.take_snapshot();
    for arguments in ["large.csv", "large.csv --replace", "invalid.csv --replace"] {
        assert_eq!(sandbox.run_with_size_limit(2, &format!("puzzles import {arguments} --out bank")).code, 1);
        assert!(sandbox.take_snapshot() == snapshot, "{arguments}");
    }
}

#[test]
fn import_killed_before_index_is_renamed_has_no_effect_on_next_import() {
    let sandbox = Sandbox::new();
    import_rows(&sandbox, &format_rows(0..2, 650), "");
    let old_index = sandbox.read_text("bank/index.json");
    import_rows(&sandbox, &format_rows(100..700, 650), "");
    sandbox.write_file("bank/index.json", old_index);
    sandbox.write_file("bank/imported/.tabiya-abc123.tmp", "[");
    assert_eq!(import_rows(&sandbox, &format_rows(2..4, 650), "").code, 0);
    assert_eq!(read_ids(&sandbox, "imported"), list_ids(0..4));
    assert!(!sandbox.get_path("bank/imported/.tabiya-abc123.tmp").exists());
}

#[test]
fn rating_may_have_thousands_separator() {
    for rating in ["1.206", "1,206", "1\u{a0}206", "1205.7"] {
        let sandbox = Sandbox::new();
        assert_eq!(import_rows(&sandbox, &format_rows(0..1, 650).replace(',', ";").replace("650", rating), "").code, 0);
        assert!(sandbox.read_text("bank/imported/1200-0.json").contains("\"rating\":1206"), "{rating}");
    }
}

#[cfg(unix)]
#[test]
fn interrupted_import_changes_nothing_and_removes_temporary_files() {
    use std::{io::Write, os::unix::process::ExitStatusExt, process::Stdio, time::Duration};

    let sandbox = Sandbox::new();
    import_rows(&sandbox, &format_rows(0..2, 650), "");
    let snapshot = sandbox.take_snapshot();
    for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
        let mut command = sandbox.build_command("exec tabiya puzzles import - --out bank");
        let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(format_rows(2..5000, 650).as_bytes()).unwrap();
        while sandbox.take_snapshot().len() == snapshot.len() {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(10));
        }
        sandbox.run_script(&format!("kill -{signal} {}", child.id()));
        // Ctrl-C also ends the upstream command of a pipeline.
        drop(stdin);
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert!(sandbox.take_snapshot() == snapshot);
    }
}
