use tabiya_tutor::{
    authoring::{Draft, DraftSection, EditHistory},
    lesson::Lesson,
};

const FEN: &str = "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1";
const LINE: &str = "1. Ra8# { Mate. } (1. Ra7 { Slow. })";

fn create_text(keys: &str) -> String {
    format!("+++\nformat = 1\nid = \"a\"\ntitle = \"A\"\n+++\n## Step {{#s}}\nText.\n```exercise\n{keys}\n```\n")
}

#[test]
fn set_position_keeps_everything_if_the_position_is_unchanged() {
    let text = create_text("fen = \"7k/5ppp/8/8/8/8/8/R5K1 b - - 0 1\"\nintro = \"Kg8\"\nline = \"2. Ra8#\"");
    let mut draft = Draft::parse(&text).unwrap();
    let fen = draft.parse_step(0).unwrap().unwrap().position.fen();
    assert_eq!(draft.set_position(0, &fen), Ok(true));
    assert_eq!(draft.get_text(), text);
}

#[test]
fn set_position_removes_the_line_only_if_it_becomes_illegal() {
    let mut draft = Draft::parse(&create_text(&format!("fen = \"{FEN}\"\nline = \"{LINE}\""))).unwrap();
    assert_eq!(draft.set_position(0, &FEN.replace("R5K1", "R6K")), Ok(true));
    assert_eq!(draft.get_keys(DraftSection::Step(0)).get_text("line"), LINE);
    assert_eq!(draft.set_position(0, &FEN.replace("R5K1", "1R4K1")), Ok(false));
    assert_eq!(draft.get_keys(DraftSection::Step(0)).get_text("line"), "");
}

#[test]
fn edit_history_merges_keystrokes_but_never_a_deletion() {
    let texts = ["step", "step é", "step éa", "step éab", "", "x"];
    let mut history = EditHistory::default();
    for (time, [before, after]) in (0..).zip(texts.array_windows()) {
        history.record_change(before, after, time);
    }
    let mut current_text = "x".to_owned();
    for expected in ["", "step éab", "step é", "step"] {
        current_text = history.undo_change(&current_text).unwrap();
        assert_eq!(current_text, expected);
    }
    assert_eq!(history.undo_change(&current_text), None);
    assert_eq!(history.redo_change(&current_text).unwrap(), "step é");
}

#[test]
fn fingerprint_hashes_the_names_of_release_0_1_0() {
    let compute_fnv = |text: &str| {
        text.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    };
    let goals = [
        "mate in 2",
        "capture all",
        "promote",
        "check",
        "stalemate",
        "escape",
        "escape by moving",
        "escape by blocking",
        "escape by capturing",
        "safe",
    ];
    for goal in goals {
        let lesson = Lesson::parse(&create_text(&format!("fen = \"{FEN}\"\ngoal = \"{goal}\""))).unwrap();
        let expected = compute_fnv(&format!("6k1/5ppp/8/8/8/8/8/R5K1 w {goal}"));
        assert_eq!(lesson.steps[0].compute_fingerprint(), format!("{expected:08x}"), "{goal}");
    }
}
