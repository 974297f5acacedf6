//! Extracts a confirmed plan, and its variations, from a finished search.

use std::ops::Range;

use tabiya_chess::{NodeId, Tree};
use tabiya_messages::Message;
use tabiya_patterns::plans::{ActivePlan, PlanGoal};

use super::plan_search::PlanSearch;
use crate::{evaluation, problem::moves_to_win};

/// The maximum number of defences in an explanation.
const MAX_DEFENCES: usize = 3;
/// The smallest gain that confirms a plan, in centipawns.
const MIN_GAIN: i32 = 100;

/// A plan that the search has confirmed.
#[derive(Clone, Debug)]
pub struct PlanExplanation {
    pub name: String,
    /// A hint that names no piece.
    pub idea: Message,
    /// The plan's sentence about its first move.
    pub summary: Message,
    /// The first move, the main defences and the play after each. It has no comments.
    pub tree: Tree,
    /// Each move in `tree` that carries on the plan, with its sentence.
    pub continuations: Vec<(NodeId, Message)>,
}

impl PlanExplanation {
    /// Returns `tree` with each continuation's sentence as a comment.
    pub fn build_annotated_tree(&self, render: impl Fn(&Message) -> String) -> Tree {
        let mut tree = self.tree.clone();
        for (id, sentence) in &self.continuations {
            tree[*id].notes.text = render(sentence);
        }
        tree
    }
}

/// Returns the expanded children of the node `id`, the best first.
fn list_children(search: &PlanSearch<'_>, id: usize) -> Vec<usize> {
    let node = &search.nodes[id];
    let others = node.proposals.iter().filter_map(|proposal| proposal.child).filter(|child| Some(*child) != node.best);
    node.best.into_iter().chain(others).collect()
}

/// Returns every move that the search made, the best first.
pub(super) fn build_search_tree(search: &PlanSearch<'_>) -> Tree {
    let mut tree = Tree::new(search.problem.start.clone());
    let mut pending = vec![(0, Tree::ROOT)];
    while let Some((id, tree_id)) = pending.pop() {
        for child in list_children(search, id) {
            pending.extend(search.nodes[child].played.map(|played| (child, tree.play(tree_id, played))));
        }
    }
    tree
}

/// Returns the sentence of the first of `rules` that the best move at the node `id` meets.
fn describe_best_move(
    search: &PlanSearch<'_>,
    id: usize,
    mut rules: Range<usize>,
    plan: Option<&ActivePlan>,
) -> Option<Message> {
    let best_move = search.nodes[search.nodes[id].best?].played?;
    let (mut line, _) = search.build_context(id);
    let mut evaluator = search.book.create_evaluator(&mut line).ok()?;
    evaluator.consider(best_move, &[]).ok()?;
    rules.find_map(|rule| evaluator.describe_rule(rule, plan))
}

/// Returns `None` if the plan has `then` rules, and none of them answers a main defence.
fn explain_plan(search: &PlanSearch<'_>, first_node: usize, active_plan: &ActivePlan) -> Option<PlanExplanation> {
    let plan = &search.book.plans[active_plan.plan];
    let first_rule = plan.rules.start;
    let continuation_rules = first_rule + 1..plan.rules.end;
    let mut tree = Tree::new(search.problem.start.clone());
    let first_id = tree.play(Tree::ROOT, search.nodes[first_node].played?);
    let mut continuations = Vec::new();
    for defence in list_children(search, first_node).into_iter().take(MAX_DEFENCES) {
        // A variation ends on the attacker's move, if it has one.
        let ply_count = (search.iter_best_line(defence).count() / 2 * 2).max(1);
        let mut tree_id = first_id;
        for (ply, id) in search.iter_best_line(defence).take(ply_count).enumerate() {
            tree_id = tree.play(tree_id, search.nodes[id].played?);
            if ply == 1
                && let Some(sentence) =
                    describe_best_move(search, defence, continuation_rules.clone(), Some(active_plan))
            {
                continuations.push((tree_id, sentence));
            }
        }
    }
    if continuations.is_empty() && !continuation_rules.is_empty() {
        return None;
    }
    Some(PlanExplanation {
        name: search.book.rules[first_rule].pattern.name().to_owned(),
        idea: plan.describe_idea(),
        summary: describe_best_move(search, 0, first_rule..first_rule + 1, None)?,
        tree,
        continuations,
    })
}

/// Returns the first plan whose goal the best move reaches. `value` is that move's value.
pub(super) fn explain_best_move(search: &mut PlanSearch<'_>, value: i32) -> Option<PlanExplanation> {
    let first_node = search.nodes[0].best?;
    let is_draw = value <= 0 && search.nodes[search.iter_best_line(0).last()?].end == Some(0);
    if is_draw || value < evaluation::material(search.problem.start) + MIN_GAIN {
        return None;
    }
    search.compute_active_plans(first_node);
    let is_mate = moves_to_win(value).is_some_and(|moves| moves > 0);
    search.nodes[first_node]
        .active_plans
        .iter()
        .filter(|active_plan| is_mate || search.book.plans[active_plan.plan].goal != Some(PlanGoal::Mate))
        .find_map(|active_plan| explain_plan(search, first_node, active_plan))
}
