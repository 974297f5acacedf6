//! Alternatives to the next step.

use super::machine::LessonSession;
use crate::{
    learner::{Learner, Recommendation},
    player::{StepPhase, StepPlayer},
    progress::Log,
};

#[derive(Clone, Debug, PartialEq)]
pub enum LessonOffer {
    /// The id of the step that the author offers for the last mistake.
    Remedy(String),
    /// A prerequisite that may be the cause of repeated mistakes.
    Prerequisite(Recommendation),
    /// The id of the last exercise, for a learner who has mastered the lesson's concepts.
    SkipToLast(String),
}

impl LessonSession {
    /// `player` plays the open step. `learner` is `None` while the concepts are loading.
    pub fn find_offer(
        &self,
        player: &StepPlayer,
        learner: Option<&Learner>,
        log: &Log,
        now: u64,
    ) -> Option<LessonOffer> {
        let lesson = self.get_lesson();
        if let Some(remedy) = player.get_remedy_id().and_then(|id| lesson.step(id)) {
            return Some(LessonOffer::Remedy(remedy.id.clone()));
        }
        let learner = learner.filter(|_| self.is_built_in())?;
        match player.get_phase() {
            StepPhase::Failed => {
                let mut concepts = learner.concepts.taught_by(&lesson.id);
                concepts.find_map(|concept| learner.recommend_prerequisite(concept, now)).map(LessonOffer::Prerequisite)
            }
            StepPhase::Solved => self.find_skip_target(learner, log).map(LessonOffer::SkipToLast),
            _ => None,
        }
    }

    /// Returns the id of the last exercise, if `learner` may skip to it after solving the open one.
    pub fn find_skip_target(&self, learner: &Learner, log: &Log) -> Option<String> {
        let lesson = self.get_lesson();
        // The exercise that follows the open one needs no shortcut.
        let last = lesson.exercises().skip_while(|step| step.id != self.get_step().id).skip(2).last()?;
        (learner.knows_lesson(&lesson.id) && !log.is_done(lesson, last)).then(|| last.id.clone())
    }
}
