//! Confirms or overturns a provisional `Wrong` verdict with an engine's evaluations.

use tabiya_chess::Position;
use tabiya_search::exchange;

use super::{
    evaluation::{MoveEvaluation, MoveReason},
    feedback::FeedbackMessage,
    move_assessment::MoveAssessment,
    playback::PlaybackMove,
    verdict::Verdict,
};
use crate::lesson::Step;

/// The learner's move and the reply.
const DEFAULT_PLY_COUNT: usize = 2;

/// `evaluations` holds those of the learner's move and of the solution, or nothing if the engine is unavailable.
pub(crate) fn apply_evaluations(
    step: &Step,
    mut assessment: MoveAssessment,
    position: &Position,
    evaluations: &[MoveEvaluation],
) -> MoveAssessment {
    let [played, solution, ..] = evaluations else {
        return MoveAssessment::create_good(FeedbackMessage::NoEngineForVerdict);
    };
    if played.is_as_good_as(solution) {
        return assess_equal_move(step, played, solution);
    }
    // The refutation of a failed mate is more relevant than any other reason.
    if !assessment.feedback.is_empty() && (played.reason.is_none() || solution.is_mating()) {
        return assessment;
    }
    let (message, ply_count) = match played.reason.clone() {
        Some(MoveReason::Explained { message, ply_count }) => (Some(FeedbackMessage::Explanation(message)), ply_count),
        Some(MoveReason::MissedMate) => (Some(FeedbackMessage::MissedMate), DEFAULT_PLY_COUNT),
        Some(MoveReason::MissedMaterial) => (Some(FeedbackMessage::MissedMaterial), DEFAULT_PLY_COUNT),
        None => (describe_outcome(played, solution).filter(|_| step.wrong.is_none()), DEFAULT_PLY_COUNT),
    };
    let refutation: Vec<PlaybackMove> = played.replay_moves(position).into_iter().take(ply_count).skip(1).collect();
    let provisional_feedback = std::mem::take(&mut assessment.feedback);
    // A capture that the engine confirms is mentioned even if the missed gain is larger.
    if let Some(MoveReason::MissedMaterial) = played.reason
        && let Some(reply) = refutation.first().and_then(|playback| playback.played)
    {
        if assessment.playback.first().is_some_and(|playback| playback.played == Some(reply)) {
            assessment.feedback = provisional_feedback;
        } else if let Some(m) = played.get_first_move(position)
            && m.to() == reply.to()
            && exchange::taken(m) == exchange::taken(reply)
        {
            assessment.feedback.push(FeedbackMessage::OnlyTrade);
        }
    }
    assessment.feedback.extend(message);
    assessment.feedback.extend(step.wrong.as_deref().and_then(FeedbackMessage::from_authored_text));
    assessment.playback = refutation;
    assessment
}

/// Assesses a move whose score is within the margin of the solution's. Only a mate equals a mate.
fn assess_equal_move(step: &Step, played: &MoveEvaluation, solution: &MoveEvaluation) -> MoveAssessment {
    if solution.is_mating() && !played.is_mating() {
        MoveAssessment::create_good(FeedbackMessage::MateAvailable)
    } else if step.any_good {
        MoveAssessment::new(Verdict::Solves).with_message(FeedbackMessage::EquallyGood)
    } else if solution.is_mating() {
        MoveAssessment::create_good(FeedbackMessage::FasterMate)
    } else {
        MoveAssessment::new(Verdict::Good)
    }
}

fn describe_outcome(played: &MoveEvaluation, solution: &MoveEvaluation) -> Option<FeedbackMessage> {
    match (played.get_outcome_sign(), solution.get_outcome_sign()) {
        (-1, 0..) => Some(FeedbackMessage::NowLost),
        (1, 1) => Some(FeedbackMessage::StillWinning),
        (0, 1) => Some(FeedbackMessage::NowDrawn),
        _ => None,
    }
}
