//! The coach's slow work, which the page runs in a worker. Jobs and replies are plain data, with moves in UCI.

use serde::{Deserialize, Serialize};
use tabiya_chess::{Move, Position, Tree, fen, movetext, notation};
use tabiya_engines::Score;
use tabiya_messages::Message;
use tabiya_search::{
    Planner, Problem,
    human::{Model, Situation},
    moves_to_win,
};

const PLAN_NODE_BUDGET: u64 = 1_500;
/// The engine's score may be this many centipawns below the planner's material count, which ignores compensation.
const COMPENSATION_MARGIN: i32 = 250;
/// A larger material gain, in centipawns, is compared with the engine's score as if it were this.
const MAX_COMPARED_GAIN: i32 = 1_000;
const PREDICTION_COUNT: usize = 3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CoachJob {
    fen: String,
    moves: Vec<String>,
    task: CoachTask,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum CoachTask {
    /// Finds the next step of a long-range plan.
    FindPlanStep,
    /// Finds the plan behind the move `uci`. With an engine's `score` for the move, the plan must agree with it.
    ExplainMove { uci: String, score: Option<Score> },
    /// Predicts the moves of players with this `rating`.
    PredictMoves { rating: u32 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlanSummary {
    /// A hint that names no piece.
    pub idea: Message,
    pub explanation: Message,
    pub first_move: String,
    /// The first move, the main defences and the answer to each.
    pub movetext: String,
    /// `None` unless the engine confirms a mate.
    pub moves_to_mate: Option<i32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum CoachReply {
    Plan(PlanSummary),
    /// The likeliest moves, each with its probability.
    Predictions(Vec<(String, f32)>),
}

impl CoachJob {
    /// Creates a job for the position after `moves`.
    pub fn new(start: &Position, moves: &[Move], task: CoachTask) -> CoachJob {
        CoachJob { fen: start.fen(), moves: moves.iter().map(|played| start.uci(*played)).collect(), task }
    }

    /// A prediction needs the model of human play, and takes only milliseconds.
    pub fn is_prediction(&self) -> bool {
        matches!(self.task, CoachTask::PredictMoves { .. })
    }

    /// Returns `None` if there is no plan, or if this is a prediction and `model` is `None`.
    pub fn execute(&self, model: Option<&Model>) -> Option<CoachReply> {
        let (position, moves) = notation::replay(&fen::read(&self.fen).ok()?, &self.moves)?;
        let (plan, moves_to_mate) = match &self.task {
            CoachTask::PredictMoves { rating } => return Some(predict_moves(model?, &position, &moves, *rating)),
            CoachTask::FindPlanStep => (Planner::default().find_next_step(&position)?, None),
            CoachTask::ExplainMove { uci, score } => {
                let only = [notation::read(&position, uci).ok()?];
                let problem = Problem { only: &only, ..Problem::new(&position, PLAN_NODE_BUDGET) };
                let (outcome, plan) = Planner::default().find_plan(&problem);
                let minimum_score = outcome.value.min(MAX_COMPARED_GAIN) - COMPENSATION_MARGIN;
                let moves_to_mate = match (moves_to_win(outcome.value), score) {
                    (Some(_), Some(Score::Mate(move_count @ 1..))) => Some(*move_count),
                    (Some(_), Some(_)) => return None,
                    (_, Some(score)) if score.bounded() < minimum_score => return None,
                    _ => None,
                };
                (plan?, moves_to_mate)
            }
        };
        Some(CoachReply::Plan(PlanSummary {
            first_move: position.uci(plan.tree[plan.tree[Tree::ROOT].next()?].played?),
            movetext: movetext::write(&plan.build_annotated_tree(Message::render)),
            idea: plan.idea,
            explanation: plan.summary,
            moves_to_mate,
        }))
    }
}

fn predict_moves(model: &Model, position: &Position, moves: &[Move], rating: u32) -> CoachReply {
    let last = [0, 1].map(|plies_ago| moves.iter().rev().nth(plies_ago).copied());
    let predictions = model.predict(&Situation { position, last, rating }).into_iter().take(PREDICTION_COUNT);
    CoachReply::Predictions(
        predictions.map(|(candidate, probability)| (position.uci(candidate), probability)).collect(),
    )
}
