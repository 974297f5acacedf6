mod common;

use fastrand::Rng;
use tabiya_chess::{Square, prelude::*};
use tabiya_engines::Score;
use tabiya_tutor::{
    judge::{EngineQuery, FeedbackMessage, MoveEvaluation, MoveReason, Verdict},
    lesson::Lesson,
    player::{FeedbackTone, StepAction, StepEffect, StepMode, StepPhase, StepPlayer},
};

const LADDER_FEN: &str = "7k/8/8/8/8/8/R7/1R4K1 w";
const BACK_RANK_FEN: &str = "6k1/5ppp/8/8/8/8/8/R3R1K1 w";
const FORK_FEN: &str = "2r3k1/5ppp/8/3N4/8/8/5PPP/6K1 w";
const CHOICES: &str = "choices = [{ text = 'One' }, { text = 'Two' }, { text = 'Three', right = true }]";

fn create_player(fen: &str, task: &str, mode: StepMode) -> StepPlayer {
    let lesson = Lesson::parse(&common::create_lesson_text(&format!("fen = '{fen}'\n{task}"))).unwrap();
    StepPlayer::new(lesson.steps[0].clone(), mode)
}

fn type_text(player: &mut StepPlayer, text: &str) -> Vec<StepEffect> {
    player.handle_action(StepAction::Type(text.to_owned()))
}

/// Types each word of `answers`, and finishes the playback after each.
fn play_answers(fen: &str, task: &str, answers: &str) -> StepPlayer {
    let mut player = create_player(fen, task, StepMode::Lesson);
    for text in answers.split_whitespace() {
        type_text(&mut player, text);
        while player.has_pending_playback() {
            player.handle_action(StepAction::Tick);
        }
    }
    player
}

fn is_solved_by(fen: &str, task: &str, answers: &str) -> bool {
    play_answers(fen, task, answers).get_phase() == StepPhase::Solved
}

fn create_evaluation(score: Score, moves: &str) -> MoveEvaluation {
    MoveEvaluation { score, moves: moves.split(' ').map(str::to_owned).collect(), reason: None }
}

/// Types `text`, and answers the resulting queries with `evaluations`.
fn play_with_engine(player: &mut StepPlayer, text: &str, evaluations: Vec<MoveEvaluation>) {
    let Some(StepEffect::RunQueries(queries)) = type_text(player, text).pop() else {
        panic!("{text} caused no engine query")
    };
    player.handle_action(StepAction::QueryResponse { queries, evaluations });
    player.handle_action(StepAction::Tick);
}

#[test]
fn any_mate_solves_line() {
    assert!(is_solved_by(BACK_RANK_FEN, "line = 'Ra8#'", "Re8"));
    assert!(is_solved_by("7k/P7/6K1/8/8/8/8/8 w", "line = 'a8=Q#'", "a8=R"));
}

#[test]
fn any_mate_within_move_limit_solves_step() {
    for task in ["line = 'Ra7 Kg8 Rb8#'", "goal = 'mate in 2'"] {
        assert!(is_solved_by(LADDER_FEN, task, "Rb7 Ra8"));
        assert!(is_solved_by(LADDER_FEN, task, "Ra7 Rb8"));
    }
}

#[test]
fn slower_mate_allows_retry_in_quiz() {
    let mut player = create_player(LADDER_FEN, "goal = 'mate in 2'", StepMode::Quiz);
    type_text(&mut player, "Ra3");
    assert_eq!((player.get_phase(), player.get_feedback().tone), (StepPhase::Failed, FeedbackTone::Good));
    assert!(player.get_feedback().messages.contains(&FeedbackMessage::FasterMateIn { move_count: 2 }));
}

#[test]
fn each_listed_solution_continues_in_its_variation() {
    let task = "line = '1. e4 (1. d4 d5 2. c4) e5 2. Nf3'";
    assert!(is_solved_by("start", task, "e4 Nf3"));
    assert!(is_solved_by("start", task, "d4 c4"));
    assert!(!is_solved_by("start", task, "d4 Nf3"));
}

#[test]
fn transpositions_are_accepted() {
    assert!(is_solved_by("start", "line = '1. d4 (1. Nf3 Nf6 2. d4) Nf6 2. Nf3 e6 3. c4'", "Nf3 d4 c4"));
    assert!(is_solved_by("start", "line = '1. d4 (1. Nf3 Nf6 2. g3) Nf6 2. Nf3 e6 3. c4'", "Nf3 d4 c4"));
    assert!(is_solved_by("start", "line = '1. Nf3 Nf6 2. Ng1 Ng8'", "Nf3 Ng1"));
}

#[test]
fn promotion_piece_must_match() {
    let fen = "6br/5Ppk/6pp/8/8/8/8/K7 w";
    for piece in ["Q", "R", "B", "N"] {
        assert_eq!(is_solved_by(fen, "line = 'f8=N#'", &format!("f8={piece}")), piece == "N");
    }
}

#[test]
fn castling_moves_rook_in_answers_and_replies() {
    for uci in ["e1g1", "e1h1"] {
        let player = play_answers("r3k3/8/8/8/8/8/8/4K2R w Kq", "line = 'O-O O-O-O Rf2'", uci);
        assert_eq!(player.get_diagram().position.fen(), "2kr4/8/8/8/8/8/8/5RK1 w - - 2 2");
    }
}

#[test]
fn every_defence_must_be_answered() {
    let task = "line = '1. e4 e5 (1... d5 2. exd5) 2. Nf3'";
    assert_eq!(play_answers("start", task, "e4 Nf3").get_phase(), StepPhase::AwaitingAnswer);
    assert!(is_solved_by("start", task, "e4 Nf3 exd5"));
}

#[test]
fn solving_move_is_recorded_before_reply() {
    let effects = type_text(&mut create_player("start", "line = 'e4 e5'", StepMode::Lesson), "e4");
    let StepEffect::RecordAttempt(attempt) = &effects[0] else { panic!("unexpected effects {effects:?}") };
    assert_eq!((attempt.verdict, attempt.answer.as_str()), (Verdict::Solves, "e2e4"));
}

#[test]
fn solution_is_found_after_detour() {
    for (fen, task, answers) in [
        ("8/8/8/8/8/8/8/N7 w", "goal = 'stars'\nstars = 'c3 h8'", "Nb3 Na5"),
        (LADDER_FEN, "line = 'Ra7 Kg8 Rb8#'", "Rb7"),
        (LADDER_FEN, "line = 'Kf1'\nrules = true", "Rb8"),
    ] {
        let mut player = play_answers(fen, task, answers);
        player.handle_action(StepAction::Retry);
        assert!(player.play_solution().is_some(), "{task}");
    }
}

#[test]
fn feedback_renders_expected_sentences() {
    let star_fen = "8/8/8/3b4/8/8/8/R7 w";
    let star_goal = |option: &str| format!("goal = 'stars'\nstars = 'b2'\n{option}");
    let check_fen = "4r2k/8/8/8/8/8/3B4/4K3 w";
    for (fen, task, answers, expected) in [
        (star_fen, star_goal("safe = true").as_str(), "Ra2", "Black's bishop captures your rook on a2."),
        (star_fen, &star_goal("moves = 2"), "Ra3", "After that move it cannot be done in 2 moves."),
        (star_fen, &star_goal(""), "Ra3 Rb3 Rb2", "You did it in 3 moves. It can also be done in 2."),
        (BACK_RANK_FEN, "goal = 'mate'", "Ra8", "Checkmate!"),
        (BACK_RANK_FEN, "goal = 'mate'\nsuccess = 'Well done.'", "Ra8", "Well done."),
        (LADDER_FEN, "goal = 'mate'\nrules = true", "Rb8", "That is check, but not mate: the king escapes to g7."),
        (
            LADDER_FEN,
            "goal = 'mate'",
            "Ra7",
            "That is not check, so it cannot be checkmate yet. This wins too, but find the faster mate, in 1 move.",
        ),
        (LADDER_FEN, "goal = 'stalemate'", "Kf1", "Black still has a move."),
        (
            "7k/8/8/8/8/8/8/K5R1 w",
            "goal = 'check'\nsafe = true",
            "Rg8",
            "It is check, but not a safe one. Black's king captures your rook on g8.",
        ),
        (
            check_fen,
            "goal = 'escape by blocking'",
            "Kd1",
            "That gets out of check by moving the king away. Now do it by blocking.",
        ),
        (
            "start",
            "line = '1. e4 e5 (1... d5 2. exd5) 2. Nf3'",
            "e4 Nf3",
            "Good. Keep going. Now go back. What if Black tries pawn to d5 instead?",
        ),
        ("start", "line = 'e4'\nrules = true", "d4", "That is not what this step asks for."),
        (
            "start",
            "line = 'e4'",
            "Bc4",
            "That move is not allowed: the pawn on e2 is in the way, and only knights can jump.",
        ),
        ("empty", "click = 'a1 b2'", "a1", "Yes, a1. 1 square to go."),
        ("empty", "click = 'a1'\nwrong = 'Look left.'", "h1", "That is h1. Look left."),
        ("empty", CHOICES, "b", "That is not the answer."),
        (
            "7k/8/5K2/8/8/8/8/6Q1 w",
            "play = 'win'",
            "Qg6",
            "Stalemate: Black has no legal move and is not in check. It is a draw. You needed to win.",
        ),
    ] {
        assert_eq!(play_answers(fen, task, answers).get_feedback().render_text(), expected);
    }
}

#[test]
fn hints_progress_from_text_to_piece_to_move_and_are_counted() {
    let cases = [
        (
            FORK_FEN,
            "line = 'Ne7+'\nhints = ['Checks?']",
            "Ne7",
            ["Checks?", "Look at your knight on d5.", "Move the knight on d5 to e7."],
        ),
        (
            "8/P7/8/8/8/8/8/8 w",
            "line = 'a8=R'\nhints = ['Up.']",
            "a8=R",
            ["Up.", "Look at your pawn on a7.", "Move the pawn on a7 to a8, and choose a rook."],
        ),
        ("empty", CHOICES, "Three", ["It is not “One”.", "Choose “Three”.", "Choose “Three”."]),
    ];
    for (fen, task, answer, hints) in cases {
        let mut player = create_player(fen, task, StepMode::Lesson);
        for expected in hints {
            assert_eq!(player.handle_action(StepAction::Hint), [StepEffect::RecordHint]);
            assert_eq!(player.get_feedback().render_text(), expected);
        }
        let effects = type_text(&mut player, answer);
        assert!(matches!(&effects[0], StepEffect::RecordAttempt(attempt) if attempt.hint_count == 3));
    }
}

#[test]
fn quiz_ignores_illegal_move_and_hint_and_ends_at_wrong_move() {
    let mut player = create_player("start", "line = 'e4'\nrules = true", StepMode::Quiz);
    assert_eq!(type_text(&mut player, "e5"), []);
    assert_eq!(player.handle_action(StepAction::Hint), []);
    type_text(&mut player, "d4");
    type_text(&mut player, "e4");
    assert_eq!(player.get_phase(), StepPhase::Missed);
}

#[test]
fn unlisted_move_is_wrong_only_if_engine_confirms() {
    for (score, expected) in [(Some(0), StepPhase::Failed), (Some(-90), StepPhase::Missed), (None, StepPhase::Failed)] {
        let mut player = create_player("start", "line = 'e4'", StepMode::Quiz);
        let evaluations = score.map(|score| {
            vec![create_evaluation(Score::Cp(score), "d2d4 d7d5"), create_evaluation(Score::Cp(30), "e2e4")]
        });
        play_with_engine(&mut player, "d4", evaluations.unwrap_or_default());
        assert_eq!(player.get_phase(), expected, "{score:?}");
    }
}

#[test]
fn even_trade_is_named_before_missed_material() {
    let mut player = create_player("4k3/8/2p5/3n3q/8/2N5/8/4K2R w", "line = 'Rxh5'", StepMode::Lesson);
    let played =
        MoveEvaluation { reason: Some(MoveReason::MissedMaterial), ..create_evaluation(Score::Cp(0), "c3d5 c6d5") };
    play_with_engine(&mut player, "Nxd5", vec![played, create_evaluation(Score::Cp(600), "h1h5")]);
    assert_eq!(player.get_feedback().messages, [FeedbackMessage::OnlyTrade, FeedbackMessage::MissedMaterial]);
}

#[test]
fn response_to_other_queries_is_ignored() {
    let mut player = create_player("start", "line = 'e4'", StepMode::Lesson);
    type_text(&mut player, "d4");
    player.handle_action(StepAction::QueryResponse { queries: vec![], evaluations: vec![] });
    assert_eq!(player.get_phase(), StepPhase::AwaitingEngine);
}

#[test]
fn any_draw_solves_hold_and_fails_win() {
    for (task, expected) in [("play = 'hold'", StepPhase::Solved), ("play = 'win'", StepPhase::Failed)] {
        assert_eq!(play_answers("7k/8/5K2/8/8/8/8/6Q1 w", task, "Qg6").get_phase(), expected);

        let mut player = create_player("7k/8/8/8/8/8/8/KQ6 w", task, StepMode::Lesson);
        for (text, reply) in [("Qb2", "h8g8"), ("Qb1", "g8h8")].repeat(2) {
            play_with_engine(&mut player, text, vec![create_evaluation(Score::Mate(-9), reply)]);
        }
        assert_eq!(player.get_phase(), expected);
        assert!(player.get_feedback().render_text().contains("three times"));
    }
}

#[test]
fn retry_takes_back_move_that_loses_win() {
    let mut player = create_player("8/8/4k3/8/4K3/4P3/8/8 w", "play = 'win'", StepMode::Lesson);
    play_with_engine(&mut player, "Kd3", vec![create_evaluation(Score::Cp(0), "e6d5")]);
    assert_eq!(player.get_feedback().messages, [FeedbackMessage::WinLost]);
    player.handle_action(StepAction::Retry);
    assert_eq!(player.get_diagram().position, player.get_step().position);
}

/// `issued_queries` holds every earlier request, so a response may be stale or repeated.
fn sample_action(player: &StepPlayer, issued_queries: &[Vec<EngineQuery>], random: &mut Rng) -> StepAction {
    let legal_move = random.choice(player.get_diagram().position.legal_moves());
    match random.u8(..12) {
        0..=2 if let Some(m) = legal_move => StepAction::Move(m),
        3 | 4 if let Some(queries) = random.choice(issued_queries) => {
            let evaluation = legal_move
                .map(|m| create_evaluation(Score::Cp(random.i32(-600..600)), &player.get_diagram().position.uci(m)));
            let evaluations = evaluation.iter().cycle().take(random.usize(..3)).cloned().collect();
            StepAction::QueryResponse { queries: queries.clone(), evaluations }
        }
        5 => player.find_solution().unwrap_or(StepAction::Forward),
        6 => StepAction::Hint,
        7 => StepAction::Retry,
        8 => StepAction::Click(Square::new(random.u32(..10))),
        9 => StepAction::Choose(random.usize(..4)),
        10 if random.u8(..8) == 0 => StepAction::Timeout,
        _ => StepAction::Tick,
    }
}

#[test]
fn random_actions_preserve_invariants() {
    let tasks = [
        ("start", "line = '1. e4 e5 (1... d5 2. exd5) 2. Nf3'"),
        (FORK_FEN, "line = '1. Ne7+ (1. Nb6? Rc1#) Kf8 2. Nxc8'"),
        ("8/8/8/8/8/8/8/N7 w", "goal = 'stars'\nstars = 'c3'"),
        ("8/8/4k3/8/4K3/4P3/8/8 w", "play = 'win'"),
        ("empty", "click = 'a1 b1'"),
        ("empty", CHOICES),
    ];
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let (fen, task) = tasks[random.usize(..tasks.len())];
        let mode = if random.bool() { StepMode::Quiz } else { StepMode::Lesson };
        let mut player = create_player(fen, task, mode);
        let mut issued_queries = Vec::new();
        let mut hint_count = 0;
        let mut scored_count = 0;
        for _ in 0..60 {
            let previous_phase = player.get_phase();
            for effect in player.handle_action(sample_action(&player, &issued_queries, &mut random)) {
                match effect {
                    StepEffect::RunQueries(queries) => issued_queries.push(queries),
                    StepEffect::RecordHint => hint_count += 1,
                    StepEffect::RecordAttempt(attempt) => {
                        assert!(!previous_phase.is_finished(), "seed {seed}");
                        assert_eq!(attempt.hint_count, hint_count, "seed {seed}");
                        scored_count += u32::from(attempt.verdict.is_scored());
                    }
                    _ => {}
                }
            }
            assert!(!previous_phase.is_finished() || player.get_phase() == previous_phase, "seed {seed}");
            assert!(mode == StepMode::Lesson || (scored_count <= 1 && hint_count == 0), "seed {seed}");
        }
    }
}
