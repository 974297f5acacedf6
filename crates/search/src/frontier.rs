//! Searches that grow a whole tree leaf by leaf, and differ in which leaf comes next.

use std::collections::VecDeque;

use tabiya_chess::{Move, NodeId, Position, Tree, attack_map, prelude::*};

use crate::{
    Outcome, Problem, Search, WON, moves_to_win,
    problem::{MAX_PLIES, format_value},
};

/// The tree is kept whole, so it grows no further than this whatever the budget.
const MAX_TREE: usize = 500_000;
/// How many of its nodes, nearest the root, are handed over for inspection.
const MAX_SHOWN: usize = 20_000;

#[derive(Clone, Copy, Debug)]
pub enum Frontier {
    BreadthFirst,
    /// The leaf at the end of the line that now looks best for both sides.
    BestFirst,
    /// Ply by ply, keeping this many positions: those that look best for the side that moved.
    Beam(usize),
}

struct FrontierNode {
    position: Position,
    played: Option<Move>,
    parent: usize,
    ply: usize,
    children: std::ops::Range<usize>,
    /// For the side that started, by minimax over what has been grown.
    value: i32,
    /// Some leaf at or below it can still be expanded.
    open: bool,
}

struct Growth<'a> {
    problem: &'a Problem<'a>,
    nodes: Vec<FrontierNode>,
    moves_made: u64,
}

impl Growth<'_> {
    fn iter_ancestors(&self, id: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(id), |id| (*id > 0).then(|| self.nodes[*id].parent))
    }

    /// How much a node's parent likes it.
    fn compute_priority(&self, id: usize) -> i32 {
        self.nodes[id].value * if self.problem.is_ours(&self.nodes[self.nodes[id].parent].position) { 1 } else { -1 }
    }

    fn select_best(&self, ids: impl DoubleEndedIterator<Item = usize>) -> Option<usize> {
        ids.rev().max_by_key(|id| self.compute_priority(*id))
    }

    fn create_leaf(&mut self, parent: usize, m: Move) -> Option<FrontierNode> {
        let problem = self.problem;
        let (position, reached) = problem.play(&self.nodes[parent].position, m, &mut self.moves_made)?;
        let ply = self.nodes[parent].ply + 1;
        let (value, open) = match reached {
            true => (WON - ply as i32, false),
            false if problem.is_drawn(&position, self.iter_ancestors(parent).map(|id| &self.nodes[id].position)) => {
                (0, false)
            }
            false if (problem.choice)(&position).is_empty() => (problem.dead_end(&position, ply), false),
            false => {
                // In place of quiescence, the side to move is given its best capture.
                let capture = 100 * attack_map::dangers(position.board(), !position.turn())[0];
                let capture = if position.turn() == problem.start.turn() { capture } else { -capture };
                (problem.evaluate(&position) + capture, ply < problem.plies.min(MAX_PLIES))
            }
        };
        Some(FrontierNode { position, played: Some(m), parent, ply, children: 0..0, value, open })
    }

    /// Adds all of a leaf's children or, when the budget runs out, none. The root keeps those that it got.
    fn expand_node(&mut self, id: usize) -> Option<()> {
        let moves = if id == 0 { self.problem.first_moves() } else { (self.problem.choice)(&self.nodes[id].position) };
        let leaves: Vec<FrontierNode> = moves.iter().map_while(|m| self.create_leaf(id, *m)).collect();
        let whole = leaves.len() == moves.len() && self.nodes.len() < MAX_TREE;
        (whole || id == 0).then_some(())?;
        self.nodes[id].children = self.nodes.len()..self.nodes.len() + leaves.len();
        self.nodes.extend(leaves);
        for id in self.iter_ancestors(id).collect::<Vec<_>>() {
            let children = self.nodes[id].children.clone();
            let best = self.select_best(children.clone());
            self.nodes[id].value = best.map_or(self.nodes[id].value, |best| self.nodes[best].value);
            let decided = moves_to_win(self.nodes[id].value).is_some();
            self.nodes[id].open = !decided && children.into_iter().any(|child| self.nodes[child].open);
        }
        whole.then_some(())
    }

    /// Returns `None` if the budget ran out first.
    fn grow_tree(&mut self, frontier: Frontier) -> Option<()> {
        let mut level = vec![0];
        while self.nodes[0].open && !level.is_empty() {
            let first_new = self.nodes.len();
            for id in level {
                if self.iter_ancestors(id).all(|id| self.nodes[id].open) {
                    self.expand_node(id)?;
                }
            }
            let open = |id: &usize| self.nodes[*id].open;
            level = (first_new..self.nodes.len()).filter(open).collect();
            match frontier {
                Frontier::BreadthFirst => {}
                Frontier::Beam(width) => {
                    level.sort_by_key(|id| -self.compute_priority(*id));
                    level.truncate(width);
                }
                Frontier::BestFirst => {
                    let path = std::iter::successors(Some(0), |id| {
                        self.select_best(self.nodes[*id].children.clone().filter(open))
                    });
                    level = path.last().into_iter().collect();
                }
            }
        }
        Some(())
    }

    fn build_tree(&self) -> Tree {
        let mut tree = Tree::new(self.problem.start.clone());
        let mut queue: VecDeque<(usize, NodeId)> = [(0, Tree::ROOT)].into();
        for _ in 0..MAX_SHOWN {
            let Some((id, shown)) = queue.pop_front() else { break };
            let mut children: Vec<usize> =
                self.nodes[id].children.clone().take(MAX_SHOWN.saturating_sub(queue.len())).collect();
            children.sort_by_key(|child| -self.compute_priority(*child));
            for (child, m) in children.into_iter().filter_map(|child| Some((child, self.nodes[child].played?))) {
                let added = tree.play(shown, m);
                tree[added].notes.text = format_value(self.nodes[child].value);
                queue.push_back((child, added));
            }
        }
        tree
    }
}

impl Search for Frontier {
    fn run(&self, problem: &Problem<'_>) -> Outcome {
        let (position, value) = (problem.start.clone(), problem.dead_end(problem.start, 0));
        let root = FrontierNode { position, played: None, parent: 0, ply: 0, children: 0..0, value, open: true };
        let mut growth = Growth { problem, nodes: vec![root], moves_made: 0 };
        let exhausted = growth.grow_tree(*self).is_some() || growth.nodes.len() >= MAX_TREE;
        let path = std::iter::successors(Some(0), |id| growth.select_best(growth.nodes[*id].children.clone()));
        let mut line: Vec<Move> = path.filter_map(|id| growth.nodes[id].played).collect();
        line.extend(problem.first_moves().first().filter(|_| line.is_empty()).copied());
        Outcome {
            line,
            value: growth.nodes[0].value,
            nodes: growth.moves_made,
            tree: growth.build_tree(),
            exhausted,
            plan: None,
        }
    }
}
