//! The checks that need an engine: solutions are sound, and no good answer is missing or marked wrong.

use tabiya_chess::{Move, NodeId, Tree, prelude::*};
use tabiya_engines::Score;
use tabiya_messages::List;

use super::problem::LessonProblem;
use crate::{
    Diagnostic,
    judge::{EngineQuery, MoveEvaluation, Verdict, line},
    lesson::{PlayOutGoal, Script, Step, Task},
};

/// The number of the engine's best moves that are compared with the author's.
const CANDIDATE_COUNT: usize = 4;
/// A solution may lose this many points of win% against the best move.
const MAX_WIN_PERCENT_LOSS: f64 = 10.0;

/// Returns an evaluation for each line of a query, the best first.
pub type Oracle<'a, E> = &'a mut dyn FnMut(&EngineQuery) -> Result<Vec<MoveEvaluation>, E>;

/// Moves as good as the solution that the author has not listed in one position.
#[derive(Clone, Debug)]
pub struct UnlistedMoves {
    /// The node of the step's line that they are played from.
    pub parent: NodeId,
    pub moves: Vec<Move>,
    pub diagnostic: Diagnostic,
}

#[derive(Clone, Debug, Default)]
pub struct SoundnessReport {
    pub diagnostics: Vec<Diagnostic>,
    /// Separate, because the studio offers them instead, and a tablebase rates all moves that keep the result equally.
    pub unlisted_moves: Vec<UnlistedMoves>,
}

/// Makes no query for a step on the rules, or for a board without kings.
pub fn check_soundness<E>(step: &Step, oracle: Oracle<'_, E>) -> Result<SoundnessReport, E> {
    let mut report = SoundnessReport::default();
    match &step.task {
        _ if step.rules || step.position.as_chess().is_none() => {}
        Task::Line(script) => {
            for parent in list_learner_turns(&script.tree) {
                check_learner_turn(script, parent, oracle, &mut report)?;
            }
        }
        Task::PlayOut(goal) => {
            let best = oracle(&EngineQuery::for_best_moves(&step.position, &[], 1))?.pop();
            let problem = best.and_then(|best| find_play_out_problem(*goal, &best));
            report.diagnostics.extend(problem.map(|problem| Diagnostic::new(step.line, problem)));
        }
        _ => {}
    }
    Ok(report)
}

/// Returns the nodes of correct lines at which the learner is to move.
fn list_learner_turns(tree: &Tree) -> impl Iterator<Item = NodeId> {
    line::list_reachable_nodes(tree).into_iter().filter(|id| {
        line::get_marked_verdict(tree, *id) == Verdict::Solves
            && tree[*id].next().is_some_and(|next| line::is_learner_move(tree, next))
    })
}

fn find_play_out_problem(goal: PlayOutGoal, best: &MoveEvaluation) -> Option<LessonProblem> {
    if !goal.win {
        return (best.get_outcome_sign() < 0).then_some(LessonProblem::NoDraw);
    }
    match (best.score, goal.moves) {
        _ if best.get_outcome_sign() < 1 => Some(LessonProblem::NoWin),
        (Score::Mate(length), Some(limit)) if length > limit as i32 => Some(LessonProblem::NoMateWithinLimit),
        _ => None,
    }
}

/// Compares the moves that are listed at `parent` with each other and with the engine's best.
fn check_learner_turn<E>(
    script: &Script,
    parent: NodeId,
    oracle: Oracle<'_, E>,
    report: &mut SoundnessReport,
) -> Result<(), E> {
    let tree = &script.tree;
    let position = &tree[parent].position;
    let mut listed = Vec::new();
    for child in tree[parent].children() {
        if let Some(played) = tree[*child].played {
            listed
                .extend(oracle(&EngineQuery::for_move(position, played))?.pop().map(|evaluation| (*child, evaluation)));
        }
    }
    let Some((main_node, solution)) = listed.first() else { return Ok(()) };
    // A forced mate is already proved, and the player itself judges other mates.
    let candidates = match line::find_mate_length(tree, parent) {
        Some(_) => Vec::new(),
        None => oracle(&EngineQuery::for_best_moves(position, &[], CANDIDATE_COUNT))?,
    };
    let best = candidates.first().unwrap_or(solution);
    for (child, evaluation) in &listed {
        let san = tree.san(*child);
        let better_move = best.get_first_move(position).filter(|best_move| Some(*best_move) != tree[*child].played);
        let problem = match (line::get_marked_verdict(tree, *child), better_move) {
            (Verdict::Wrong, _) if evaluation.is_as_good_as(solution) => {
                LessonProblem::RejectedGoodMove { san, solution: tree.san(*main_node) }
            }
            (Verdict::Solves | Verdict::Good, Some(better_move))
                if evaluation.compute_win_percent_loss(best) > MAX_WIN_PERCENT_LOSS =>
            {
                let score = evaluation.score.to_string();
                LessonProblem::UnsoundMove {
                    san,
                    score,
                    best: position.san(better_move),
                    best_score: best.score.to_string(),
                }
            }
            _ => continue,
        };
        report.diagnostics.push(Diagnostic::new(script.line_of(*child), problem));
    }
    let moves: Vec<Move> = candidates
        .iter()
        .filter(|candidate| candidate.is_as_good_as(solution))
        .filter_map(|candidate| candidate.get_first_move(position))
        .filter(|candidate| tree.child(parent, *candidate).is_none() && !position.after(*candidate).is_checkmate())
        .collect();
    if !moves.is_empty() && solution.compute_win_percent_loss(best) <= MAX_WIN_PERCENT_LOSS {
        let names = List::or(moves.iter().map(|unlisted| position.san(*unlisted)));
        let problem = LessonProblem::UnlistedMoves { moves: names, solution: tree.san(*main_node) };
        let diagnostic = Diagnostic::new(script.line_of(*main_node), problem);
        report.unlisted_moves.push(UnlistedMoves { parent, moves, diagnostic });
    }
    Ok(())
}
