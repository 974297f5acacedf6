//! Blunders that one reply refutes.

use tabiya_chess::{Move, Position, Role, Status, StatusDescription, prelude::*};
use tabiya_search::exchange;

use super::{feedback::FeedbackMessage, move_assessment::MoveAssessment};

/// Returns an assessment if `m` stalemates, allows mate in one, or loses material to a capture.
pub(super) fn find_blunder(position: &Position, m: Move) -> Option<MoveAssessment> {
    let after = position.after(m);
    if after.turn() == position.turn() {
        return None;
    }
    if Status::of(&after, std::iter::empty()) == Status::Stalemate {
        return Some(assess_game_end(&after));
    }
    if let Some(mate) = after.legal_moves().into_iter().find(|reply| after.after(*reply).is_checkmate()) {
        let message = FeedbackMessage::AllowsMate { color: after.turn(), mate: mate.into() };
        let mut assessment = MoveAssessment::create_wrong(message).with_reply(&after, mate);
        assessment.is_final = true;
        return Some(assessment);
    }
    let (capture, gain) = exchange::best_capture(&after)?;
    (gain > exchange::taken(m)).then(|| assess_allowed_capture(&after, capture))
}

/// A wrong move that leaves the opponent with no move in `position`.
pub(super) fn assess_game_end(position: &Position) -> MoveAssessment {
    let status = Status::of(position, std::iter::empty());
    MoveAssessment::create_wrong(FeedbackMessage::GameStatus(StatusDescription::new(status, position)))
}

/// A wrong move that the opponent refutes with `capture` in `position`.
pub(super) fn assess_allowed_capture(position: &Position, capture: Move) -> MoveAssessment {
    let color = position.turn();
    let message = if capture.is_en_passant() {
        FeedbackMessage::AllowsEnPassant { color }
    } else {
        let victim = capture.capture().unwrap_or(Role::Pawn);
        FeedbackMessage::AllowsCapture { color, attacker: capture.role(), victim, square: capture.to() }
    };
    MoveAssessment::create_wrong(message).with_reply(position, capture)
}
