//! Compiled plans, and their evaluation on a position.

use tabiya_chess::{Bitboard, Color, Move, prelude::*};

use tabiya_messages::Message;

use crate::{
    expression::Definition,
    matcher::{MAX_STEPS, MatchContext, Matcher, PositionLine, StepLimitExceeded},
    pattern::{Match, Pattern},
    sentence::SentenceTemplate,
};

/// The facts of a file take the first slots of every rule.
pub(super) const MAX_FACTS: usize = 128;

/// The files of `www/plans/`.
pub const SHIPPED: [(&str, &str); 2] = [
    ("tactics.plan", include_str!("../../../../www/plans/tactics.plan")),
    ("endings.plan", include_str!("../../../../www/plans/endings.plan")),
];

/// A value that is worked out once for a position, or once for each move, and that every rule can read.
#[derive(Clone, Debug)]
pub(super) struct Fact {
    pub(super) definition: Definition,
    pub(super) of_move: bool,
}

/// A condition on a move that has not been made.
#[derive(Clone, Debug)]
pub struct Rule {
    pub pattern: Pattern,
    /// How much likelier it makes the move, for the attacker and for the defender, in tenths of a natural logarithm.
    pub promise: [i32; 2],
    /// The line of the file that the promise stands on.
    pub line: usize,
    /// A fact without which the rule cannot hold.
    pub(super) gate: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlanGoal {
    Mate,
    /// Material, or better.
    Material,
}

/// A tactical idea. One with no goal only ranks moves.
#[derive(Clone, Debug)]
pub struct TacticalPlan {
    /// Its first move, and then the ways to go on: indexes into [`Playbook::rules`].
    pub rules: std::ops::Range<usize>,
    pub goal: Option<PlanGoal>,
    pub(super) idea: SentenceTemplate,
}

impl TacticalPlan {
    /// Returns a hint that names no piece.
    pub fn describe_idea(&self) -> Message {
        self.idea.create_plain_message()
    }
}

/// A long-range plan: in each position, the first of its steps that some move achieves.
#[derive(Clone, Debug)]
pub struct LongRangePlan {
    pub applies: Pattern,
    pub(super) steps: Vec<(Pattern, Option<Definition>)>,
}

/// A plan whose first move has been played, with the squares that it is about.
#[derive(Clone, Debug)]
pub struct ActivePlan {
    pub plan: usize,
    squares: Vec<Bitboard>,
}

#[derive(Clone, Debug, Default)]
pub struct Playbook {
    pub(super) facts: Vec<Fact>,
    pub rules: Vec<Rule>,
    pub plans: Vec<TacticalPlan>,
    pub long_range_plans: Vec<LongRangePlan>,
    pub(super) slots: usize,
}

fn evaluate_definition(
    definition: &Definition,
    line: &mut PositionLine,
    ply: usize,
    us: Color,
) -> Result<u64, StepLimitExceeded> {
    let mut matcher = Matcher { line, steps: 0 };
    let value = matcher.run(&definition.body, MatchContext { ply, us, base: 0 });
    if matcher.steps >= MAX_STEPS { Err(StepLimitExceeded) } else { Ok(value) }
}

/// The playbook at work on the last position of a line.
pub struct RuleEvaluator<'a> {
    book: &'a Playbook,
    line: &'a mut PositionLine,
    ply: usize,
    us: Color,
}

impl Playbook {
    /// The evaluator leaves the last move that it has considered at the end of `line`.
    pub fn create_evaluator<'a>(&'a self, line: &'a mut PositionLine) -> Result<RuleEvaluator<'a>, StepLimitExceeded> {
        let ply = line.plies();
        let mut evaluator = RuleEvaluator { book: self, us: line.position(ply).turn(), line, ply };
        evaluator.compute_facts(false)?;
        Ok(evaluator)
    }
}

impl<'a> RuleEvaluator<'a> {
    fn compute_facts(&mut self, of_move: bool) -> Result<(), StepLimitExceeded> {
        self.line.slots.resize(self.book.slots, 0);
        for (slot, fact) in self.book.facts.iter().enumerate().filter(|(_, fact)| fact.of_move == of_move) {
            self.line.slots[slot] =
                evaluate_definition(&fact.definition, self.line, self.ply + usize::from(of_move), self.us)?;
        }
        Ok(())
    }

    fn restore_bindings(&mut self, intent: &ActivePlan) {
        self.line.slots.resize(self.book.slots, 0);
        for (slot, squares) in self.line.slots[MAX_FACTS..].iter_mut().zip(&intent.squares) {
            *slot = squares.0;
        }
    }

    /// The rules that a move meets: first moves of plans, and ways to go on with these intents.
    pub fn consider(&mut self, m: Move, intents: &[ActivePlan]) -> Result<Vec<usize>, StepLimitExceeded> {
        self.line.consider(self.ply, m);
        self.compute_facts(true)?;
        let (book, mut met) = (self.book, Vec::with_capacity(16));
        let firsts = book.plans.iter().map(|plan| (plan.rules.start, None));
        let sequels = intents
            .iter()
            .flat_map(|intent| book.plans[intent.plan].rules.clone().skip(1).map(move |rule| (rule, Some(intent))));
        for (rule, intent) in firsts.chain(sequels) {
            if book.rules[rule].gate.is_some_and(|fact| self.line.slots[fact] == 0) {
                continue;
            }
            intent.into_iter().for_each(|intent| self.restore_bindings(intent));
            if evaluate_definition(&book.rules[rule].pattern.definition, self.line, self.ply + 1, self.us)? != 0 {
                met.push(rule);
            }
        }
        Ok(met)
    }

    /// How the move last considered meets a rule. A sequel needs its plan's intent.
    fn find_rule_match(&mut self, rule: usize, intent: Option<&ActivePlan>) -> Option<Match<'a>> {
        self.line.slots.truncate(MAX_FACTS);
        intent.into_iter().for_each(|intent| self.restore_bindings(intent));
        self.book.rules[rule].pattern.find_given(self.line, self.ply + 1, self.us).ok()?
    }

    /// The plans with a goal that the move last considered begins, given the rules that it meets.
    pub fn intents(&mut self, met: &[usize]) -> Vec<ActivePlan> {
        let book = self.book;
        let begun =
            book.plans.iter().enumerate().filter(|(_, plan)| plan.goal.is_some() && met.contains(&plan.rules.start));
        let intent = |(index, plan): (usize, &TacticalPlan)| {
            let found = self.find_rule_match(plan.rules.start, None)?;
            let names = &book.rules[plan.rules.start].pattern.bound;
            Some(ActivePlan { plan: index, squares: names.iter().map(|(name, _)| found.get(name)).collect() })
        };
        begun.filter_map(intent).collect()
    }

    /// Returns a rule's sentence about the move last considered.
    pub fn describe_rule(&mut self, rule: usize, intent: Option<&ActivePlan>) -> Option<Message> {
        self.find_rule_match(rule, intent).map(|found| self.book.rules[rule].pattern.describe_match(self.line, &found))
    }
}

impl LongRangePlan {
    /// The move to play after the line's last position, and the sentence of the step that it carries out.
    pub fn find_next_step(&self, line: &mut PositionLine) -> Result<Option<(Move, Message)>, StepLimitExceeded> {
        let ply = line.plies();
        let position = line.position(ply).clone();
        let (us, moves) = (position.turn(), position.legal_moves());
        if self.applies.find_for(line, ply, us)?.is_none() {
            return Ok(None);
        }
        line.moves_made += moves.len() as u64;
        if line.move_budget.is_some_and(|move_budget| line.moves_made > move_budget) {
            line.moves_made -= moves.len() as u64;
            return Err(StepLimitExceeded);
        }
        let mut lines: Vec<PositionLine> = moves.iter().map(|m| PositionLine::new(&position, &[*m])).collect();
        for (step, least) in &self.steps {
            let mut best: Option<(i64, Move, Message)> = None;
            for (m, after) in moves.iter().zip(&mut lines) {
                (after.moves_made, after.move_budget) = (line.moves_made, line.move_budget);
                let found = step.find_for(after, 1, us);
                line.moves_made = after.moves_made;
                let Some(found) = found? else { continue };
                let sentence = step.describe_match(after, &found);
                let Some(least) = least else { return Ok(Some((*m, sentence))) };
                after.slots.resize(least.slots, 0);
                let cost = evaluate_definition(least, after, 1, us).map(u64::cast_signed);
                line.moves_made = after.moves_made;
                let cost = cost?;
                best = best.filter(|best| best.0 <= cost).or(Some((cost, *m, sentence)));
            }
            if let Some((_, m, sentence)) = best {
                return Ok(Some((m, sentence)));
            }
        }
        Ok(None)
    }
}
