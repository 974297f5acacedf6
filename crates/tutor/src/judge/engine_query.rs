//! The tutor's queries to an engine, the planner and the pattern matcher.

use tabiya_chess::{Move, Position, fen, notation, prelude::*};
use tabiya_coach::job::{CoachJob, CoachTask};
use tabiya_engines::{Limit, Request};
use tabiya_messages::Localize;
use tabiya_patterns::{Library, PositionLine, StepLimitExceeded, SyntaxProblem};
use tabiya_search::exchange;

use super::evaluation::MoveEvaluation;
use crate::lesson::PatternGoal;

/// Searches are limited by nodes, so that a verdict does not depend on the device.
const NODES_PER_LINE: u64 = 150_000;

#[derive(Clone, Debug, PartialEq)]
pub struct EngineQuery {
    pub(super) fen: String,
    /// In UCI, like `search_move`.
    moves: Vec<String>,
    /// Restricts the search to this move.
    search_move: Option<String>,
    line_count: usize,
    kind: EngineQueryKind,
}

#[derive(Clone, Debug, PartialEq)]
enum EngineQueryKind {
    Search,
    /// The moves that match a pattern. It needs no engine.
    PatternMatches(PatternGoal),
    /// The planner's explanation of `search_move`. It needs no engine.
    MoveIdea,
    /// The next move of a long-range plan, or else the engine's best move.
    PlanStep,
    /// The engine's best move, and the step of a long-range plan that follows it.
    ReplyAndPlan,
}

#[derive(Clone, Debug, PartialEq, Localize)]
#[localize(prefix = "pattern-query")]
pub enum PatternQueryError {
    InvalidPattern {
        cause: SyntaxProblem,
    },
    #[localize(transparent)]
    StepLimit(StepLimitExceeded),
}

impl std::error::Error for PatternQueryError {}

impl EngineQuery {
    /// Asks for the `line_count` best moves in the position after `moves`.
    pub fn for_best_moves(start: &Position, moves: &[Move], line_count: usize) -> EngineQuery {
        EngineQuery {
            fen: start.fen(),
            moves: moves.iter().map(|m| start.uci(*m)).collect(),
            search_move: None,
            line_count,
            kind: EngineQueryKind::Search,
        }
    }

    pub fn for_move(position: &Position, m: Move) -> EngineQuery {
        EngineQuery { search_move: Some(position.uci(m)), ..EngineQuery::for_best_moves(position, &[], 1) }
    }

    pub fn for_pattern(position: &Position, goal: &PatternGoal) -> EngineQuery {
        EngineQuery::for_best_moves(position, &[], 1).with_kind(EngineQueryKind::PatternMatches(goal.clone()))
    }

    pub(crate) fn for_move_idea(position: &Position, m: Move) -> EngineQuery {
        EngineQuery::for_move(position, m).with_kind(EngineQueryKind::MoveIdea)
    }

    pub(crate) fn for_plan_step(start: &Position, moves: &[Move]) -> EngineQuery {
        EngineQuery::for_best_moves(start, moves, 1).with_kind(EngineQueryKind::PlanStep)
    }

    pub(super) fn for_reply_and_plan(start: &Position, moves: &[Move]) -> EngineQuery {
        EngineQuery::for_best_moves(start, moves, 1).with_kind(EngineQueryKind::ReplyAndPlan)
    }

    fn with_kind(mut self, kind: EngineQueryKind) -> EngineQuery {
        self.kind = kind;
        self
    }

    /// Returns `None` if the query has no engine search, or its position is not one of standard chess.
    pub fn to_request(&self, id: u64) -> Option<Request> {
        let start = fen::read(&self.fen).ok().filter(|_| self.kind != EngineQueryKind::MoveIdea)?;
        let (position, moves) = notation::replay(&start, &self.moves)?;
        let limit = Limit::Nodes(NODES_PER_LINE * self.line_count as u64);
        let mut request = Request::new(id, &start, &moves, limit).ok()?;
        request.only = self.search_move.iter().flat_map(|uci| notation::read(&position, uci)).collect();
        request.lines = self.line_count;
        request.fresh = true;
        Some(request)
    }

    /// Returns the planner's job before the engine's search (`evaluation` is `None`) or after it.
    pub(super) fn to_planner_job(&self, evaluation: Option<&MoveEvaluation>) -> Option<CoachJob> {
        let task = match (&self.kind, evaluation) {
            (EngineQueryKind::MoveIdea, None) => CoachTask::ExplainMove { uci: self.search_move.clone()?, score: None },
            (EngineQueryKind::PlanStep, None) | (EngineQueryKind::ReplyAndPlan, Some(_)) => CoachTask::FindPlanStep,
            _ => return None,
        };
        let start = fen::read(&self.fen).ok()?;
        let reply = evaluation.and_then(|evaluation| evaluation.moves.first());
        let (_, moves) = notation::replay(&start, self.moves.iter().chain(reply))?;
        Some(CoachJob::new(&start, &moves, task))
    }

    /// Lists the moves that match, by descending exchange value. Returns `None` unless this is a pattern query.
    pub fn find_pattern_matches(&self) -> Option<Result<Vec<MoveEvaluation>, PatternQueryError>> {
        let EngineQueryKind::PatternMatches(goal) = &self.kind else { return None };
        Some(list_matching_moves(&fen::read_teaching(&self.fen).ok()?, goal))
    }
}

fn list_matching_moves(position: &Position, goal: &PatternGoal) -> Result<Vec<MoveEvaluation>, PatternQueryError> {
    let pattern = Library::shipped()
        .query(&goal.pattern)
        .map_err(|error| PatternQueryError::InvalidPattern { cause: error.cause })?;
    let mut moves = position.legal_moves();
    moves.retain(|m| !goal.safe || exchange::gain(position, *m) >= 0);
    moves.sort_by_key(|m| -exchange::gain(position, *m));
    let mut evaluations = Vec::new();
    for m in moves {
        let mut line = PositionLine::new(position, &[m]);
        if let Some(found) = pattern.find_for(&mut line, 1, position.turn()).map_err(PatternQueryError::StepLimit)? {
            let explanation = pattern.has_sentence().then(|| pattern.describe_match(&line, &found));
            evaluations.push(MoveEvaluation::from_explained_move(position.uci(m), explanation));
        }
    }
    Ok(evaluations)
}
