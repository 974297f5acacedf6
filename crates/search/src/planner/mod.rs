//! Knowledge in place of brute force: plans propose moves, and a small search tries them against the relevant defences.

mod explanation;
mod plan_search;

pub use explanation::PlanExplanation;
use plan_search::PlanSearch;
use tabiya_chess::{Position, Tree};
use tabiya_patterns::{PositionLine, plans::Playbook};

use crate::problem::{Outcome, Problem, Search};

/// It evaluates material and threats itself, and ignores a problem's evaluation function.
pub struct Planner<'a> {
    pub book: &'a Playbook,
}

impl Default for Planner<'static> {
    fn default() -> Self {
        Planner { book: Playbook::shipped() }
    }
}

impl Planner<'_> {
    fn follow_long_range_plan(&self, line: &mut PositionLine) -> Option<PlanExplanation> {
        self.book.long_range_plans.iter().find_map(|plan| {
            let (next_move, sentence) = plan.find_next_step(line).ok()??;
            Some(PlanExplanation {
                name: plan.applies.name().to_owned(),
                idea: sentence.clone(),
                summary: sentence,
                tree: Tree::of_line(line.position(0), &[next_move]),
                continuations: Vec::new(),
            })
        })
    }

    /// Returns the next step of the first long-range plan that applies in `position`.
    pub fn find_next_step(&self, position: &Position) -> Option<PlanExplanation> {
        self.follow_long_range_plan(&mut PositionLine::new(position, &[]))
    }

    /// Returns the search's outcome, with an explanation if a plan was confirmed.
    pub fn find_plan(&self, problem: &Problem<'_>) -> (Outcome, Option<PlanExplanation>) {
        let mut line = PositionLine::new(problem.start, &[]);
        // A tenth of the nodes is reserved for the search, in case the long-range plan exhausts its budget.
        line.move_budget = Some(problem.nodes - problem.nodes / 10);
        if problem.only.is_empty()
            && problem.goal.is_none()
            && let Some(explanation) = self.follow_long_range_plan(&mut line)
        {
            let (_, moves) = explanation.tree.history(explanation.tree.end_of(Tree::ROOT));
            let outcome = Outcome::of_line(problem.start, moves, problem.evaluate(problem.start), line.moves_made);
            return (Outcome { exhausted: true, plan: Some(explanation.name.clone()), ..outcome }, Some(explanation));
        }
        let mut search = PlanSearch::new(self.book, problem, line.moves_made);
        let (value, exhausted) = search.run();
        let mut best_line: Vec<_> = search.iter_best_line(0).filter_map(|id| search.nodes[id].played).collect();
        if best_line.is_empty() {
            best_line.extend(search.nodes[0].proposals.first().map(|proposal| proposal.m));
        }
        let nodes = search.moves_made;
        let tree = explanation::build_search_tree(&search);
        let explanation = explanation::explain_best_move(&mut search, value);
        let plan = explanation.as_ref().map(|explanation| explanation.name.clone());
        (Outcome { line: best_line, value, nodes, tree, exhausted, plan }, explanation)
    }
}

impl Search for Planner<'_> {
    fn run(&self, problem: &Problem<'_>) -> Outcome {
        self.find_plan(problem).0
    }
}
