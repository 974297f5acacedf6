//! The studio's two state machines: the editor and the checker.

use std::assert_matches;

use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use tabiya_chess::{Square, Tree, fen, notation, prelude::*};
use tabiya_engines::Score;
use tabiya_tutor::{
    Diagnostic,
    authoring::{
        self, CheckerEvent, CheckerRequest, DraftChecker, DraftEditor, DraftFile, DraftSection, EditorEffects,
        EditorEvent, KeyValue, LineEvent, StepKind,
    },
    check::LessonProblem,
    judge::{EngineQuery, MoveEvaluation, Verdict},
    lesson::Lesson,
};

const FORK_FEN: &str = "2r3k1/5ppp/8/3N4/8/8/5PPP/6K1 w - - 0 1";
/// Either knight can capture the queen.
const TWO_KNIGHTS_FEN: &str = "6k1/5pp1/7p/3q4/8/2N1N2P/5PP1/6K1 w - - 0 1";
const VERDICTS: [Verdict; 3] = [Verdict::Solves, Verdict::Good, Verdict::Wrong];

fn dispatch_event(editor: &mut DraftEditor, event: EditorEvent) -> EditorEffects {
    editor.handle_event(event, 0).unwrap()
}

fn dispatch_line_event(editor: &mut DraftEditor, event: LineEvent) -> EditorEffects {
    dispatch_event(editor, EditorEvent::Line(event))
}

fn create_editor(fen: &str) -> DraftEditor {
    let mut editor = DraftEditor::new(authoring::create_blank_lesson("test", false));
    dispatch_event(&mut editor, EditorEvent::SetPosition { fen: fen.to_owned() });
    editor
}

fn get_selected_tree(editor: &DraftEditor) -> Option<Tree> {
    Some(authoring::get_step_tree(&editor.get_draft().ok()?.parse_step(editor.get_step_index())?.ok()?))
}

fn play_move(editor: &mut DraftEditor, san: &str) {
    let tree = get_selected_tree(editor).unwrap();
    let played = notation::read(&tree[tree.follow(editor.get_path())].position, san).unwrap();
    dispatch_line_event(editor, LineEvent::PlayMove(played));
}

fn get_step_key(editor: &DraftEditor, key: &str) -> String {
    editor.get_draft().unwrap().get_keys(DraftSection::Step(editor.get_step_index())).get_text(key)
}

fn list_step_ids(editor: &DraftEditor) -> Vec<String> {
    editor.get_draft().unwrap().steps.iter().map(|step| step.id.clone()).collect()
}

#[test]
fn mark_move_promotes_the_correct_move_and_keeps_it_selected() {
    let mut editor = create_editor(FORK_FEN);
    play_move(&mut editor, "Nb6");
    dispatch_line_event(&mut editor, LineEvent::MarkMove(Verdict::Wrong));
    dispatch_line_event(&mut editor, LineEvent::SetComment("Too slow.".to_owned()));
    assert_eq!(dispatch_line_event(&mut editor, LineEvent::StepBack), EditorEffects::default());
    play_move(&mut editor, "Ne7+");
    assert_eq!(editor.get_path(), [1]);
    dispatch_line_event(&mut editor, LineEvent::MarkMove(Verdict::Solves));
    assert_eq!(editor.get_path(), [0]);
    assert_eq!(get_step_key(&editor, "line"), "1. Ne7+\n  (1. Nb6? { Too slow. })\n");
}

#[test]
fn repeated_move_event_is_ignored() {
    let mut editor = create_editor(FORK_FEN);
    let fork = notation::read(&fen::read(FORK_FEN).unwrap(), "Ne7+").unwrap();
    assert!(dispatch_line_event(&mut editor, LineEvent::PlayMove(fork)).saves_text);
    assert!(!dispatch_line_event(&mut editor, LineEvent::PlayMove(fork)).saves_text);
    assert_eq!(get_step_key(&editor, "line"), "1. Ne7+");
    assert!(editor.would_discard_line(TWO_KNIGHTS_FEN) && !editor.would_discard_line(FORK_FEN));
}

#[test]
fn toggle_square_edits_the_answers_of_a_click_task() {
    let mut editor = create_editor(FORK_FEN);
    dispatch_event(&mut editor, EditorEvent::SetKind(StepKind::Click));
    for square in [Square::D5, Square::C8, Square::G1, Square::C8] {
        dispatch_event(&mut editor, EditorEvent::ToggleSquare(square));
    }
    assert_eq!(get_step_key(&editor, "click"), "g1 d5");
    dispatch_event(&mut editor, EditorEvent::SetProse("Click both white pieces.".to_owned()));
    let lesson = Lesson::parse(editor.get_text()).unwrap();
    assert_eq!(authoring::format_worksheet_prose(&lesson.steps[0]), "Mark both white pieces.");
    assert_eq!(authoring::describe_answer_key(&lesson.steps[0]).render(), "g1 and d5");
}

#[test]
fn selection_follows_added_moved_and_deleted_steps() {
    let mut editor = create_editor(FORK_FEN);
    dispatch_event(&mut editor, EditorEvent::AddStep);
    assert_eq!(dispatch_event(&mut editor, EditorEvent::MoveStep { offset: 1 }), EditorEffects::default());
    dispatch_event(&mut editor, EditorEvent::MoveStep { offset: -1 });
    assert_eq!(list_step_ids(&editor), ["step-2", "first"]);
    assert_eq!(editor.get_step_index(), 0);
    dispatch_event(&mut editor, EditorEvent::SelectStep(1));
    dispatch_event(&mut editor, EditorEvent::DeleteStep);
    assert_eq!((editor.get_step_index(), list_step_ids(&editor).len()), (0, 1));
}

#[test]
fn text_from_another_tab_is_undoable_but_not_saved_again() {
    let mut editor = create_editor(FORK_FEN);
    let original = editor.get_text().to_owned();
    let effects = dispatch_event(&mut editor, EditorEvent::ReceiveText("no header".to_owned()));
    assert_eq!(effects, EditorEffects { saves_text: false, reloads_fields: true });
    assert!(editor.handle_event(EditorEvent::AddStep, 0).is_err());
    assert!(dispatch_event(&mut editor, EditorEvent::Undo).saves_text);
    assert_eq!(editor.get_text(), original);
}

#[test]
fn classify_draft_file_rejects_only_a_damaged_lesson() {
    let games = DraftFile::Games { default_title: "my.games".to_owned() };
    assert_eq!(authoring::classify_draft_file("my.games.pgn", "1. e4 \u{fffd}"), Ok(games));
    assert_matches!(authoring::classify_draft_file("a.txt", "+++\nunfinished"), Ok(DraftFile::Lessons(_)));
    assert!(authoring::classify_draft_file("a.MD", "+++\n+++\n\u{fffd}").is_err());
}

/// Rates both captures in `TWO_KNIGHTS_FEN` as winning, and every other move as losing.
fn evaluate_query(query: &EngineQuery) -> Vec<MoveEvaluation> {
    let request = query.to_request(0).unwrap();
    let moves = match request.only.first() {
        Some(played) => vec![request.start().uci(*played)],
        None => vec!["c3d5".to_owned(), "e3d5".to_owned()],
    };
    let evaluate_move = |uci: String| MoveEvaluation {
        score: Score::Cp(if uci.ends_with("d5") { 600 } else { -300 }),
        moves: vec![uci],
        reason: None,
    };
    moves.into_iter().map(evaluate_move).collect()
}

fn answer_request(request: CheckerRequest) -> CheckerEvent {
    match request {
        CheckerRequest::CheckRules { .. } => CheckerEvent::RulesChecked(Vec::new()),
        CheckerRequest::Evaluate(query) => CheckerEvent::Evaluated(query.clone(), evaluate_query(&query)),
        CheckerRequest::Yield => CheckerEvent::Resumed,
    }
}

/// Returns the number of engine queries.
fn run_check(checker: &mut DraftChecker, text: &str) -> usize {
    let (revision, request) = checker.start_check(text.to_owned(), 0);
    let mut next_request = Some(request);
    let mut query_count = 0;
    while let Some(request) = next_request {
        query_count += usize::from(matches!(request, CheckerRequest::Evaluate(_)));
        next_request = checker.handle_event(revision, answer_request(request));
    }
    query_count
}

/// Returns a lesson with a step in `TWO_KNIGHTS_FEN` for each of `solutions`.
fn create_lesson(solutions: &[&str]) -> String {
    let mut editor = create_editor(TWO_KNIGHTS_FEN);
    for (index, solution) in solutions.iter().enumerate() {
        if index > 0 {
            dispatch_event(&mut editor, EditorEvent::AddStep);
        }
        play_move(&mut editor, solution);
    }
    editor.get_text().to_owned()
}

#[test]
fn checker_offers_an_unlisted_move_until_it_is_added() {
    let mut editor = DraftEditor::new(create_lesson(&["Ncxd5"]));
    let mut checker = DraftChecker::default();
    assert_eq!(run_check(&mut checker, editor.get_text()), 2);
    let [alternative] = checker.get_alternatives() else { panic!("expected one alternative") };
    assert_eq!(alternative.name, "1. Nexd5");
    dispatch_line_event(&mut editor, LineEvent::AddAlternative(alternative.clone(), Verdict::Good));
    assert_eq!(get_step_key(&editor, "line"), "1. Ncxd5\n  (1. Nexd5!?)\n");
    assert_eq!(run_check(&mut checker, editor.get_text()), 1, "only the added move needs the engine");
    assert!(checker.get_alternatives().is_empty() && checker.get_diagnostics().is_empty() && !checker.is_busy());
}

#[test]
fn checker_reports_an_unsound_solution() {
    let mut checker = DraftChecker::default();
    run_check(&mut checker, &create_lesson(&["h4"]));
    let [diagnostic] = checker.get_diagnostics() else { panic!("expected one diagnostic") };
    assert!(diagnostic.message.render().starts_with("h4 is unsound: it scores "), "{diagnostic}");
}

#[test]
fn checker_reports_repeated_failures_once() {
    let mut checker = DraftChecker::default();
    for _ in 0..2 {
        let (revision, _) = checker.start_check(create_lesson(&["h4"]), 0);
        assert_eq!(checker.handle_event(revision, CheckerEvent::Failed), None);
    }
    assert_eq!((checker.get_diagnostics().len(), checker.is_busy()), (1, false));
}

fn create_event(editor: &DraftEditor, kind: u8, choice: Index) -> EditorEvent {
    let tree = get_selected_tree(editor).unwrap_or_else(|| Tree::new(Default::default()));
    // A move for the root is stale when another node is selected.
    let node = if kind == 0 { Tree::ROOT } else { tree.follow(editor.get_path()) };
    let moves = tree[node].position.legal_moves();
    match kind {
        0..=4 if !moves.is_empty() => EditorEvent::Line(LineEvent::PlayMove(*choice.get(&moves))),
        5 => EditorEvent::Line(LineEvent::StepBack),
        6 => EditorEvent::Line(LineEvent::MarkMove(*choice.get(&VERDICTS))),
        7 => EditorEvent::Line(LineEvent::DeleteMove),
        8 => EditorEvent::Line(LineEvent::SelectPath(vec![choice.index(3), choice.index(2)])),
        9 => EditorEvent::AddStep,
        10 => EditorEvent::DeleteStep,
        11 => EditorEvent::MoveStep { offset: *choice.get(&[-1, 1]) },
        12 => EditorEvent::SelectStep(choice.index(5)),
        13 => EditorEvent::SetKind(*choice.get(&StepKind::ALL)),
        14 => EditorEvent::ToggleSquare(*choice.get(&Square::ALL)),
        15 => EditorEvent::SetStepKey("success", KeyValue::Text(choice.index(100).to_string())),
        16 => EditorEvent::SetQuiz(choice.index(2) == 0),
        17 => EditorEvent::ReplaceText(editor.get_text().replacen("+++", "++", 1)),
        18 => EditorEvent::Redo,
        _ => EditorEvent::Undo,
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn editor_saves_every_change_and_can_undo_all(inputs in prop::collection::vec((0..22_u8, any::<Index>()), 0..50)) {
        let original = authoring::create_blank_lesson("test", false);
        let mut editor = DraftEditor::new(original.clone());
        let mut saved_text = original.clone();
        for (now, (kind, choice)) in (0..).step_by(300).zip(inputs) {
            let event = create_event(&editor, kind, choice);
            let is_line_edit = matches!(event, EditorEvent::Line(_)) && get_selected_tree(&editor).is_some();
            if editor.handle_event(event, now).is_ok_and(|effects| effects.saves_text) {
                saved_text = editor.get_text().to_owned();
            }
            prop_assert_eq!(editor.get_text(), &saved_text);
            prop_assert!(!is_line_edit || get_selected_tree(&editor).is_some(), "{}", saved_text);
            if let Ok(draft) = editor.get_draft() {
                prop_assert!(editor.get_step_index() < draft.steps.len().max(1));
            }
        }
        while dispatch_event(&mut editor, EditorEvent::Undo).saves_text {}
        prop_assert_eq!(editor.get_text(), original);
    }

    /// Any earlier request may be answered at any time, and more than once.
    #[test]
    fn checker_result_depends_only_on_the_latest_text(inputs in prop::collection::vec((0..8_u8, any::<Index>()), 0..40)) {
        let texts = [create_lesson(&["h4", "Ncxd5"]), create_lesson(&["Nexd5", "g3", "Ncxd5"])];
        let mut checker = DraftChecker::default();
        let mut text = &texts[0];
        let mut requests = vec![checker.start_check(text.clone(), 0)];
        let stale_diagnostic = Diagnostic::new(1, LessonProblem::EmptyLine);
        for (kind, choice) in inputs {
            let latest_revision = requests.last().unwrap().0;
            let (revision, request) = if kind < 4 { choice.get(&requests) } else { requests.last().unwrap() }.clone();
            let event = match kind {
                0 => {
                    text = choice.get(&texts);
                    requests.push(checker.start_check(text.clone(), choice.index(4)));
                    continue;
                }
                1 if revision < latest_revision => CheckerEvent::Failed,
                2 if revision < latest_revision => CheckerEvent::RulesChecked(vec![stale_diagnostic.clone()]),
                _ => answer_request(request),
            };
            requests.extend(checker.handle_event(revision, event).map(|request| (revision, request)));
        }
        while checker.is_busy() {
            let (revision, request) = requests.pop().unwrap();
            requests.extend(checker.handle_event(revision, answer_request(request)).map(|request| (revision, request)));
        }
        let mut expected = DraftChecker::default();
        run_check(&mut expected, text);
        let mut alternatives = checker.get_alternatives().to_vec();
        alternatives.sort_by_key(|alternative| alternative.step_index);
        prop_assert_eq!(checker.get_diagnostics(), expected.get_diagnostics());
        prop_assert_eq!(alternatives, expected.get_alternatives());
    }
}
