//! Checks a draft while it is written, as a state machine: first by the rules, then step by step with an engine.

use std::collections::VecDeque;

use tabiya_chess::Move;
use tabiya_messages::message;

use super::draft::Draft;
use crate::{
    Diagnostic, check,
    judge::{EngineQuery, MoveEvaluation},
    lesson::{Step, Task},
    walk::format_move_name,
};

/// A move as good as the solution, which the author has not listed.
#[derive(Clone, Debug, PartialEq)]
pub struct AlternativeMove {
    pub step_index: usize,
    /// The child indexes from the root of the step's line to the position before the move.
    pub path: Vec<usize>,
    pub played: Move,
    /// The move with its number, such as `1. Nexd5`.
    pub name: String,
}

/// What the checker needs next. The caller answers each with a [`CheckerEvent`].
#[derive(Clone, Debug, PartialEq)]
pub enum CheckerRequest {
    /// Run [`check::check_lesson_text`].
    CheckRules {
        text: String,
    },
    Evaluate(EngineQuery),
    /// Handle pending input, then resume.
    Yield,
}

#[derive(Clone, Debug)]
pub enum CheckerEvent {
    RulesChecked(Vec<Diagnostic>),
    Evaluated(EngineQuery, Vec<MoveEvaluation>),
    Resumed,
    /// The worker or the engine is unavailable.
    Failed,
}

#[derive(Clone, Debug, Default)]
pub struct DraftChecker {
    /// Identifies the latest check.
    revision: u32,
    /// `None` once the check has ended.
    pending_request: Option<CheckerRequest>,
    draft: Option<Draft>,
    unchecked_steps: VecDeque<usize>,
    diagnostics: Vec<Diagnostic>,
    /// Those of the previous check remain until this one has finished a step.
    alternatives: Vec<AlternativeMove>,
    has_stale_alternatives: bool,
    /// The engine's answers, kept across checks.
    evaluations: Vec<(EngineQuery, Vec<MoveEvaluation>)>,
}

impl DraftChecker {
    /// Abandons any check in progress, and returns the new one's revision and first request.
    /// The engine checks `first_step_index` before the other steps.
    pub fn start_check(&mut self, text: String, first_step_index: usize) -> (u32, CheckerRequest) {
        self.revision += 1;
        self.draft = Draft::parse(&text).ok();
        let step_count = self.draft.as_ref().map_or(0, |draft| draft.steps.len());
        self.unchecked_steps = (0..step_count).collect();
        self.unchecked_steps.make_contiguous().sort_by_key(|index| *index != first_step_index);
        self.has_stale_alternatives = true;
        (self.revision, self.pending_request.insert(CheckerRequest::CheckRules { text }).clone())
    }

    /// Returns the next request. Returns `None` if the check has ended, or if `event` does not answer the pending
    /// request of the latest check.
    pub fn handle_event(&mut self, revision: u32, event: CheckerEvent) -> Option<CheckerRequest> {
        match (self.pending_request.as_ref().filter(|_| revision == self.revision)?, event) {
            (CheckerRequest::CheckRules { .. }, CheckerEvent::RulesChecked(diagnostics)) => {
                self.diagnostics = diagnostics
            }
            (CheckerRequest::Evaluate(pending), CheckerEvent::Evaluated(query, evaluations)) if *pending == query => {
                self.evaluations.push((query, evaluations));
            }
            (CheckerRequest::Yield, CheckerEvent::Resumed) => {}
            (_, CheckerEvent::Failed) => {
                let diagnostic = Diagnostic::new(1, message!("studio-checker-unavailable"));
                self.diagnostics.retain(|other| *other != diagnostic);
                self.diagnostics.push(diagnostic);
                self.unchecked_steps.clear();
            }
            _ => return None,
        }
        self.pending_request = self.check_next_step();
        self.pending_request.clone()
    }

    pub fn is_busy(&self) -> bool {
        self.pending_request.is_some()
    }

    pub fn get_diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    pub fn get_alternatives(&self) -> &[AlternativeMove] {
        &self.alternatives
    }

    pub fn dismiss_alternative(&mut self, alternative: &AlternativeMove) {
        self.alternatives.retain(|other| other != alternative);
    }

    /// A step's check stops at its first query without an answer, and restarts once there is one.
    fn check_next_step(&mut self) -> Option<CheckerRequest> {
        let step_index = *self.unchecked_steps.front()?;
        let (diagnostics, alternatives) = match self.draft.as_ref()?.parse_step(step_index) {
            Some(Ok(step)) => match self.check_step(&step, step_index) {
                Ok(findings) => findings,
                Err(query) => return Some(CheckerRequest::Evaluate(*query)),
            },
            _ => Default::default(),
        };
        if std::mem::take(&mut self.has_stale_alternatives) {
            self.alternatives.clear();
        }
        self.alternatives.extend(alternatives);
        self.diagnostics.extend(diagnostics);
        self.diagnostics.sort();
        self.unchecked_steps.pop_front();
        (!self.unchecked_steps.is_empty()).then_some(CheckerRequest::Yield)
    }

    fn check_step(
        &self,
        step: &Step,
        step_index: usize,
    ) -> Result<(Vec<Diagnostic>, Vec<AlternativeMove>), Box<EngineQuery>> {
        let report = check::check_soundness(step, &mut |query| {
            let cached = self.evaluations.iter().find(|(other, _)| other == query);
            cached.map(|(_, evaluations)| evaluations.clone()).ok_or_else(|| Box::new(query.clone()))
        })?;
        let Task::Line(script) = &step.task else { return Ok((report.diagnostics, Vec::new())) };
        let create_alternative = |parent, played| {
            let position: &tabiya_chess::Position = &script.tree[parent].position;
            let name = format_move_name(position, &position.uci(played));
            AlternativeMove { step_index, path: script.tree.path(parent), played, name }
        };
        let alternatives = report
            .unlisted_moves
            .iter()
            .flat_map(|unlisted| unlisted.moves.iter().map(|played| create_alternative(unlisted.parent, *played)));
        Ok((report.diagnostics, alternatives.collect()))
    }
}
