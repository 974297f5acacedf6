//! Starts engine queries, and handles their responses.

use tabiya_chess::{Move, prelude::*};

use super::{
    action::{StepAction, StepEffect},
    state::{PendingQueries, QueryPurpose, StepMode, StepPhase, StepPlayer},
};
use crate::judge::{
    EngineQuery, FeedbackMessage, MoveAssessment, MoveEvaluation, StepProgress, Verdict, apply_evaluations, play_out,
};

impl StepPlayer {
    pub(super) fn create_comparison_queries(&self, played: Move, solution: Move) -> Vec<EngineQuery> {
        let position = &self.question_diagram.position;
        vec![EngineQuery::for_move(position, played), EngineQuery::for_move(position, solution)]
    }

    pub(super) fn start_queries(&mut self, queries: Vec<EngineQuery>, purpose: QueryPurpose) {
        self.set_plain_feedback(match purpose {
            QueryPurpose::ConfirmVerdict(..) => FeedbackMessage::EvaluatingMove,
            _ => FeedbackMessage::AwaitingEngine,
        });
        self.phase = StepPhase::AwaitingEngine;
        self.effects.push(StepEffect::RunQueries(queries.clone()));
        self.pending_queries = Some(PendingQueries { queries, purpose, buffered_input: None });
    }

    /// Ignores the response unless `queries` are the pending ones.
    pub(super) fn handle_query_response(&mut self, queries: &[EngineQuery], evaluations: &[MoveEvaluation]) {
        let Some(pending) = self.pending_queries.take_if(|pending| pending.queries == queries) else { return };
        self.phase = StepPhase::AwaitingAnswer;
        let best = evaluations.first();
        match pending.purpose {
            QueryPurpose::ConfirmVerdict(m, assessment) => self.confirm_verdict(m, assessment, evaluations),
            QueryPurpose::MatchPattern(m) => self.apply_pattern_matches(m, evaluations),
            QueryPurpose::FindReply(m) => self.apply_reply(m, best.cloned()),
            QueryPurpose::ExplainSolution => match best.and_then(MoveEvaluation::get_explanation) {
                Some(idea) => self.record_hint(FeedbackMessage::Explanation(idea)),
                None => self.show_hint(),
            },
            QueryPurpose::FindHintMove => {
                self.hints.queried_move = best.and_then(|best| best.get_first_move(&self.question_diagram.position));
                match self.hints.queried_move {
                    Some(_) => self.show_hint(),
                    None => self.set_plain_feedback(FeedbackMessage::NoEngineForHint),
                }
            }
        }
        if let Some(text) = pending.buffered_input {
            self.apply_action(StepAction::Type(text));
        }
    }

    fn confirm_verdict(&mut self, m: Move, assessment: MoveAssessment, evaluations: &[MoveEvaluation]) {
        let assessment = apply_evaluations(&self.step, assessment, &self.question_diagram.position, evaluations);
        self.apply_assessment(m, assessment);
    }

    fn apply_pattern_matches(&mut self, m: Move, matches: &[MoveEvaluation]) {
        let position = &self.question_diagram.position;
        let played_match = matches.iter().find(|evaluation| evaluation.get_first_move(position) == Some(m));
        if played_match.is_some() || position.after(m).is_checkmate() {
            let mut assessment = MoveAssessment::new(Verdict::Solves);
            let explanation = played_match.and_then(MoveEvaluation::get_explanation);
            assessment.feedback.extend(explanation.map(FeedbackMessage::Explanation));
            return self.apply_assessment(m, assessment);
        }
        let wrong = MoveAssessment::new(Verdict::Wrong);
        match matches.first().and_then(|best| best.get_first_move(position)) {
            Some(solution) if position.as_chess().is_some() && !self.step.rules => {
                self.start_queries(self.create_comparison_queries(m, solution), QueryPurpose::ConfirmVerdict(m, wrong));
            }
            Some(_) => self.apply_assessment(m, wrong),
            None => self.confirm_verdict(m, wrong, &[]),
        }
    }

    fn apply_reply(&mut self, m: Move, mut evaluation: Option<MoveEvaluation>) {
        let Some(StepProgress::PlayOut { goal, moves }) = &self.progress else { return };
        // The plan's next step is a hint, which a quiz does not give.
        if let Some(evaluation) = evaluation.as_mut().filter(|_| self.mode == StepMode::Quiz) {
            evaluation.reason = None;
        }
        let moves = [moves, &[m][..]].concat();
        let is_hinted = self.hints.queried_move == Some(m);
        let assessment = play_out::assess_with_reply(*goal, &self.step.position, moves, evaluation.as_ref(), is_hinted);
        self.apply_assessment(m, assessment);
    }
}
