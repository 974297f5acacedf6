//! The current profile's progress through a lesson.

use super::{
    event::{EventKind, StepKey},
    log::Log,
};
use crate::{
    judge::Verdict,
    lesson::{Lesson, Step},
};

impl Log {
    pub fn is_done(&self, lesson: &Lesson, step: &Step) -> bool {
        let is_current =
            |id: &String| !self.is_deleted(id) && self.get(id).is_some_and(|event| event.profile == self.get_profile());
        self.completions.get(&StepKey::new(lesson, step)).is_some_and(|ids| ids.iter().any(is_current))
    }

    /// Returns the number of solved exercises, and the number of all exercises.
    pub fn count_solved(&self, lesson: &Lesson) -> (usize, usize) {
        (lesson.exercises().filter(|step| self.is_done(lesson, step)).count(), lesson.exercises().count())
    }

    /// A lesson is complete when every exercise is solved or, if it has none, when every step is read.
    pub fn is_complete(&self, lesson: &Lesson) -> bool {
        match self.count_solved(lesson) {
            (_, 0) => lesson.main_steps().all(|step| self.is_done(lesson, step)),
            (solved_count, total_count) => solved_count == total_count,
        }
    }

    /// Returns the first step that is not done, or the first step if `lesson` is complete.
    pub fn find_resume_step<'a>(&self, lesson: &'a Lesson) -> Option<&'a Step> {
        let open = lesson.main_steps().find(|step| !self.is_done(lesson, step)).filter(|_| !self.is_complete(lesson));
        open.or(lesson.main_steps().next()).map(|step| &**step)
    }

    /// Counts the hints shown for a step or puzzle since it was last solved or scored, across visits.
    pub fn count_hints(&self, step_key: &StepKey) -> u32 {
        let ends_attempt = |kind: &EventKind| match kind {
            EventKind::Tried { key, verdict, session_id, .. } => {
                key == step_key && (*verdict == Verdict::Solves || session_id.is_some())
            }
            EventKind::PuzzleAttempted(attempt) => step_key.is_puzzle(&attempt.puzzle.id),
            _ => false,
        };
        let recent_kinds = self.iter_current().rev().map(|event| &event.kind).take_while(|kind| !ends_attempt(kind));
        recent_kinds.filter(|kind| matches!(kind, EventKind::Hinted { key } if key == step_key)).count() as u32
    }
}
