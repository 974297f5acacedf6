//! Goals that any move may meet.

use tabiya_chess::{
    Move, Position, Role,
    phrases::describe_occupant,
    prelude::*,
    shapes::{Brush, Shape},
};
use tabiya_search::{exchange, mate::MateSearch};

use super::{
    blunder::{assess_game_end, find_blunder},
    feedback::{EscapeMethod, FeedbackMessage},
    move_assessment::MoveAssessment,
    solo_goal::SoloTask,
    step_progress::StepProgress,
    verdict::Verdict,
};
use crate::lesson::{Escape, Goal, Step};

/// Sufficient to prove a mate in three on a full board.
pub(super) const MATE_PROOF_NODES: u64 = 5_000_000;
/// The node limit of the search for a slower mate, which runs after every wrong move.
const SLOWER_MATE_NODES: u64 = 30_000;

/// `move_count` is the number of moves that the learner made before `m`.
pub(super) fn assess_move(step: &Step, goal: Goal, move_count: u32, position: &Position, m: Move) -> MoveAssessment {
    let after = position.after(m);
    let solved = MoveAssessment::new(Verdict::Solves);
    match goal {
        Goal::Solo { aim, moves, safe } => SoloTask::new(aim, moves, safe).assess_move(step, move_count, position, m),
        Goal::Mate(move_limit) => assess_mating_move(position, m, move_limit),
        Goal::Stalemate if after.is_stalemate() => solved,
        Goal::Stalemate if after.is_checkmate() => MoveAssessment::create_good(FeedbackMessage::MateInsteadOfStalemate),
        Goal::Stalemate => match after.legal_moves().first() {
            Some(reply) => MoveAssessment::create_wrong(FeedbackMessage::NotStalemate { color: !position.turn() })
                .with_reply(&after, *reply),
            None => MoveAssessment::new(Verdict::Wrong),
        },
        _ if after.is_checkmate() => solved,
        Goal::Check { .. } if !after.is_check() => MoveAssessment::create_wrong(FeedbackMessage::NotCheck),
        Goal::Check { safe } => match find_blunder(position, m).filter(|_| safe) {
            Some(mut blunder) => {
                blunder.feedback.insert(0, FeedbackMessage::UnsafeCheck);
                blunder
            }
            None => solved,
        },
        Goal::Escape(escape) => assess_escape(position, m, escape),
        Goal::Safe => find_blunder(position, m).or_else(|| find_postponed_loss(position, m)).unwrap_or(solved),
    }
}

/// Returns an assessment if `m` gives check but leaves a piece attacked.
fn find_postponed_loss(position: &Position, m: Move) -> Option<MoveAssessment> {
    let after = position.after(m);
    let king = after.checked_king()?;
    let (capture, _) = exchange::best_capture(&after.without(king)).filter(|(_, gain)| *gain > exchange::taken(m))?;
    let piece = describe_occupant(&after, capture.to());
    let mut assessment = MoveAssessment::create_good(FeedbackMessage::StillAttacked { piece });
    assessment.shapes.extend(capture.from().map(|from| Shape::arrow(Brush::Red, from, capture.to())));
    Some(assessment)
}

fn assess_escape(position: &Position, m: Move, escape: Escape) -> MoveAssessment {
    let captures_checker = position.checkers().contains(m.to())
        || (m.is_en_passant() && position.checkers().intersects(position.board().pawns()));
    let played = match m.role() {
        _ if captures_checker => EscapeMethod::Capture,
        Role::King => EscapeMethod::KingMove,
        _ => EscapeMethod::Block,
    };
    match EscapeMethod::from_goal(escape) {
        Some(expected) if expected != played => {
            MoveAssessment::create_good(FeedbackMessage::WrongEscape { played, expected })
        }
        _ => MoveAssessment::new(Verdict::Solves),
    }
}

/// Assesses a move that must mate within `move_limit` moves.
pub(super) fn assess_mating_move(position: &Position, m: Move, move_limit: u32) -> MoveAssessment {
    let after = position.after(m);
    if after.is_checkmate() {
        return MoveAssessment::new(Verdict::Solves);
    }
    let mut search = MateSearch::new(MATE_PROOF_NODES);
    let is_key_move = search.is_key(position, m, move_limit) == Ok(true);
    let Ok(Some(defence)) = search.best_defence(&after, move_limit - 1) else { return assess_game_end(&after) };
    if is_key_move {
        let progress = StepProgress::Goal { goal: Goal::Mate(move_limit - 1), move_count: 0 };
        return MoveAssessment::create_partial_solution(progress).with_reply(&after, defence);
    }
    let cause = describe_defence(&after, defence, move_limit);
    let mut search = MateSearch::new(SLOWER_MATE_NODES);
    let assessment = if (1..=2).any(|extra| search.is_key(position, m, move_limit + extra) == Ok(true)) {
        MoveAssessment::create_good(cause).with_message(FeedbackMessage::FasterMateIn { move_count: move_limit })
    } else if let Some(blunder) = find_blunder(position, m).filter(|_| !after.is_check()) {
        return blunder;
    } else {
        MoveAssessment::create_wrong(cause)
    };
    if move_limit == 1 && !after.is_check() { assessment } else { assessment.with_reply(&after, defence) }
}

/// States why there is no mate within `move_limit` moves, given the opponent's `defence` in `position`.
fn describe_defence(position: &Position, defence: Move, move_limit: u32) -> FeedbackMessage {
    let color = position.turn();
    if move_limit > 1 {
        FeedbackMessage::MateDefended { color, defence: defence.into() }
    } else if !position.is_check() {
        FeedbackMessage::MateNeedsCheck
    } else if defence.is_capture() {
        FeedbackMessage::CheckerCaptured { color, capture: defence.into() }
    } else if defence.role() == Role::King {
        FeedbackMessage::KingEscapes { square: defence.to() }
    } else {
        FeedbackMessage::CheckBlocked { color, blocker: defence.role(), square: defence.to() }
    }
}

pub(super) fn find_best_move(step: &Step, goal: Goal, move_count: u32, position: &Position) -> Option<Move> {
    match goal {
        Goal::Solo { aim, moves, safe } => SoloTask::new(aim, moves, safe).find_best_move(move_count, position),
        Goal::Mate(move_limit) => {
            MateSearch::new(MATE_PROOF_NODES).fastest(position, move_limit).ok()?.map(|(key_move, _)| key_move)
        }
        _ => {
            let is_solution = |m: &Move| assess_move(step, goal, move_count, position, *m).verdict == Verdict::Solves;
            // Among the solutions, prefer one that loses no material.
            let rank_move = |m: &Move| (find_blunder(position, *m).is_none(), exchange::gain(position, *m));
            position.legal_moves().into_iter().filter(is_solution).max_by_key(rank_move)
        }
    }
}
