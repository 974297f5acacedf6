//! Selects the cause to report for a move or a threat.

use tabiya_chess::{Move, Position, Role, Square, prelude::*};
use tabiya_engines::Score;
use tabiya_patterns::Library;
use tabiya_search::exchange;

use super::{
    cause::ExplanationCause,
    line_analysis::{GainCandidate, LineAnalysis},
    reason::{Explanation, ExplanationKind, Reason},
    variation::{BLUNDER_THRESHOLD, INACCURACY_THRESHOLD, PrincipalVariation},
};

/// The longest mate, in moves, that is reported as missed or threatened.
const MAX_MATE_MOVES: i32 = 5;
/// The number of plies shown if no cause is found.
const UNEXPLAINED_PLIES: usize = 6;
/// The minimum score of a threat that has no motif, in centipawns.
const MIN_THREAT_SCORE: i32 = 100;

/// Returns the destination of `reply` if `played` moved its only defender, other than the king.
fn find_abandoned_square(position: &Position, played: Move, reply: Move) -> Option<Square> {
    let square = reply.to();
    let get_defenders = |state: &Position| state.board().attacks_to(square, position.turn(), state.board().occupied());
    let is_abandoned = played.role() != Role::King
        && square != played.to()
        && get_defenders(position).contains(played.from()?)
        && get_defenders(&position.after(played)).is_empty();
    is_abandoned.then_some(square)
}

/// Explains why the first move of `played` is worse than that of `best`. Returns `None` if it is about as good.
pub fn explain_move<'a>(
    library: &'a Library,
    position: &Position,
    played: &PrincipalVariation,
    best: &PrincipalVariation,
) -> Option<Reason<'a>> {
    let played_move = *played.moves.first().filter(|m| position.is_legal(**m))?;
    let best_move = best.moves.first().copied();
    let after = position.after(played_move);
    let is_worse = played.compute_win_percent_loss(best) >= INACCURACY_THRESHOLD;
    let misses_short_mate = matches!(best.score, Score::Mate(1..=2)) && !matches!(played.score, Score::Mate(1..));
    if best_move == Some(played_move) || after.is_checkmate() || !(is_worse || misses_short_mate) {
        return None;
    }

    let player = position.turn();
    let opponent = !player;
    let mut allowed = LineAnalysis::new(position, &played.moves, opponent);
    let mut missed = LineAnalysis::new(position, &best.moves, player);
    let abandoned_square = played.moves.get(1).and_then(|reply| find_abandoned_square(position, played_move, *reply));
    let add_abandoned_square = |cause| match abandoned_square {
        Some(square) => {
            ExplanationCause::AbandonedSquare { role: played_move.role(), square, consequence: Box::new(cause) }
        }
        None => cause,
    };
    if after.is_stalemate() {
        let mut evidence = allowed.create_evidence(1);
        evidence.motif = Some("stalemate");
        return Some(evidence.into_reason(ExplanationCause::Stalemate { color: opponent }));
    }
    if let (Score::Mate(..0), Some((evidence, mate))) = (played.score, allowed.find_mate(library)) {
        return Some(
            evidence.into_reason(add_abandoned_square(ExplanationCause::AllowedMate { color: opponent, mate })),
        );
    }
    if let (Score::Mate(1..=MAX_MATE_MOVES), Some((evidence, mate))) = (best.score, missed.find_mate(library)) {
        return Some(evidence.into_reason(ExplanationCause::MissedMate { mate }));
    }

    let score_swing = best.score.bounded() - played.score.bounded();
    let opponent_baseline = LineAnalysis::new(position, &best.moves, opponent).create_baseline();
    let allowed_gain = allowed.find_gain(library, opponent_baseline, score_swing);
    // The material that the played move captures is not reported as missed.
    let player_baseline = LineAnalysis::new(position, &played.moves, player).create_baseline();
    let captured_value = if best_move.is_some_and(|m| m.to() == played_move.to()) {
        exchange::taken(played_move)
    } else {
        exchange::gain(position, played_move)
    };
    let missed_gain = missed.find_gain(library, |ply| player_baseline(ply).max(captured_value), score_swing);
    let prefers_allowed =
        allowed_gain.as_ref().map(GainCandidate::get_priority) >= missed_gain.as_ref().map(GainCandidate::get_priority);
    Some(match (allowed_gain, missed_gain) {
        (Some(gain), _) if prefers_allowed => {
            gain.into_reason(|claim| add_abandoned_square(ExplanationCause::AllowedGain { color: opponent, claim }))
        }
        (_, Some(gain)) => gain.into_reason(|claim| ExplanationCause::MissedGain { claim }),
        _ => {
            let better_move = best_move.filter(|m| position.is_legal(*m)).map(|m| position.san(m));
            let evidence = allowed.create_evidence(UNEXPLAINED_PLIES + 1);
            evidence.into_reason(ExplanationCause::UnexplainedWithLine { better_move })
        }
    })
}

/// Returns `None` unless `played` is an avoidable blunder with a concrete explanation and a line to show.
pub fn explain_blunder(
    library: &Library,
    position: &Position,
    played: &PrincipalVariation,
    best: &PrincipalVariation,
) -> Option<Explanation> {
    if played.compute_win_percent_loss(best) < BLUNDER_THRESHOLD || position.legal_moves().len() <= 1 {
        return None;
    }
    let explanation = Explanation::from_reason(position, &explain_move(library, position, played, best)?);
    (explanation.is_concrete() && !explanation.line.is_empty()).then_some(explanation)
}

/// Explains the threat of the side to move in `passed`, the position after a null move. `variation` starts from
/// `passed`, and `current_score` is that side's score without the null move.
pub fn explain_threat<'a>(
    library: &'a Library,
    passed: &Position,
    variation: &PrincipalVariation,
    current_score: Score,
) -> Option<Reason<'a>> {
    let color = passed.turn();
    let mut analysis = LineAnalysis::new(passed, &variation.moves, color);
    let reason = match (variation.score, analysis.find_mate(library)) {
        (Score::Mate(1..=MAX_MATE_MOVES), Some((evidence, mate))) => {
            evidence.into_reason(ExplanationCause::ThreatenedMate { color, mate })
        }
        _ => {
            // A gain that does not raise the score has compensation.
            let raises_score = variation.score.bounded() - current_score.bounded() >= MIN_THREAT_SCORE;
            let gain =
                analysis.find_gain(library, |_| 0, 0).filter(|gain| gain.evidence.motif.is_some() || raises_score)?;
            gain.into_reason(|claim| ExplanationCause::ThreatenedGain { color, claim })
        }
    };
    Some(Reason { kind: ExplanationKind::Allows, ..reason })
}
