mod common;

use common::create_lesson_text;
use proptest::{prelude::*, test_runner::RngSeed};
use tabiya_tutor::{check::check_lesson, concepts::Concepts, lesson::Lesson, prose};

fn describe_diagnostics(text: &str) -> String {
    let concepts = Concepts::parse(include_str!("../../../www/concepts.toml")).unwrap();
    let diagnostics = Lesson::parse(text)
        .map_or_else(|diagnostics| diagnostics, |lesson| check_lesson(&lesson, &concepts, &[]).diagnostics);
    diagnostics.iter().map(ToString::to_string).collect()
}

#[test]
fn diagnostic_has_line_number() {
    let ladder = "fen = '7k/8/8/8/8/8/R7/1R4K1 w'";
    for (block, diagnostic) in [
        ("fen = 'start'\nline = '''\n1. e4 e5\n2. Ke3'''", "line 12: cannot play \"Ke3\" at move 2"),
        ("fen = '8/8 w'\nline = 'e4'", "line 9: in this FEN, the board has 2 ranks"),
        ("fen = 'start'\nline = “e4”", "line 10: this line has curly quotes"),
        ("fen = 'start'\nline = 'e4'\nhint = 'x'", "line 11: unknown key `hint`"),
        ("fen = 'start'\nline = 'e4'\ngoal = 'check'", "line 8: an exercise has exactly one"),
        ("fen = 'start'\nline = 'e4#'", "line 10: e4# is not checkmate"),
        ("fen = 'start'\nline = 'e4 (f3 e5 g4 Qh4)'", "line 10: this line counts as right, but the learner is mated"),
        ("fen = 'start'\nline = 'e4? (d4)'", "line 10: e4 is marked as not the answer"),
        ("fen = 'start'\nline = 'e4 e5 (c5) Nf3'", "line 10: the defence c5 needs"),
        ("fen = 'start'\nline = 'e4 (d4? {[%remedy gone]})'", "line 10: the remedy \"gone\""),
        ("fen = 'start'\nline = 'e4 {[%cal Xe2e4]}'", "line 10: [%cal Xe2e4] is not understood"),
        ("fen = 'start'\nchoices = [{ text = 'a' }, { text = 'b' }]", "line 10: no choice has right"),
        ("fen = '8/8/8/8/8/8/8/2B5 w'\ngoal = 'stars'\nstars = 'c2'", "line 6: the goal cannot be reached"),
        (
            "fen = '8/8/8/8/8/8/8/N7 w'\ngoal = 'stars'\nstars = 'h8'\nmoves = 5",
            "line 6: the goal cannot be reached in 5",
        ),
        (&format!("{ladder}\ngoal = 'mate in 1'"), "line 6: the goal \"mate in 1\" cannot be reached"),
        (&format!("{ladder}\ngoal = 'mate in 3'"), "mates in 2"),
        (&format!("{ladder}\nline = 'Ra7 (Rb7?) Kg8 Rb8#'"), "line 10: Rb7 is marked as not the answer, but it mates"),
    ] {
        assert!(
            describe_diagnostics(&create_lesson_text(block)).contains(diagnostic),
            "{block}: {}",
            describe_diagnostics(&create_lesson_text(block))
        );
    }
    let sound = create_lesson_text("fen = 'start'\nline = 'e4'");
    for (from, to, diagnostic) in [
        ("format = 1", "format = 2\nnew = 1", "line 2: the file has format 2"),
        ("format = 1", "format = 1\nteaches = ['frok']", "line 3: \"frok\" is not in concepts.toml"),
        (" {#step}", "", "line 6: this heading needs an id"),
        ("\n```\n", "\n", "line 8: this block needs a line of ```"),
    ] {
        assert!(
            describe_diagnostics(&sound.replace(from, to)).contains(diagnostic),
            "{}",
            describe_diagnostics(&sound.replace(from, to))
        );
    }
}

#[test]
fn the_manuals_examples_are_sound() {
    let manual = include_str!("../../../docs/lessons.md");
    let mut parts = manual.split("````").skip(1);
    assert_eq!(describe_diagnostics(parts.next().unwrap().trim_start_matches("markdown")), "");
    let blocks: Vec<&str> = parts.next().unwrap().split("```exercise\n").skip(1).collect();
    assert!(!blocks.is_empty());
    blocks.iter().for_each(|block| {
        assert_eq!(describe_diagnostics(&create_lesson_text(block.split("```").next().unwrap())), "")
    });
}

#[test]
fn fingerprints_stay_as_saved_progress_has_them() {
    let lesson = Lesson::parse(&create_lesson_text("fen = 'start'\nline = 'e4'")).unwrap();
    assert_eq!(lesson.steps[0].compute_fingerprint(), "067c5ba9");
}

#[test]
fn prose_agrees_with_commonmark() {
    for markdown in [
        "One *two* **three** _four_ ***five***\nsix.\n\nSeven `*eight*`",
        "**Bold with *some* stress.** a_b_c, 2 * 3 * 4, \\*plain\\* & \"so\"",
        "Do this:\n\n- one\n  more\n- two\n\n1. first\n2. second\n\n> Said\n> twice",
        "[a **link**](https://example.invalid/?a&b) and [no link]",
    ] {
        let mut expected = String::new();
        pulldown_cmark::html::push_html(&mut expected, pulldown_cmark::Parser::new(markdown));
        let expected = expected.replace(">\n<", "><").replace('\n', " ").replace('"', "&quot;");
        assert_eq!(prose::to_html(markdown).replace(" rel=\"noreferrer\"", "").replace('"', "&quot;"), expected.trim());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(64), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_damage_to_a_lesson_causes_a_panic(at in any::<prop::sample::Index>(), cut in 0..40_usize, noise in "[\\[\\]{}()\"'`#+=\\n a-h1-8é]{0,6}") {
        let text = include_str!("../../../www/lessons/en-passant.md");
        let at = text.floor_char_boundary(at.index(text.len()));
        describe_diagnostics(&format!("{}{noise}{}", &text[..at], &text[text.floor_char_boundary(at + cut)..]));
    }

    #[test]
    fn prose_holds_only_our_own_tags(parts in prop::collection::vec("[*_`\\[\\]()<>\"\\\\\\n é-]{1,3}|<script>|\\]\\(javascript:|\\]\\(http://|e4", 0..30)) {
        let html = prose::to_html(&parts.concat());
        for tag in html.split('<').skip(1).map(|rest| rest.split('>').next().unwrap().trim_start_matches('/')) {
            let plain = ["p", "em", "strong", "code", "ul", "ol", "li", "blockquote", "h2", "a", "span"].contains(&tag);
            let link = tag.starts_with("a rel=\"noreferrer\" href=\"http://") && tag.matches('"').count() == 4;
            prop_assert!(plain || link || tag.starts_with("span data-move="), "{tag}");
        }
    }
}
