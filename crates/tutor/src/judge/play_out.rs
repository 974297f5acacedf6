//! Playing a position out against the engine, to win it or to hold it.

use tabiya_chess::{Move, Position, Status, StatusDescription, Tree, prelude::*};

use super::{
    engine_query::EngineQuery, evaluation::MoveEvaluation, feedback::FeedbackMessage, move_assessment::MoveAssessment,
    step_progress::StepProgress, verdict::Verdict,
};
use crate::lesson::PlayOutGoal;

/// In centipawns. A lower score means that the win is gone.
const MIN_WINNING_SCORE: i32 = 50;
/// In centipawns. This score or a lower one means that the draw is gone.
const MAX_LOSING_SCORE: i32 = -500;

/// Returns `None` unless `moves` end the game or reach the move limit of `goal`.
pub(crate) fn assess_ending(goal: PlayOutGoal, start: &Position, moves: &[Move]) -> Option<MoveAssessment> {
    let tree = Tree::of_line(start, moves);
    let end = tree.end_of(Tree::ROOT);
    let status = tree.status(end);
    let position = &tree[end].position;
    let (is_solved, message) = if status == Status::Ongoing {
        let move_count = goal.moves.filter(|limit| moves.len() >= 2 * *limit as usize)?;
        if goal.win {
            (false, FeedbackMessage::MoveLimitReached { move_count })
        } else {
            (true, FeedbackMessage::PositionHeld { move_count })
        }
    } else {
        let is_solved = if status.is_draw() { !goal.win } else { position.turn() != start.turn() };
        (is_solved, FeedbackMessage::GameStatus(StatusDescription::new(status, position)))
    };
    let mut assessment =
        MoveAssessment::new(if is_solved { Verdict::Solves } else { Verdict::Wrong }).with_message(message);
    if status.is_draw() && goal.win {
        assessment.feedback.push(FeedbackMessage::WinRequired);
    }
    // These endings depend on the whole game, so taking back one move cannot avoid them.
    assessment.restarts_step = !is_solved && matches!(status, Status::Ongoing | Status::Threefold | Status::FiftyMoves);
    Some(assessment)
}

/// The query for the opponent's reply to `moves`.
pub(crate) fn create_reply_query(goal: PlayOutGoal, start: &Position, moves: &[Move]) -> EngineQuery {
    if goal.follows_plan() {
        EngineQuery::for_reply_and_plan(start, moves)
    } else {
        EngineQuery::for_best_moves(start, moves, 1)
    }
}

/// Assesses the last of `moves`, given the engine's `evaluation` of its reply.
/// If `is_hinted`, the move came from a hint, and no score makes it wrong.
pub(crate) fn assess_with_reply(
    goal: PlayOutGoal,
    start: &Position,
    mut moves: Vec<Move>,
    evaluation: Option<&MoveEvaluation>,
    is_hinted: bool,
) -> MoveAssessment {
    let position = moves.iter().fold(start.clone(), |position, m| position.after(*m));
    let reply = evaluation.and_then(|evaluation| evaluation.get_first_move(&position));
    let (Some(evaluation), Some(reply)) = (evaluation, reply) else {
        return MoveAssessment::create_good(FeedbackMessage::NoEngineForReply);
    };
    moves.push(reply);
    let learner_score = -evaluation.score.bounded();
    let lost_result = if goal.win {
        (learner_score < MIN_WINNING_SCORE).then_some(FeedbackMessage::WinLost)
    } else {
        (learner_score <= MAX_LOSING_SCORE).then_some(FeedbackMessage::DrawLost)
    };
    let assessment = match (assess_ending(goal, start, &moves), lost_result.filter(|_| !is_hinted)) {
        (Some(ending), None) => ending,
        (Some(ending), Some(_)) if ending.verdict == Verdict::Wrong => ending,
        (_, Some(message)) => MoveAssessment::create_wrong(message),
        (None, None) => {
            let mut assessment = MoveAssessment::create_partial_solution(StepProgress::PlayOut { goal, moves });
            if let Some(step) = evaluation.get_explanation() {
                assessment.feedback.push(FeedbackMessage::NextPlanStep { step });
            }
            assessment
        }
    };
    assessment.with_reply(&position, reply)
}
