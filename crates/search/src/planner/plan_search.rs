//! The planner's search. A line costs what it lacks in promise, and each round can afford a little more.
//!
//! The tree is kept between rounds, so no move is made twice.

use tabiya_chess::{
    Move, Position,
    attack_map::{self, Candidate},
    prelude::*,
};
use tabiya_patterns::{
    PositionLine,
    plans::{ActivePlan, Playbook},
};

use crate::{
    evaluation,
    exchange::taken,
    problem::{Problem, WON, moves_to_win},
};

// Effort and cost are natural logarithms of odds.
/// How far the plans' promises are believed.
const PROMISE_WEIGHT: f32 = 0.9;
/// The promise of stopping, which every attacking move has to beat.
const STAND_PAT_PROMISE: f32 = 4.0;
/// What each attacking move costs on top of its own price, and what each round adds to the effort.
const ATTACK_COST: f32 = 0.3;
const EFFORT_INCREMENT: f32 = 0.4;
/// The most that a move is charged, and the most for left that has just worked elsewhere.
const MAX_MOVE_COST: f32 = 9.0;
const MAX_KILLER_COST: f32 = 1.0;
/// How many ways out of check are always tried, and how many quiet defences to a mate.
const MIN_EVASIONS: usize = 2;
const MIN_MATE_DEFENCES: usize = 6;
/// The rounds that a mate is_forced stand against an ever wider defence.
const MATE_PROOF_ROUNDS: u32 = 6;
const MAX_PLIES: usize = 30;
/// The tree is kept whole, so it grows no further than this whatever the budget.
const MAX_TREE_SIZE: usize = 100_000;

pub(super) struct Proposal {
    pub(super) m: Move,
    /// The natural logarithm of how unlikely the move is.
    cost: f32,
    /// It wins material at once, or at least trades evenly.
    gain: i32,
    pub(super) child: Option<usize>,
}

pub(super) struct PlanNode {
    pub(super) position: Position,
    pub(super) played: Option<Move>,
    pub(super) parent: usize,
    ply: usize,
    /// The value of a game that has ended, or of a goal that is reached.
    pub(super) end: Option<i32>,
    /// In order of cost. They are generated on demand.
    pub(super) proposals: Vec<Proposal>,
    /// Whether the plans have priced them. Where no effort is left, only captures matter, and they are not asked.
    priced: bool,
    /// The child that was best when last searched.
    pub(super) best: Option<usize>,
    /// The plans that the move to here began.
    pub(super) active_plans: Vec<ActivePlan>,
}

pub(super) struct PlanSearch<'a> {
    pub(super) book: &'a Playbook,
    pub(super) problem: &'a Problem<'a>,
    pub(super) nodes: Vec<PlanNode>,
    pub(super) moves_made: u64,
    /// Whether this round left a move untried because of the effort limit.
    has_pruned: bool,
    /// For each ply, the move that last decided matters. Against a defence that changes nothing, it works again.
    killers: [Option<Move>; MAX_PLIES],
}

impl<'a> PlanSearch<'a> {
    pub(super) fn new(book: &'a Playbook, problem: &'a Problem<'a>, moves_made: u64) -> PlanSearch<'a> {
        let position = problem.start.clone();
        let root = PlanNode {
            position,
            played: None,
            parent: 0,
            ply: 0,
            end: None,
            proposals: vec![],
            priced: false,
            best: None,
            active_plans: vec![],
        };
        PlanSearch { book, problem, nodes: vec![root], moves_made, has_pruned: false, killers: [None; MAX_PLIES] }
    }

    fn iter_ancestors(&self, id: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(id), |id| (*id > 0).then(|| self.nodes[*id].parent))
    }

    /// A node, and the best play after it.
    pub(super) fn iter_best_line(&self, id: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(id), |id| self.nodes[*id].best)
    }

    /// What a plan sees at a node: the last two moves, and the plans that the mover began with the first of them.
    pub(super) fn build_context(&self, id: usize) -> (PositionLine, &[ActivePlan]) {
        let mut moments: Vec<_> = self
            .iter_ancestors(id)
            .take(2)
            .map(|id| (self.nodes[id].position.clone(), self.nodes[id].played))
            .collect();
        moments.reverse();
        let mut line = PositionLine::from_entries(moments);
        line.move_budget = Some(self.problem.nodes.saturating_sub(self.moves_made));
        (line, &self.nodes[self.nodes[id].parent].active_plans)
    }

    /// Works out which plans the move to a node began.
    pub(super) fn compute_active_plans(&mut self, id: usize) {
        let (Some(m), (mut line, _)) = (self.nodes[id].played, self.build_context(self.nodes[id].parent)) else {
            return;
        };
        let evaluator = self.book.create_evaluator(&mut line).ok();
        let intents =
            evaluator.and_then(|mut evaluator| evaluator.consider(m, &[]).ok().map(|met| evaluator.intents(&met)));
        self.moves_made += line.moves_made;
        self.nodes[id].active_plans = intents.unwrap_or_default();
    }

    fn generate_moves(&mut self, id: usize) {
        let position = &self.nodes[id].position;
        let propose = |m: Move| {
            let gain = taken(m) - Candidate::new(position, m).risk();
            Proposal { m, cost: f32::INFINITY, gain, child: None }
        };
        let moves = if id == 0 { self.problem.first_moves() } else { (self.problem.choice)(position) };
        let mut proposals: Vec<Proposal> = moves.into_iter().map(propose).collect();
        proposals.sort_by_key(|proposal| (-proposal.gain, -taken(proposal.m)));
        self.nodes[id].proposals = proposals;
    }

    fn compute_move_costs(&mut self, id: usize) {
        let (attacking, parent) = (self.problem.is_ours(&self.nodes[id].position), self.nodes[id].parent);
        if attacking && self.nodes[parent].active_plans.is_empty() {
            self.compute_active_plans(parent);
        }
        let mut proposals = std::mem::take(&mut self.nodes[id].proposals);
        let (mut line, intents) = self.build_context(id);
        let mut evaluator = self.book.create_evaluator(&mut line).ok();
        for proposal in &mut proposals {
            let met = evaluator
                .as_mut()
                .and_then(|evaluator| evaluator.consider(proposal.m, intents).ok())
                .unwrap_or_default();
            let promise: i32 = met.into_iter().map(|rule| self.book.rules[rule].promise[usize::from(!attacking)]).sum();
            proposal.cost = promise as f32 / -10.0 * PROMISE_WEIGHT;
        }
        proposals.sort_by(|left, right| left.cost.total_cmp(&right.cost));
        let least = proposals.first().map_or(0.0, |first| first.cost);
        // Where nothing promises much, even the likeliest attack has a high cost.
        let can_stand_pat = attacking && id > 0 && !self.nodes[id].position.is_check();
        let idle = if can_stand_pat { (least + STAND_PAT_PROMISE).min(20.0).exp() } else { 0.0 };
        let spread = (idle + proposals.iter().map(|proposal| (least - proposal.cost).exp()).sum::<f32>()).ln();
        proposals.iter_mut().for_each(|proposal| proposal.cost += spread - least);
        self.moves_made += line.moves_made;
        (self.nodes[id].proposals, self.nodes[id].priced) = (proposals, true);
    }

    /// The node after a proposal. `None` means that the budget is spent.
    fn expand_child(&mut self, parent: usize, index: usize) -> Option<usize> {
        let Proposal { m, child, .. } = self.nodes[parent].proposals[index];
        if child.is_some() || self.nodes.len() >= MAX_TREE_SIZE {
            return child;
        }
        let (problem, ply) = (self.problem, self.nodes[parent].ply + 1);
        let (position, reached) = problem.play(&self.nodes[parent].position, m, &mut self.moves_made)?;
        let end = match reached {
            true => Some(WON - ply as i32),
            false if problem.is_drawn(&position, self.iter_ancestors(parent).map(|id| &self.nodes[id].position)) => {
                Some(0)
            }
            false => (problem.choice)(&position).is_empty().then(|| problem.dead_end(&position, ply)),
        };
        self.nodes.push(PlanNode {
            position,
            played: Some(m),
            parent,
            ply,
            end,
            proposals: vec![],
            priced: false,
            best: None,
            active_plans: vec![],
        });
        self.nodes[parent].proposals[index].child = Some(self.nodes.len() - 1);
        Some(self.nodes.len() - 1)
    }

    /// What the side to move keeps, for the attacker, if it saves its most valuable piece in danger and no more.
    fn evaluate_stand_pat(&self, position: &Position) -> i32 {
        let second = attack_map::dangers(position.board(), position.turn())[1];
        let value = evaluation::material(position) - 80 * second;
        if position.turn() == self.problem.start.turn() { value } else { -value }
    }

    fn search(&mut self, id: usize, effort: f32, (mut alpha, mut beta): (i32, i32)) -> Option<i32> {
        let node = &self.nodes[id];
        if node.end.is_some() || node.ply >= MAX_PLIES.min(self.problem.plies) {
            return node.end.or(Some(self.evaluate_stand_pat(&node.position)));
        }
        let (attacking, in_check) = (self.problem.is_ours(&node.position), node.position.is_check());
        let (sign, stand_pat) = (if attacking { 1 } else { -1 }, self.evaluate_stand_pat(&node.position));
        let previous_best = self.nodes[id].best.take();
        // The attacker may stop at any time. The defender is_forced answer every move that the attacker has paid for.
        let can_stand_pat = !in_check && (attacking || effort < 0.0);
        let mut best = if can_stand_pat { stand_pat } else { -sign * WON };
        if attacking {
            alpha = alpha.max(best)
        } else {
            beta = beta.min(best)
        }
        if alpha >= beta {
            return Some(best);
        }
        if self.nodes[id].proposals.is_empty() {
            self.generate_moves(id);
        }
        if effort > 0.0 && !self.nodes[id].priced {
            self.compute_move_costs(id);
        }
        let (ply, proposals) = (self.nodes[id].ply, &self.nodes[id].proposals);
        let killer = self.killers[ply];
        let price = |proposal: &Proposal| {
            if Some(proposal.m) == killer { proposal.cost.min(MAX_KILLER_COST) } else { proposal.cost }
        };
        let mut order: Vec<(usize, f32)> = proposals.iter().map(price).enumerate().collect();
        let was_best = |index: usize| previous_best.is_some() && proposals[index].child == previous_best;
        order.sort_by(|left, right| was_best(right.0).cmp(&was_best(left.0)).then(left.1.total_cmp(&right.1)));
        let mut tried = 0;
        for (index, cost) in order {
            let Proposal { m, gain, .. } = self.nodes[id].proposals[index];
            let would_matter = sign * stand_pat + 100 * taken(m) + 50 > if attacking { alpha } else { -beta };
            let is_winning_capture = taken(m) > 0 && would_matter && (gain > 0 || (gain == 0 && effort > -1.0));
            let is_forced =
                !can_stand_pat && (tried == 0 || sign * best < -WON / 2 && (in_check || tried < MIN_MATE_DEFENCES));
            let affordable = match attacking {
                true => cost < effort,
                false => effort >= 0.0 && cost < 2.0 + 0.3 * effort,
            };
            if !(is_winning_capture || is_forced || affordable || (in_check && tried < MIN_EVASIONS)) {
                self.has_pruned = true;
                continue;
            }
            tried += 1;
            let remaining_effort =
                effort - if attacking { cost.min(MAX_MOVE_COST) + ATTACK_COST } else { 0.1 * cost.min(MAX_MOVE_COST) };
            let child = self.expand_child(id, index)?;
            let value = self.search(child, remaining_effort, (alpha, beta))?;
            if sign * value > sign * best {
                (best, self.nodes[id].best) = (value, Some(child));
                if attacking {
                    alpha = alpha.max(best)
                } else {
                    beta = beta.min(best)
                }
                if (alpha >= beta || attacking && best > stand_pat + 100) && gain <= 0 || best > WON / 2 && attacking {
                    self.killers[ply] = Some(m);
                }
            }
            if alpha >= beta {
                break;
            }
        }
        Some(best)
    }

    /// One round over the first moves, the best so far first. It keeps `best` up to date as it goes.
    fn search_round(&mut self, effort: f32, best: &mut (usize, i32)) -> Option<()> {
        let previous_best = best.0;
        let bias =
            |search: &PlanSearch<'_>, index: usize| (10.0 * search.nodes[0].proposals[index].cost).min(60.0) as i32;
        let others = (0..self.nodes[0].proposals.len()).filter(|index| *index != previous_best);
        for index in [previous_best].into_iter().chain(others) {
            let cost = self.nodes[0].proposals[index].cost * 0.8;
            let losing = best.1 < self.evaluate_stand_pat(self.problem.start) - 50;
            if index != previous_best && cost > effort && !losing {
                self.has_pruned = true;
                continue;
            }
            // Of two moves that win the same, the more promising is the likelier to win more.
            let handicap = if moves_to_win(best.1).is_some() { 0 } else { bias(self, index) - bias(self, best.0) };
            let alpha = if index == previous_best { -WON } else { best.1 + handicap };
            let child = self.expand_child(0, index)?;
            let value = self.search(child, (effort - cost).max(0.01), (alpha, WON))?;
            if value > alpha {
                (*best, self.nodes[0].best) = ((index, value), Some(child));
            }
        }
        Some(())
    }

    /// Returns the best move's value, and whether more nodes would change nothing.
    pub(super) fn run(&mut self) -> (i32, bool) {
        self.generate_moves(0);
        self.compute_move_costs(0);
        if self.nodes[0].proposals.is_empty() {
            return (self.problem.dead_end(self.problem.start, 0), true);
        }
        let (mut best, mut effort, mut proofs) = ((0, self.evaluate_stand_pat(self.problem.start)), 1.0, 0);
        while self.search_round(effort, &mut best).is_some() {
            proofs = if moves_to_win(best.1).is_some() { proofs + 1 } else { 0 };
            if !std::mem::take(&mut self.has_pruned) || proofs > MATE_PROOF_ROUNDS || effort > 60.0 {
                return (best.1, true);
            }
            effort += EFFORT_INCREMENT;
        }
        (best.1, self.nodes.len() >= MAX_TREE_SIZE)
    }
}
