//! The state of `StepPlayer`, and read access to it.

use std::{collections::VecDeque, sync::Arc};

use tabiya_chess::{Bitboard, Move, NodeId, Square, Tree};

use super::{
    action::StepEffect,
    view_state::{FeedbackTone, StepDiagram, StepFeedback},
};
use crate::{
    judge::{EngineQuery, FeedbackMessage, MoveAssessment, PlaybackMove, StepProgress},
    lesson::{Step, Task},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepMode {
    Lesson,
    /// No hints, and one scored attempt.
    Quiz,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepPhase {
    AwaitingAnswer,
    AwaitingEngine,
    /// A move that did not solve the step is on the board. The learner may retry.
    Failed,
    /// The quiz answer was wrong, or the time limit expired.
    Missed,
    Solved,
}

impl StepPhase {
    pub fn is_finished(self) -> bool {
        matches!(self, StepPhase::Solved | StepPhase::Missed)
    }

    pub fn accepts_answer(self) -> bool {
        matches!(self, StepPhase::AwaitingAnswer | StepPhase::Failed)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct HintState {
    /// The number of hints shown in the whole step. The other fields apply to the current move.
    pub(super) count: u32,
    pub(super) next_authored_index: usize,
    pub(super) is_idea_shown: bool,
    pub(super) is_piece_shown: bool,
    /// The solution of a play-out or a pattern, once a query has returned it.
    pub(super) queried_move: Option<Move>,
}

impl HintState {
    /// The author's hints apply only to the first move.
    pub(super) fn reset_for_next_move(&mut self) {
        *self = HintState { count: self.count, next_authored_index: usize::MAX, ..HintState::default() };
    }
}

#[derive(Clone, Debug)]
pub(super) enum QueryPurpose {
    /// To confirm the provisional assessment of a move.
    ConfirmVerdict(Move, MoveAssessment),
    /// To find the opponent's reply to a move in a play-out.
    FindReply(Move),
    MatchPattern(Move),
    FindHintMove,
    /// To explain the solution, if the author gave no hint.
    ExplainSolution,
}

#[derive(Clone, Debug)]
pub(super) struct PendingQueries {
    pub(super) queries: Vec<EngineQuery>,
    pub(super) purpose: QueryPurpose,
    /// The last text that the learner typed while the queries ran.
    pub(super) buffered_input: Option<String>,
}

#[derive(Clone, Debug)]
pub struct StepPlayer {
    pub(super) step: Arc<Step>,
    pub(super) mode: StepMode,
    pub(super) phase: StepPhase,
    pub(super) diagram: StepDiagram,
    /// The diagram in which the learner is to answer. A retry restores it.
    pub(super) question_diagram: StepDiagram,
    pub(super) feedback: StepFeedback,
    pub(super) progress: Option<StepProgress>,
    pub(super) playback_queue: VecDeque<PlaybackMove>,
    /// The current node of a `show` step.
    pub(super) shown_node: NodeId,
    pub(super) found_squares: Bitboard,
    pub(super) wrong_square: Option<Square>,
    pub(super) used_choices: Vec<usize>,
    pub(super) hints: HintState,
    pub(super) remedy_id: Option<String>,
    pub(super) pending_queries: Option<PendingQueries>,
    pub(super) effects: Vec<StepEffect>,
}

impl StepPlayer {
    pub fn new(step: Arc<Step>, mode: StepMode) -> StepPlayer {
        let (phase, introduction) = match &step.task {
            Task::Show(script) if script.tree[Tree::ROOT].next().is_none() => (StepPhase::Solved, None),
            Task::Show(script) | Task::Line(script) => {
                (StepPhase::AwaitingAnswer, FeedbackMessage::from_authored_text(&script.tree[Tree::ROOT].notes.text))
            }
            _ => (StepPhase::AwaitingAnswer, None),
        };
        let diagram = StepDiagram::from_step(&step);
        StepPlayer {
            mode,
            phase,
            question_diagram: diagram.clone(),
            diagram,
            feedback: StepFeedback { tone: FeedbackTone::Plain, messages: introduction.into_iter().collect() },
            progress: StepProgress::from_step(&step),
            playback_queue: VecDeque::new(),
            shown_node: Tree::ROOT,
            found_squares: Bitboard::EMPTY,
            wrong_square: None,
            used_choices: Vec::new(),
            hints: HintState::default(),
            remedy_id: None,
            pending_queries: None,
            effects: Vec::new(),
            step,
        }
    }

    pub fn get_step(&self) -> &Arc<Step> {
        &self.step
    }

    pub fn get_phase(&self) -> StepPhase {
        self.phase
    }

    pub fn get_diagram(&self) -> &StepDiagram {
        &self.diagram
    }

    pub fn get_feedback(&self) -> &StepFeedback {
        &self.feedback
    }

    /// Returns whether moves are queued for the learner to watch.
    pub fn has_pending_playback(&self) -> bool {
        !self.playback_queue.is_empty()
    }

    /// The right squares that were clicked.
    pub fn get_found_squares(&self) -> Bitboard {
        self.found_squares
    }

    /// The last clicked square, if it was wrong.
    pub fn get_wrong_square(&self) -> Option<Square> {
        self.wrong_square
    }

    /// Returns whether the choice at `index` is right, or `None` while the learner may not know.
    pub fn get_choice_result(&self, index: usize) -> Option<bool> {
        let Task::Choice(choices) = &self.step.task else { return None };
        let is_right = choices.get(index)?.right;
        (self.used_choices.contains(&index) || (is_right && self.phase == StepPhase::Missed)).then_some(is_right)
    }

    pub fn can_go_backward(&self) -> bool {
        self.shown_node != Tree::ROOT
    }

    pub fn offers_hints(&self) -> bool {
        self.mode == StepMode::Lesson && self.step.is_exercise() && !self.phase.is_finished()
    }

    /// The id of the step that the author offers for the last mistake.
    pub fn get_remedy_id(&self) -> Option<&str> {
        self.remedy_id.as_deref()
    }

    pub(super) fn set_feedback(&mut self, tone: FeedbackTone, message: FeedbackMessage) {
        self.feedback = StepFeedback { tone, messages: vec![message] };
    }

    pub(super) fn set_plain_feedback(&mut self, message: FeedbackMessage) {
        self.set_feedback(FeedbackTone::Plain, message);
    }
}
