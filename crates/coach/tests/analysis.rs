use std::cell::RefCell;

use tabiya_chess::{Move, Position, Tree, fen, movetext, movetext::glyph, notation};
use tabiya_coach::{
    analysis::{
        CoachAnswer, CoachAnswerText, CoachBackend, CoachQuestion, TreeCursor, TreeStep, answer_question, is_main_line,
        select_common_moves, toggle_move_assessment,
    },
    explanation::PrincipalVariation,
    job::{CoachJob, CoachReply},
};
use tabiya_engines::Score::{self, Cp, Mate};

/// Returns the scripted lines in order, and then fails. Jobs run on the real planner.
struct ScriptedBackend(RefCell<Vec<(&'static str, Score)>>);

impl CoachBackend for ScriptedBackend {
    async fn search_line(&self, position: &Position, _first_move: Option<Move>) -> Option<PrincipalVariation> {
        let (moves, score) = self.0.borrow_mut().pop()?;
        let tree = movetext::read(position.clone(), moves).unwrap();
        Some(PrincipalVariation { moves: tree.history(tree.end_of(Tree::ROOT)).1, score })
    }

    async fn run_job(&self, job: CoachJob) -> Option<CoachReply> {
        job.execute(None)
    }
}

fn get_answer(fen: &str, question: CoachQuestion, lines: &[(&'static str, Score)]) -> CoachAnswer {
    let backend = ScriptedBackend(RefCell::new(lines.iter().rev().copied().collect()));
    pollster::block_on(answer_question(question, &fen::read(fen).unwrap(), &backend))
}

const BACK_RANK_FEN: &str = "2r3k1/5ppp/8/3N4/8/8/5PPP/6K1 w";

#[test]
fn why_shows_the_played_move_and_its_refutation() {
    let question = CoachQuestion::Why(notation::read(&fen::read(BACK_RANK_FEN).unwrap(), "Nb6").unwrap());
    let answer = get_answer(BACK_RANK_FEN, question, &[("Nb6 Rc1#", Mate(-1)), ("Ne7+ Kf8 Nxc8", Cp(300))]);
    assert!(answer.text.to_string().starts_with("Now Black has checkmate with Rc1#"));
    let TreeCursor { tree, node } = answer.line.unwrap();
    assert_eq!([node, tree.end_of(node)].map(|id| tree.san(id)), ["Nb6", "Rc1#"]);

    let answer = get_answer(BACK_RANK_FEN, question, &[("Nb6", Cp(0)), ("Kf1", Cp(10))]);
    assert_eq!(answer.text.to_string(), "Nb6 is a good move: the engine finds nothing much better.");
    assert_eq!(get_answer(BACK_RANK_FEN, question, &[("Nb6", Cp(0))]).text, CoachAnswerText::EngineFailed);
}

#[test]
fn threat_searches_the_position_after_a_null_move() {
    let answer = get_answer(BACK_RANK_FEN, CoachQuestion::Threat, &[("Ne7+", Cp(300)), ("Rc1#", Mate(1))]);
    assert_eq!(answer.text.to_string(), "Black threatens checkmate with Rc1#: a back-rank mate.");
    let answer = get_answer(BACK_RANK_FEN, CoachQuestion::Threat, &[("Kf1", Cp(0)), ("Kf8", Cp(0))]);
    assert_eq!(answer.text.to_string(), "Black threatens no quick mate or win of material.");
}

#[test]
fn check_and_checkmate_need_no_search() {
    let answer = get_answer("6k1/8/8/8/8/8/5PP1/2r3K1 w", CoachQuestion::Threat, &[]);
    assert_eq!(answer.text, CoachAnswerText::InCheck);
    for question in [CoachQuestion::Threat, CoachQuestion::Plan] {
        assert_eq!(get_answer("6k1/8/8/8/8/8/5PPP/2r3K1 w", question, &[]).text, CoachAnswerText::GameOver);
    }
}

#[test]
fn plan_explains_the_engines_move() {
    let answer = get_answer("6k1/5ppp/8/8/8/8/5PPP/2R3K1 w", CoachQuestion::Plan, &[("Rc8#", Mate(1))]);
    let text = answer.text.to_string();
    assert!(text.starts_with("**White's plan.** ") && text.ends_with(" It mates in 1."), "{text}");
    assert_eq!(answer.line.unwrap().tree[Tree::ROOT].notes.shapes[0].to_string(), "Gc1c8");
}

#[test]
fn tree_steps_follow_variations_and_stop_at_their_ends() {
    let tree = movetext::read(Position::default(), "1. e4 c5 (1... e5 2. Nf3) 2. c3").unwrap();
    let mut cursor = TreeCursor { tree, node: Tree::ROOT };
    let steps = [
        (TreeStep::Forward, "e4", true),
        (TreeStep::NextVariation, "e4", true),
        (TreeStep::Forward, "c5", true),
        (TreeStep::PreviousVariation, "c5", true),
        (TreeStep::NextVariation, "e5", false),
        (TreeStep::End, "Nf3", false),
        (TreeStep::Forward, "Nf3", false),
        (TreeStep::Back, "e5", false),
    ];
    for (step, expected_san, expects_main_line) in steps {
        cursor.apply_step(step);
        assert_eq!(cursor.tree.san(cursor.node), expected_san);
        assert_eq!(is_main_line(&cursor.tree, cursor.node), expects_main_line);
    }
}

#[test]
fn move_assessment_replaces_another_and_keeps_position_glyphs() {
    let mut tree = movetext::read(Position::default(), "1. e4 $2 $14").unwrap();
    let node = tree.end_of(Tree::ROOT);
    toggle_move_assessment(&mut tree[node], glyph::BRILLIANT);
    assert_eq!(tree[node].glyphs, [glyph::BRILLIANT, 14]);
    toggle_move_assessment(&mut tree[node], glyph::BRILLIANT);
    assert_eq!(tree[node].glyphs, [14]);
}

#[test]
fn common_moves_omit_rare_and_illegal_predictions() {
    let predictions = [("e2e4", 0.456), ("e2e5", 0.3), ("a2a3", 0.04)].map(|(uci, chance)| (uci.to_owned(), chance));
    let moves = select_common_moves(&Position::default(), &predictions);
    assert_eq!(moves.iter().map(|common| (common.san.as_str(), common.percent)).collect::<Vec<_>>(), [("e4", 46)]);
}
