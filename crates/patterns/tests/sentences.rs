use std::collections::BTreeSet;

use tabiya_chess::{Position, fen, notation};
use tabiya_messages::add_catalogue;
use tabiya_patterns::{
    Library, PositionLine,
    plans::Playbook,
    workshop::{DraftStatus, WorkshopCursor, compile_draft},
};

const FORK_GAME: &str = "1. e4 e5 2. Nc3 Nc6 3. Nd5 Qh4 4. Nxc7+ Kd8 *";

fn describe_fork(source: &str) -> String {
    let pattern = compile_draft(source).unwrap();
    WorkshopCursor::find_in_game(&pattern, FORK_GAME).unwrap().unwrap().match_pattern(&pattern).to_string()
}

#[test]
fn sentence_comes_from_the_file_with_placeholders_replaced() {
    let source = r#"pattern own on move when let jumper = to: let origin = from: fork
        says "{us}'s {jumper} left {origin}, so {them} watches {@jumper}.""#;
    assert_eq!(describe_fork(source), "**A match.** White's knight on c7 left square d5, so Black watches c7.");
    assert_eq!(describe_fork("let a = to & c7: let b = their rook: a"), "**A match.** a: c7; b: a8 and h8");
}

#[test]
fn catalogue_overrides_only_shipped_sentences() {
    let english = describe_fork("fork");
    add_catalogue("says-pattern-fork = Gabel: { $targets }\nsays-plan-queen-mate-step-1 = Matt!".to_owned()).unwrap();
    assert_eq!(describe_fork("fork"), "**A match.** Gabel: rook on a8 and king on e8");
    assert_eq!(describe_fork(&Library::shipped_source("fork").unwrap()), english);

    let mut line = PositionLine::new(&fen::read("7k/Q7/6K1/8/8/8/8/8 w").unwrap(), &[]);
    let step = Playbook::shipped().long_range_plans.iter().find_map(|plan| plan.find_next_step(&mut line).unwrap());
    assert_eq!(step.unwrap().1.render(), "Matt!");
}

#[test]
fn shipped_names_are_unique_so_that_each_sentence_has_its_own_id() {
    let book = Playbook::shipped();
    let tactical =
        book.plans.iter().filter(|plan| plan.goal.is_some()).map(|plan| &book.rules[plan.rules.start].pattern);
    let plans: Vec<_> = tactical.chain(book.long_range_plans.iter().map(|plan| &plan.applies)).collect();
    for patterns in [plans, Library::shipped().patterns().iter().collect()] {
        let mut names = BTreeSet::new();
        for pattern in patterns {
            assert!(names.insert(pattern.name()), "{}", pattern.name());
        }
    }
}

#[test]
fn compile_draft_reports_missing_pattern_and_syntax_errors() {
    assert_eq!(compile_draft("define x = pawn").unwrap_err(), DraftStatus::NoPattern);
    assert_eq!(
        compile_draft("our knigt").unwrap_err().to_string(),
        "Line 1, column 5: \"knigt\" is not known here; did you mean \"knight\"?"
    );
}

#[test]
fn cursor_stays_within_its_line_and_ignores_illegal_moves() {
    let start = Position::default();
    let [king_pawn, queen_pawn] = ["e4", "d4"].map(|san| notation::read(&start, san).unwrap());
    let mut cursor = WorkshopCursor::from_position(&start);
    cursor.play_move(king_pawn);
    cursor.play_move(king_pawn);
    cursor.move_cursor(5);
    assert_eq!(cursor.get_last_move(), Some((start.clone(), king_pawn)));
    cursor.move_cursor(-5);
    assert_eq!(cursor.get_last_move(), None);
    cursor.play_move(queen_pawn);
    cursor.move_cursor(1);
    assert_eq!(cursor.get_position(), &start.after(queen_pawn));
}
