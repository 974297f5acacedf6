//! The walk-through of a reviewed game: its summary, then the steps of each key moment, then the summary again.

use std::{collections::BTreeSet, sync::Arc};

use tabiya_chess::{Color, pgn::Game};
use tabiya_coach::review::{ReviewReport, ReviewSummary};
use tabiya_puzzles::Puzzle;

use crate::{
    judge::Verdict,
    lesson::Step,
    progress::{PuzzleAttempt, PuzzleContext, StepKey},
    scoring, walk,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WalkthroughPhase {
    /// The summary, before the steps or after leaving them early.
    Summary,
    Step {
        index: usize,
    },
    /// The summary, after the last step.
    Completed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WalkthroughEvent {
    Start,
    /// Leaves the step at `step_index`. Ignored unless it is the current one.
    Advance {
        step_index: usize,
    },
    /// A judged answer to the step at `step_index`. Ignored unless it is the current one.
    Attempt {
        step_index: usize,
        verdict: Verdict,
        hint_count: u32,
    },
    ShowSummary,
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a value is consumed at once, and never stored")]
pub enum WalkthroughEffect {
    BeginStep(Arc<Step>),
    /// The first scored attempt at a moment is the first of its spaced drills.
    RecordDrill(PuzzleAttempt),
}

/// The position of a key moment in the walk-through and in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyMomentPosition {
    /// One-based.
    pub number: usize,
    pub ply: usize,
}

#[derive(Clone, Debug)]
pub struct Walkthrough {
    summary: ReviewSummary,
    key_plies: Vec<usize>,
    steps: Vec<Arc<Step>>,
    phase: WalkthroughPhase,
    /// The plies whose drills have been recorded since the last [`WalkthroughEvent::Start`].
    recorded_plies: BTreeSet<usize>,
}

impl Walkthrough {
    /// `color` is the learner's side.
    pub fn new(game_id: String, game: &Game, report: &ReviewReport, color: Color) -> Walkthrough {
        Walkthrough {
            summary: ReviewSummary::new(game_id, game, report, color, String::new()),
            key_plies: report.select_key_moments(color),
            steps: walk::create_steps(&game.tree, report, color).into_iter().map(Arc::new).collect(),
            phase: WalkthroughPhase::Summary,
            recorded_plies: BTreeSet::new(),
        }
    }

    /// Returns `None` if `event` has no effect other than on the phase, or is ignored.
    pub fn handle_event(&mut self, event: WalkthroughEvent) -> Option<WalkthroughEffect> {
        match (event, self.get_step_index()) {
            (WalkthroughEvent::Start, None) if self.has_steps() => {
                self.recorded_plies.clear();
                self.enter_step(0)
            }
            (WalkthroughEvent::Advance { step_index }, Some(index)) if step_index == index => {
                self.enter_step(index + 1)
            }
            (WalkthroughEvent::Attempt { step_index, verdict, hint_count }, Some(index))
                if step_index == index && verdict.is_scored() =>
            {
                let puzzle = self.find_unrecorded_drill()?.clone();
                self.recorded_plies.insert(self.get_current_moment()?.ply);
                Some(WalkthroughEffect::RecordDrill(PuzzleAttempt {
                    puzzle,
                    solved: scoring::is_solved_without_hints(verdict, hint_count),
                    tried: String::new(),
                    fen: String::new(),
                    reason: String::new(),
                    occasion: PuzzleContext::Mistake,
                }))
            }
            (WalkthroughEvent::ShowSummary, Some(_)) => {
                self.phase = WalkthroughPhase::Summary;
                None
            }
            _ => None,
        }
    }

    pub fn get_phase(&self) -> WalkthroughPhase {
        self.phase
    }

    /// Returns `None` while the summary is shown.
    pub fn get_step_index(&self) -> Option<usize> {
        match self.phase {
            WalkthroughPhase::Step { index } => Some(index),
            WalkthroughPhase::Summary | WalkthroughPhase::Completed => None,
        }
    }

    pub fn get_current_step(&self) -> Option<&Arc<Step>> {
        self.steps.get(self.get_step_index()?)
    }

    pub fn get_current_moment(&self) -> Option<KeyMomentPosition> {
        // The id of a step from `walk::create_steps` is its ply.
        let ply = self.get_current_step()?.id.parse().ok()?;
        Some(KeyMomentPosition { number: self.key_plies.binary_search(&ply).ok()? + 1, ply })
    }

    /// Returns the key under which hints are logged, or `None` unless the current moment has an unrecorded drill.
    pub fn get_hint_key(&self) -> Option<StepKey> {
        self.find_unrecorded_drill().map(|drill| StepKey::from_puzzle_id(&drill.id))
    }

    pub fn get_summary(&self) -> &ReviewSummary {
        &self.summary
    }

    pub fn get_moment_count(&self) -> usize {
        self.key_plies.len()
    }

    pub fn has_steps(&self) -> bool {
        !self.steps.is_empty()
    }

    fn find_unrecorded_drill(&self) -> Option<&Puzzle> {
        let ply = self.get_current_moment()?.ply;
        self.summary.find_drill(ply).filter(|_| !self.recorded_plies.contains(&ply))
    }

    fn enter_step(&mut self, index: usize) -> Option<WalkthroughEffect> {
        let step = self.steps.get(index).cloned();
        self.phase = if step.is_some() { WalkthroughPhase::Step { index } } else { WalkthroughPhase::Completed };
        step.map(WalkthroughEffect::BeginStep)
    }
}
