mod common;

use common::{Sandbox, tabiya};

/// Runs `tabiya learn` on two exercises that are each solved by `a1`. `header_line` is added to the file's header.
fn run_learn(header_line: &str, input: &str) -> String {
    let steps =
        ["one", "two"].map(|id| format!("## Step {{#{id}}}\nText.\n```exercise\nfen = 'empty'\nclick = 'a1'\n```\n"));
    let sandbox = Sandbox::new();
    sandbox.write_file(
        "test.md",
        format!("+++\nformat = 1\nid = 'test'\ntitle = 'Test'\n{header_line}\n+++\n{}", steps.concat()),
    );
    let run = tabiya(&["learn", sandbox.get_path("test.md").to_str().unwrap()], input);
    assert_eq!(run.code, 0, "{}", run.err);
    run.out
}

#[test]
fn hint_forfeits_first_try_credit() {
    let output = run_learn("", "hint\na1\na1\n");
    assert!(output.contains("Hint. Click a1."), "{output}");
    assert!(output.ends_with("Test is complete: 1 of 2 at the first try.\n"), "{output}");
}

#[test]
fn quiz_marks_skipped_and_wrong_answers() {
    for (input, expected) in [
        ("skip\na1\n", "1 of 2 at the first try. You passed.\n"),
        ("h8\nskip\n", "0 of 2 at the first try. Not this time.\n"),
    ] {
        let output = run_learn("quiz = { pass = 50 }", input);
        assert!(output.ends_with(expected) && !output.contains("Time is up"), "{output}");
    }
}

#[test]
fn quit_prints_no_score() {
    let output = run_learn("", "a1\nquit\n");
    assert!(output.contains("Correct.") && !output.contains("is complete"), "{output}");
}
