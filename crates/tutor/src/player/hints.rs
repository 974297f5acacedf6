//! Hints in stages: the idea, from the author or the planner, then the piece, then the move.

use tabiya_chess::{
    Move, get_destination,
    phrases::PieceOnSquare,
    shapes::{Brush, Shape},
};

use super::{
    action::{StepAction, StepEffect},
    state::{QueryPurpose, StepPlayer},
    view_state::FeedbackTone,
};
use crate::{
    judge::{EngineQuery, FeedbackMessage, HintMessage, StepProgress},
    lesson::{Choice, Goal, Task},
};

impl StepPlayer {
    pub(super) fn show_hint(&mut self) {
        if !self.offers_hints() {
            return;
        }
        self.restore_question();
        if let Some(text) = self.step.hints.get(self.hints.next_authored_index).cloned() {
            self.hints.next_authored_index += 1;
            self.hints.is_idea_shown = true;
            self.record_hint(FeedbackMessage::Authored { text });
        } else if let Some(query) = self.create_hint_move_query() {
            self.start_queries(vec![query], QueryPurpose::FindHintMove);
        } else if let Some(query) = self.take_idea_query() {
            self.start_queries(vec![query], QueryPurpose::ExplainSolution);
        } else {
            let (hint, shape) = self.take_solution_hint();
            self.diagram.shapes = shape.map_or_else(|| self.question_diagram.shapes.clone(), |shape| vec![shape]);
            self.record_hint(FeedbackMessage::Hint(hint));
        }
    }

    pub(super) fn record_hint(&mut self, message: FeedbackMessage) {
        self.hints.count += 1;
        self.effects.push(StepEffect::RecordHint);
        self.set_feedback(FeedbackTone::Hint, message);
    }

    /// Returns `None` if the solution needs no query, or is already known.
    fn create_hint_move_query(&self) -> Option<EngineQuery> {
        let start = &self.step.position;
        match self.progress.as_ref().filter(|_| self.hints.queried_move.is_none())? {
            StepProgress::PlayOut { goal, moves } if goal.follows_plan() => {
                Some(EngineQuery::for_plan_step(start, moves))
            }
            StepProgress::PlayOut { moves, .. } => Some(EngineQuery::for_best_moves(start, moves, 1)),
            StepProgress::Pattern(goal) => Some(EngineQuery::for_pattern(start, goal)),
            StepProgress::Line(_) | StepProgress::Goal { .. } => None,
        }
    }

    /// Returns the query for the idea of the solution, at most once per move.
    fn take_idea_query(&mut self) -> Option<EngineQuery> {
        let has_idea = !self.step.rules
            && self.diagram.position.as_chess().is_some()
            && matches!(self.progress, Some(StepProgress::Line(_) | StepProgress::Goal { goal: Goal::Mate(2..), .. }));
        if !has_idea || std::mem::replace(&mut self.hints.is_idea_shown, true) {
            return None;
        }
        let StepAction::Move(m) = self.find_solution()? else { return None };
        Some(EngineQuery::for_move_idea(&self.diagram.position, m))
    }

    fn take_solution_hint(&mut self) -> (HintMessage, Option<Shape>) {
        match (self.find_solution(), &self.step.task) {
            (Some(StepAction::Move(m)), _) => self.take_move_hint(m),
            (Some(StepAction::Click(square)), _) => {
                (HintMessage::Square { square }, Some(Shape::circle(Brush::Blue, square)))
            }
            (Some(StepAction::Choose(right_index)), Task::Choice(choices)) => {
                (take_choice_hint(choices, right_index, &mut self.used_choices), None)
            }
            _ => (HintMessage::SearchLimitExceeded, None),
        }
    }

    fn take_move_hint(&mut self, m: Move) -> (HintMessage, Option<Shape>) {
        let from = m.from().unwrap_or(m.to());
        let piece = PieceOnSquare { role: m.role(), square: from };
        if std::mem::replace(&mut self.hints.is_piece_shown, true) {
            let square = get_destination(m);
            (
                HintMessage::Move { piece, square, promotion: m.promotion() },
                Some(Shape::arrow(Brush::Blue, from, square)),
            )
        } else {
            (HintMessage::Piece { piece }, Some(Shape::circle(Brush::Blue, from)))
        }
    }
}

/// Eliminates a wrong choice if at least two remain. Otherwise names the right choice.
fn take_choice_hint(choices: &[Choice], right_index: usize, used_choices: &mut Vec<usize>) -> HintMessage {
    let mut wrong_indices = (0..choices.len()).filter(|index| !choices[*index].right && !used_choices.contains(index));
    match (wrong_indices.next(), wrong_indices.next()) {
        (Some(index), Some(_)) => {
            used_choices.push(index);
            HintMessage::WrongChoice { choice: choices[index].text.clone() }
        }
        _ => HintMessage::RightChoice { choice: choices[right_index].text.clone() },
    }
}
