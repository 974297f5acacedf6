//! Answers "Why?", "What is threatened?" and "Plan". The caller supplies the engine and the planner.

use tabiya_chess::{
    Color, Move, Position, Tree, get_destination, movetext,
    prelude::*,
    shapes::{Brush, Shape},
};
use tabiya_messages::{Localize, Message};
use tabiya_patterns::Library;

use super::tree_cursor::TreeCursor;
use crate::{
    explanation::{Explanation, ExplanationCause, PrincipalVariation, Reason, explain_move, explain_threat},
    job::{CoachJob, CoachReply, CoachTask, PlanSummary},
};

pub trait CoachBackend {
    /// Returns the engine's best line, which starts with `first_move` if it is given, or `None` if the engine fails.
    fn search_line(
        &self,
        position: &Position,
        first_move: Option<Move>,
    ) -> impl Future<Output = Option<PrincipalVariation>>;

    /// Returns the result of [`CoachJob::execute`].
    fn run_job(&self, job: CoachJob) -> impl Future<Output = Option<CoachReply>>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CoachQuestion {
    /// Why is this move bad?
    Why(Move),
    /// What does the side that is not to move threaten?
    Threat,
    /// What should the side to move aim for?
    Plan,
}

#[derive(Clone, Debug, PartialEq, Localize)]
#[localize(prefix = "analysis-answer")]
pub enum CoachAnswerText {
    #[localize(transparent)]
    Explained(ExplanationCause),
    GoodMove {
        san: String,
    },
    GameOver,
    /// The side to move is in check, so it cannot pass.
    InCheck,
    NoThreat {
        color: Color,
    },
    Plan {
        color: Color,
        explanation: Message,
        moves_to_mate: Option<i32>,
    },
    NoPlan {
        color: Color,
    },
    EngineFailed,
}

#[derive(Clone, Debug)]
pub struct CoachAnswer {
    pub text: CoachAnswerText,
    /// The line to show on the board, separate from the game.
    pub line: Option<TreeCursor>,
}

impl CoachAnswer {
    fn from_text(text: CoachAnswerText) -> CoachAnswer {
        CoachAnswer { text, line: None }
    }

    fn from_reason(reason: Reason<'_>, position: &Position, played: Option<Move>) -> CoachAnswer {
        let (tree, node) = Explanation::from_reason(position, &reason).build_tree(position, played);
        CoachAnswer { text: CoachAnswerText::Explained(reason.cause), line: Some(TreeCursor { tree, node }) }
    }
}

/// For [`CoachQuestion::Why`], `position` precedes the move.
pub async fn answer_question(question: CoachQuestion, position: &Position, backend: &impl CoachBackend) -> CoachAnswer {
    let answer = match question {
        CoachQuestion::Why(played) => answer_why(position, played, backend).await,
        _ if position.is_game_over() => Some(CoachAnswer::from_text(CoachAnswerText::GameOver)),
        CoachQuestion::Threat => answer_threat(position, backend).await,
        CoachQuestion::Plan => answer_plan(position, backend).await,
    };
    answer.unwrap_or(CoachAnswer::from_text(CoachAnswerText::EngineFailed))
}

async fn answer_why(position: &Position, played: Move, backend: &impl CoachBackend) -> Option<CoachAnswer> {
    let played_line = backend.search_line(position, Some(played)).await?;
    let best_line = backend.search_line(position, None).await?;
    Some(match explain_move(Library::shipped(), position, &played_line, &best_line) {
        Some(reason) => CoachAnswer::from_reason(reason, position, Some(played)),
        None => CoachAnswer::from_text(CoachAnswerText::GoodMove { san: position.san(played) }),
    })
}

async fn answer_threat(position: &Position, backend: &impl CoachBackend) -> Option<CoachAnswer> {
    let Some(passed) = position.pass().filter(|passed| !passed.is_game_over()) else {
        return Some(CoachAnswer::from_text(CoachAnswerText::InCheck));
    };
    let current_line = backend.search_line(position, None).await?;
    let passed_line = backend.search_line(&passed, None).await?;
    Some(match explain_threat(Library::shipped(), &passed, &passed_line, -current_line.score) {
        Some(reason) => CoachAnswer::from_reason(reason, &passed, None),
        None => CoachAnswer::from_text(CoachAnswerText::NoThreat { color: passed.turn() }),
    })
}

async fn find_plan(position: &Position, task: CoachTask, backend: &impl CoachBackend) -> Option<PlanSummary> {
    match backend.run_job(CoachJob::new(position, &[], task)).await? {
        CoachReply::Plan(plan) => Some(plan),
        CoachReply::Predictions(_) => None,
    }
}

/// Without a long-range plan, the planner explains the engine's move, so that no plan is offered for a bad move.
async fn answer_plan(position: &Position, backend: &impl CoachBackend) -> Option<CoachAnswer> {
    let color = position.turn();
    let mut plan = find_plan(position, CoachTask::FindPlanStep, backend).await;
    if plan.is_none() {
        let best_line = backend.search_line(position, None).await?;
        let uci = position.uci(*best_line.moves.first()?);
        plan = find_plan(position, CoachTask::ExplainMove { uci, score: Some(best_line.score) }, backend).await;
    }
    let Some(PlanSummary { explanation, movetext, moves_to_mate, .. }) = plan else {
        return Some(CoachAnswer::from_text(CoachAnswerText::NoPlan { color }));
    };
    let mut tree = movetext::read(position.clone(), &movetext).ok()?;
    let first_move = tree[tree[Tree::ROOT].next()?].played?;
    tree[Tree::ROOT].notes.shapes = vec![Shape::arrow(Brush::Green, first_move.from()?, get_destination(first_move))];
    Some(CoachAnswer {
        text: CoachAnswerText::Plan { color, explanation, moves_to_mate },
        line: Some(TreeCursor { tree, node: Tree::ROOT }),
    })
}
