//! Goals that take several moves while the opponent passes: stars, captures and promotion.

use std::collections::{HashSet, VecDeque};

use tabiya_chess::{Move, Position, get_destination, prelude::*};
use tabiya_search::exchange;

use super::{
    blunder::assess_allowed_capture, feedback::FeedbackMessage, move_assessment::MoveAssessment,
    step_progress::StepProgress, verdict::Verdict,
};
use crate::lesson::{Goal, SoloGoal, Step, Task};

/// The maximum number of moves that one route search may generate.
const NODE_LIMIT: u32 = 250_000;

enum RouteSearchResult {
    Found { first_move: Move, length: u32 },
    Unreachable,
    NodeLimitExceeded,
}

/// A solo goal with its constraints.
#[derive(Clone, Copy)]
pub(super) struct SoloTask {
    goal: SoloGoal,
    /// Counted from the start of the step.
    move_limit: Option<u32>,
    /// No move may leave a piece where the opponent could win it.
    requires_safety: bool,
}

impl SoloTask {
    pub(super) fn new(goal: SoloGoal, move_limit: Option<u32>, requires_safety: bool) -> SoloTask {
        SoloTask { goal, move_limit, requires_safety }
    }

    /// `move_count` is the number of moves that the learner made before `m`.
    pub(super) fn assess_move(self, step: &Step, move_count: u32, position: &Position, m: Move) -> MoveAssessment {
        let after = position.after(m);
        let move_count = move_count + 1;
        if let Some((opponent_position, capture)) = find_threatened_capture(&after).filter(|_| self.requires_safety) {
            return assess_allowed_capture(&opponent_position, capture);
        }
        let Some(goal) = get_remaining_goal(self.goal, m, &after) else { return assess_last_move(step, move_count) };
        if let RouteSearchResult::Unreachable = (SoloTask { goal, ..self }).search_route(&after, move_count) {
            return MoveAssessment::create_wrong(match (self.move_limit, goal) {
                (Some(move_count), _) => FeedbackMessage::MoveLimitUnreachable { move_count },
                (None, SoloGoal::Stars(_)) => FeedbackMessage::StarsUnreachable,
                (None, SoloGoal::CaptureAll) => FeedbackMessage::CapturesUnreachable,
                (None, SoloGoal::Promote) => FeedbackMessage::PromotionUnreachable,
            });
        }
        let goal = Goal::Solo { aim: goal, moves: self.move_limit, safe: self.requires_safety };
        MoveAssessment::create_partial_solution(StepProgress::Goal { goal, move_count })
    }

    pub(super) fn find_best_move(self, move_count: u32, position: &Position) -> Option<Move> {
        match self.search_route(position, move_count) {
            RouteSearchResult::Found { first_move, .. } => Some(first_move),
            RouteSearchResult::Unreachable | RouteSearchResult::NodeLimitExceeded => None,
        }
    }

    /// Finds a shortest route by breadth-first search. `move_count` moves of the limit are already used.
    fn search_route(self, position: &Position, move_count: u32) -> RouteSearchResult {
        let mut visited = HashSet::new();
        let mut queue = VecDeque::from([(position.clone(), self.goal, None, 1)]);
        let mut node_count = 0;
        while let Some((position, goal, first_move, length)) = queue.pop_front() {
            if self.move_limit.is_some_and(|limit| length > limit.saturating_sub(move_count)) {
                break;
            }
            for m in position.legal_moves() {
                node_count += 1;
                let after = position.after(m);
                let remaining_goal = get_remaining_goal(goal, m, &after);
                if !visited.insert((after.board().clone(), remaining_goal))
                    || (self.requires_safety && find_threatened_capture(&after).is_some())
                {
                    continue;
                }
                let first_move = first_move.unwrap_or(m);
                match remaining_goal {
                    Some(goal) => queue.push_back((after, goal, Some(first_move), length + 1)),
                    None => return RouteSearchResult::Found { first_move, length },
                }
            }
            if node_count > NODE_LIMIT {
                return RouteSearchResult::NodeLimitExceeded;
            }
        }
        RouteSearchResult::Unreachable
    }
}

/// Returns what remains of `goal` after `m`, or `None` if `m` reaches it.
fn get_remaining_goal(goal: SoloGoal, m: Move, after: &Position) -> Option<SoloGoal> {
    match goal {
        SoloGoal::Stars(stars) => {
            Some(stars.without(get_destination(m))).filter(|stars| stars.any()).map(SoloGoal::Stars)
        }
        SoloGoal::CaptureAll => (after.them() & !after.board().kings()).any().then_some(goal),
        SoloGoal::Promote => (!m.is_promotion()).then_some(goal),
    }
}

/// Returns `position` with the opponent to move, and the opponent's best capture in it.
fn find_threatened_capture(position: &Position) -> Option<(Position, Move)> {
    let opponent_position = position.with_turn(!position.turn());
    exchange::best_capture(&opponent_position).map(|(capture, _)| (opponent_position, capture))
}

/// Accepts a route of `move_count` moves, and mentions a shorter one if there is any.
fn assess_last_move(step: &Step, move_count: u32) -> MoveAssessment {
    let solved = MoveAssessment::new(Verdict::Solves);
    if let Task::Goal(Goal::Solo { aim, safe, .. }) = step.task
        && let RouteSearchResult::Found { length, .. } =
            SoloTask::new(aim, Some(move_count - 1), safe).search_route(&step.position, 0)
    {
        return solved.with_message(FeedbackMessage::ShorterRoute { move_count, minimum_count: length });
    }
    solved
}
