use tabiya_chess::{Tree, fen, movetext};
use tabiya_coach::explanation::{ExplanationKind, PrincipalVariation, Reason, explain_move, explain_threat};
use tabiya_engines::Score::{self, Cp, Mate};
use tabiya_patterns::Library;

const FORK_FEN: &str = "2r3k1/5ppp/8/3N4/8/8/5PP1/6K1 w";

fn parse_variation(fen: &str, (moves, score): (&str, Score)) -> PrincipalVariation {
    let tree = movetext::read(fen::read(fen).unwrap(), moves).unwrap();
    PrincipalVariation { moves: tree.history(tree.end_of(Tree::ROOT)).1, score }
}

fn explain_lines(fen: &str, played: (&str, Score), best: (&str, Score)) -> Option<Reason<'static>> {
    let position = fen::read(fen).unwrap();
    explain_move(Library::shipped(), &position, &parse_variation(fen, played), &parse_variation(fen, best))
}

#[test]
fn missed_fork_line_ends_at_quiet_position() {
    let reason = explain_lines(FORK_FEN, ("Kh2 Kf8", Cp(-400)), ("Ne7+ Kf8 Nxc8 Ke8 Nd6+", Cp(300))).unwrap();
    assert_eq!((reason.kind, reason.motif), (ExplanationKind::Misses, Some("fork")));
    assert_eq!((reason.material, reason.line.len()), (Some(5), 3));
    assert!(reason.cause.to_string().starts_with("You missed a chance to win a rook with Ne7+. "));
}

#[test]
fn fork_without_captured_target_is_not_the_motif() {
    let fen = "2r3k1/5ppp/8/3N4/b6B/8/5PP1/R5K1 w";
    let reason = explain_lines(fen, ("Kh2 Bc6", Cp(0)), ("Ne7+ Kf8 Rxa4 Rc1+ Kh2 g6 Nd5", Cp(400))).unwrap();
    assert_eq!(reason.material, Some(3));
    assert_ne!(reason.motif, Some("fork"));
}

#[test]
fn mate_is_claimed_only_if_line_ends_in_checkmate() {
    let fen = "2r3k1/5ppp/8/3N4/8/8/5PPP/6K1 w";
    let reason = explain_lines(fen, ("Nb6 Rc1#", Mate(-1)), ("Ne7+ Kf8 Nxc8", Cp(300))).unwrap();
    assert_eq!((reason.kind, reason.motif, reason.mate), (ExplanationKind::Allows, Some("back-rank-mate"), Some(1)));
    assert_eq!(reason.cause.to_string(), "Now Black has checkmate with Rc1#: a back-rank mate.");
    assert_eq!(explain_lines(fen, ("Nb6", Mate(-1)), ("Kf1", Cp(-300))).unwrap().mate, None);
}

#[test]
fn good_move_has_no_reason() {
    assert!(explain_lines(FORK_FEN, ("Kh2", Cp(0)), ("Kf1", Cp(20))).is_none());
}

#[test]
fn loss_without_material_is_reported_as_unexplained() {
    let reason = explain_lines(FORK_FEN, ("Kh2 Kf8", Cp(-400)), ("Kf1 Kf8", Cp(0))).unwrap();
    let expected = "There is no simple reason here. Kf1 was better. The line shows what the engine expects now.";
    assert_eq!(reason.cause.to_string(), expected);
    assert!(reason.material.is_none() && !reason.line.is_empty());
}

#[test]
fn hanging_piece_is_named_with_its_square() {
    let reason = explain_lines(FORK_FEN, ("Nc3 Rxc3 Kh2", Cp(-800)), ("Kf1 Kf8", Cp(-250))).unwrap();
    assert_eq!(reason.cause.to_string(), "Now Black can win a knight with Rxc3: the knight on c3 is hanging.");
}

#[test]
fn threat_is_the_gain_after_a_null_move() {
    let find_motif = |moves| {
        let variation = parse_variation(FORK_FEN, (moves, Cp(300)));
        explain_threat(Library::shipped(), &fen::read(FORK_FEN).unwrap(), &variation, Cp(-300))
            .map(|reason| reason.motif)
    };
    assert_eq!(find_motif("Ne7+ Kf8 Nxc8 Ke8"), Some(Some("fork")));
    assert_eq!(find_motif("Kh2 Kf8"), None);
}

#[test]
fn fork_that_captures_a_pawn_is_still_the_motif() {
    let fen = "r1bqkb1r/ppp1pppp/2n2n2/1N1p4/3P1B2/8/PPP1PPPP/R2QKBNR b KQkq";
    for (line, material) in [("h6 Nxc7+ Kd7 Nxa8 e6", 6), ("h6 Nxc7+ Qxc7 Bxc7 e6", 7)] {
        let reason = explain_lines(fen, (line, Cp(-290)), ("e5 c3 a6", Cp(0))).unwrap();
        assert_eq!((reason.motif, reason.material), (Some("fork"), Some(material)));
    }
}
