//! The transitions of `LessonSession`.

use std::sync::Arc;

use crate::{
    judge::Verdict,
    lesson::{BUILT_IN_ORIGIN, Lesson, Step},
    player::{StepAttempt, StepPhase},
    progress::{EventKind, Log, StepKey},
    scoring::include_logged_hints,
};

/// An event with a `step_id` comes from that step's `StepPlayer`, and is ignored if another step is open.
#[derive(Clone, Debug, PartialEq)]
pub enum LessonEvent {
    /// Opens a step. If the id is `None` or unknown, opens the step at which the learner left the lesson.
    OpenStep(Option<String>),
    Attempted {
        step_id: String,
        attempt: StepAttempt,
    },
    HintShown {
        step_id: String,
    },
    PhaseChanged {
        step_id: String,
        phase: StepPhase,
    },
    /// Leaves the open step for the one that `get_next_step` names.
    Advance,
    /// Leaves the open step for the step with this id, and returns afterwards.
    TakeRemedy(String),
    /// The learner selected a step from the list, and so does not return from a remedy.
    CancelReturn,
}

#[derive(Clone, Debug)]
pub enum LessonEffect {
    /// Append this to the log before the next event.
    Record(EventKind),
    /// Replace the `StepPlayer` with one for this step.
    BeginStep(Arc<Step>),
    /// Send [`LessonEvent::OpenStep`] with this id. A page does so through its address, so that Back works.
    Navigate(String),
    ShowEnding,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NextStep {
    /// The id of the step that offered the open one as its remedy.
    Return(String),
    /// The id of the following main step.
    Continue(String),
    Finish,
}

#[derive(Clone, Debug)]
struct RemedyVisit {
    remedy_id: String,
    return_id: String,
}

#[derive(Clone, Debug)]
pub struct LessonSession {
    lesson: Arc<Lesson>,
    step: Arc<Step>,
    remedy_visit: Option<RemedyVisit>,
}

fn resolve_step(lesson: &Lesson, step_id: Option<&str>, log: &Log) -> Option<Arc<Step>> {
    step_id.and_then(|id| lesson.step(id)).or_else(|| lesson.step(&log.find_resume_step(lesson)?.id)).cloned()
}

impl LessonSession {
    /// Opens `step_id` as [`LessonEvent::OpenStep`] does. Returns `None` if `lesson` has no main step.
    pub fn new(lesson: Arc<Lesson>, step_id: Option<&str>, log: &Log) -> Option<LessonSession> {
        let step = resolve_step(&lesson, step_id, log)?;
        Some(LessonSession { lesson, step, remedy_visit: None })
    }

    pub fn handle_event(&mut self, event: LessonEvent, log: &Log) -> Vec<LessonEffect> {
        let effect = match event {
            LessonEvent::Attempted { step_id, .. }
            | LessonEvent::HintShown { step_id }
            | LessonEvent::PhaseChanged { step_id, .. }
                if step_id != self.step.id =>
            {
                None
            }
            LessonEvent::Attempted { attempt, .. } => return self.record_attempt(attempt, log),
            LessonEvent::HintShown { .. } => Some(LessonEffect::Record(EventKind::Hinted { key: self.get_step_key() })),
            LessonEvent::PhaseChanged { phase, .. } => {
                let is_newly_read = phase == StepPhase::Solved && !self.step.is_exercise() && !self.is_step_done(log);
                is_newly_read.then(|| LessonEffect::Record(EventKind::Read { key: self.get_step_key() }))
            }
            LessonEvent::OpenStep(step_id) => resolve_step(&self.lesson, step_id.as_deref(), log).map(|step| {
                self.step = step.clone();
                LessonEffect::BeginStep(step)
            }),
            LessonEvent::Advance => {
                let next_step = self.get_next_step();
                self.remedy_visit = None;
                Some(match next_step {
                    NextStep::Return(id) | NextStep::Continue(id) => LessonEffect::Navigate(id),
                    NextStep::Finish => LessonEffect::ShowEnding,
                })
            }
            LessonEvent::TakeRemedy(id) if id == self.step.id || self.lesson.step(&id).is_none() => None,
            LessonEvent::TakeRemedy(id) => {
                self.remedy_visit = Some(RemedyVisit { remedy_id: id.clone(), return_id: self.step.id.clone() });
                Some(LessonEffect::Navigate(id))
            }
            LessonEvent::CancelReturn => {
                self.remedy_visit = None;
                None
            }
        };
        effect.into_iter().collect()
    }

    pub fn get_lesson(&self) -> &Lesson {
        &self.lesson
    }

    pub fn get_step(&self) -> &Arc<Step> {
        &self.step
    }

    /// A step that is done may be left without solving it again.
    pub fn is_step_done(&self, log: &Log) -> bool {
        log.is_done(&self.lesson, &self.step)
    }

    pub fn get_next_step(&self) -> NextStep {
        let step = &self.step;
        if let Some(visit) = self.remedy_visit.as_ref().filter(|visit| visit.remedy_id == step.id) {
            NextStep::Return(visit.return_id.clone())
        } else if let Some(origin) = self.lesson.sender_to(&step.id).filter(|_| step.remedial) {
            NextStep::Return(origin.id.clone())
        } else {
            self.lesson.step_after(&step.id).map_or(NextStep::Finish, |next| NextStep::Continue(next.id.clone()))
        }
    }

    /// Only a built-in lesson counts towards the learner model.
    pub(super) fn is_built_in(&self) -> bool {
        self.lesson.origin == BUILT_IN_ORIGIN
    }

    fn get_step_key(&self) -> StepKey {
        StepKey::new(&self.lesson, &self.step)
    }

    fn record_attempt(&self, attempt: StepAttempt, log: &Log) -> Vec<LessonEffect> {
        let finishes_lesson = self.is_built_in() && self.is_complete_after(&attempt, log) && !self.is_finished(log);
        let attempt = include_logged_hints(attempt, log, &self.get_step_key());
        let mut effects =
            vec![LessonEffect::Record(EventKind::from_step_attempt(&self.lesson, &self.step, attempt, None))];
        if finishes_lesson {
            let finished = EventKind::Finished { origin: self.lesson.origin.clone(), lesson: self.lesson.id.clone() };
            effects.push(LessonEffect::Record(finished));
        }
        effects
    }

    fn is_complete_after(&self, attempt: &StepAttempt, log: &Log) -> bool {
        let solves_main_step = attempt.verdict == Verdict::Solves && !self.step.remedial;
        let is_done = |step: &Arc<Step>| step.id == self.step.id || log.is_done(&self.lesson, step);
        (solves_main_step && self.lesson.exercises().all(is_done)) || log.is_complete(&self.lesson)
    }

    fn is_finished(&self, log: &Log) -> bool {
        log.iter_current().any(|event| {
            matches!(&event.kind, EventKind::Finished { origin, lesson }
                if *origin == self.lesson.origin && *lesson == self.lesson.id)
        })
    }
}
