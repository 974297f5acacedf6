mod common;

use common::tabiya;

const LESSON: &str = "+++\nformat = 1\nid = 'mate'\ntitle = 'Mate'\n+++\n## One {#one}\nMate.\n```exercise\nfen = '6k1/5ppp/8/8/8/8/8/R3R1K1 w'\nline = 'Ra8#'\n```\n";

#[test]
fn check_lists_every_accepted_first_move() {
    let run = tabiya(&["lessons", "check", "-", "--json"], LESSON);
    assert_eq!(run.json()[0]["exercises"][0]["accepted"], serde_json::json!(["a1a8", "e1e8"]), "{}", run.err);
    assert_eq!(run.code, 0);
}

#[test]
fn check_reports_file_and_line_and_continues() {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("bad.md"), LESSON.replace("Ra8#", "Rb8#")).unwrap();
    std::fs::write(directory.path().join("good.md"), LESSON.replace('\n', "\r\n")).unwrap();
    let run = tabiya(&["lessons", "check", directory.path().to_str().unwrap(), "--json"], "");
    assert_eq!(run.code, 1);
    assert!(run.err.contains("bad.md:10: cannot play \"Rb8#\""), "{}", run.err);
    assert_eq!(run.json()[1]["problems"], serde_json::json!([]));
}

#[test]
fn simulate_reports_each_model_and_share() {
    let reports = tabiya(&["lessons", "simulate", "--learners", "1", "--json"], "").json();
    assert_eq!(reports.len(), 6);
    for report in reports {
        let get_figure = |name: &str| report["outcome"][name].as_f64().unwrap();
        assert!(report["mind"].is_string() && report["lacking"].is_number(), "{report}");
        assert!(get_figure("fixed_exercises") > 0.0 && get_figure("days") >= 1.0, "{report}");
        assert!(get_figure("exercises") > get_figure("review_exercises") + get_figure("puzzle_exercises"), "{report}");
    }
}

#[test]
fn check_with_syzygy_rejects_move_that_loses_the_win() {
    let Some(tables) = common::corpus("syzygy") else { return };
    let check = |line: &str| {
        let file = format!(
            "+++\nformat = 1\nid = 'a'\ntitle = 'A'\n+++\n## B {{#b}}\nWin.\n```exercise\nfen = '8/8/4k3/8/8/4K3/4P3/8 w'\nline = '{line}'\n```"
        );
        common::tabiya(&["lessons", "check", "-", "--no-engine", "--syzygy", tables.to_str().unwrap()], file)
    };
    assert_eq!(check("Ke4").code, 0);
    assert!(check("Kd3").err.contains("by the tables, Kd3 is unsound"));
}

#[test]
fn import_never_overwrites_a_different_file() {
    let directory = tempfile::tempdir().unwrap();
    let import = |record: &str| {
        tabiya(&["lessons", "import", "-", "--out", directory.path().to_str().unwrap()], record.to_owned()).out
    };
    let [first, again, other] =
        ["Ra8#", "Ra8#", "Ra7"].map(|best| import(&format!("6k1/5ppp/8/8/8/8/8/R3K3 w - - bm {best};")));
    assert!(first == again && other.trim().ends_with("imported-2.md"), "{other}");
    let checked = tabiya(&["lessons", "check", first.trim(), "--json"], "").json();
    assert_eq!(checked[0]["exercises"][0]["accepted"][0], "a1a8");
}
