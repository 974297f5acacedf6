//! Plans: rules that propose moves, and say what is to follow. `docs/plans.md` describes their files.

mod parser;
mod playbook;

pub use playbook::{ActivePlan, LongRangePlan, PlanGoal, Playbook, Rule, RuleEvaluator, SHIPPED, TacticalPlan};
