//! Takes one simulated learner through plan items, as the pages do.

use std::{collections::VecDeque, sync::Arc};

use super::{
    content::{SimulationContent, SimulationError},
    student::SimulatedStudent,
};
use crate::{
    daily_plan::item::PlanTarget,
    judge::Verdict,
    learner::Learner,
    lesson::Lesson,
    player::{StepAttempt, StepMode, StepPhase},
    practice::PracticeRecord,
    progress::{EventKind, Log},
    session::{
        drill::{DrillSession, DrillTarget, PRACTICE_QUESTION_COUNT},
        lesson::{LessonEffect, LessonEvent, LessonSession},
        puzzle_series::{
            PuzzleSeries, QuestionContent, QuestionRequest, RatedPractice, SeriesContext, SeriesEffect, SeriesEvent,
            SeriesQuestion, SeriesSettings, load_question,
        },
        quiz::{QuizEvent, QuizSession},
    },
};

const ANSWER_DURATION_MS: u64 = 30_000;

pub(super) struct SimulationDriver<'a> {
    content: &'a SimulationContent,
    log: Log,
    record: PracticeRecord,
    pub student: SimulatedStudent<'a>,
    pub learner: Learner,
    pub now: u64,
    /// The number of questions that were asked. A retry is not counted.
    pub question_count: usize,
}

fn create_attempt(is_correct: bool) -> StepAttempt {
    StepAttempt { verdict: if is_correct { Verdict::Solves } else { Verdict::Wrong }, ..StepAttempt::create_skipped() }
}

impl<'a> SimulationDriver<'a> {
    pub fn new(content: &'a SimulationContent, student: SimulatedStudent<'a>) -> SimulationDriver<'a> {
        SimulationDriver {
            content,
            log: Log::default(),
            record: PracticeRecord::default(),
            student,
            learner: Learner::new(content.concepts.clone()),
            now: 0,
            question_count: 0,
        }
    }

    fn record_event(&mut self, kind: EventKind) {
        self.record.apply_event(&kind, self.now);
        let event = self.log.create_event_factory(self.now, 0).create_event(kind);
        self.log.insert(event);
        self.learner.sync_with_log(&self.log);
    }

    fn ask_question(&mut self, concept: Option<usize>, puzzle_rating: Option<u32>, mode: StepMode) -> bool {
        self.now += ANSWER_DURATION_MS;
        self.question_count += 1;
        self.student.answer_question(concept, puzzle_rating, mode == StepMode::Lesson)
    }

    pub async fn run_target(&mut self, target: &PlanTarget) -> Result<(), SimulationError> {
        match target {
            PlanTarget::Lesson(id) => self.run_lesson(self.content.get_lesson(id)?),
            PlanTarget::Quiz(id) => self.run_quiz(self.content.get_lesson(id)?),
            PlanTarget::Drill(target) => self.run_drill(target).await?,
            PlanTarget::RatedPractice => self.run_rated_practice().await?,
        }
        Ok(())
    }

    /// The learner passes over steps that are done, retries a wrong answer until it is right, and skips to the last
    /// exercise when that is offered.
    fn run_lesson(&mut self, lesson: &Arc<Lesson>) {
        let Some(mut session) = LessonSession::new(lesson.clone(), None, &self.log) else { return };
        loop {
            let mut event = LessonEvent::Advance;
            if !session.is_step_done(&self.log) {
                self.complete_step(&mut session);
                if let Some(step_id) = session.find_skip_target(&self.learner, &self.log) {
                    event = LessonEvent::OpenStep(Some(step_id));
                }
            }
            if self.dispatch_lesson_event(&mut session, event) {
                return;
            }
        }
    }

    fn complete_step(&mut self, session: &mut LessonSession) {
        let step_id = session.get_step().id.clone();
        let lesson = session.get_lesson();
        let Some(index) = lesson.exercises().position(|step| step.id == step_id) else {
            self.dispatch_lesson_event(session, LessonEvent::PhaseChanged { step_id, phase: StepPhase::Solved });
            return;
        };
        if !self.ask_question(self.content.get_exercise_concept(&lesson.id, index), None, StepMode::Lesson) {
            let wrong_answer = LessonEvent::Attempted { step_id: step_id.clone(), attempt: create_attempt(false) };
            self.dispatch_lesson_event(session, wrong_answer);
        }
        self.dispatch_lesson_event(session, LessonEvent::Attempted { step_id, attempt: create_attempt(true) });
    }

    /// Returns whether the lesson has reached its ending.
    fn dispatch_lesson_event(&mut self, session: &mut LessonSession, event: LessonEvent) -> bool {
        for effect in session.handle_event(event, &self.log) {
            match effect {
                LessonEffect::Record(kind) => self.record_event(kind),
                LessonEffect::Navigate(id) => _ = session.handle_event(LessonEvent::OpenStep(Some(id)), &self.log),
                LessonEffect::BeginStep(_) => {}
                LessonEffect::ShowEnding => return true,
            }
        }
        false
    }

    fn run_quiz(&mut self, quiz: &Arc<Lesson>) {
        let mut session = QuizSession::new(quiz.clone(), &self.log, self.now);
        self.dispatch_quiz_event(&mut session, QuizEvent::Start { skips_steps: false });
        while let Some(question) = session.get_question() {
            let tested_lesson = question.step.lesson.as_ref();
            let concept =
                tested_lesson.and_then(|lesson| self.content.get_exercise_concept(&lesson.id, question.index));
            let attempt = create_attempt(self.ask_question(concept, None, StepMode::Quiz));
            let answer = QuizEvent::Attempted { step_id: question.step.id.clone(), attempt };
            self.dispatch_quiz_event(&mut session, answer);
            self.dispatch_quiz_event(&mut session, QuizEvent::Advance);
        }
    }

    fn dispatch_quiz_event(&mut self, session: &mut QuizSession, event: QuizEvent) {
        if let Some(kind) = session.handle_event(event, self.now) {
            self.record_event(kind);
            session.sync_with_log(&self.log, self.now);
        }
    }

    async fn run_drill(&mut self, target: &DrillTarget) -> Result<(), SimulationError> {
        let drill = DrillSession::new(target, &self.learner, self.now)
            .ok_or_else(|| SimulationError::UnknownDrill { target: target.clone() })?;
        self.run_series(drill.create_settings(), &|context| drill.select_question(context)).await
    }

    /// Rated practice has no end, so the learner leaves it after as many puzzles as a practice drill has.
    async fn run_rated_practice(&mut self) -> Result<(), SimulationError> {
        let practice = RatedPractice::new(&self.learner, Vec::new(), self.now);
        let select_question = |context: &SeriesContext<'_>| {
            (context.answer_count < PRACTICE_QUESTION_COUNT).then(|| practice.select_question(context))
        };
        self.run_series(RatedPractice::create_settings(), &select_question).await
    }

    async fn run_series(
        &mut self,
        settings: SeriesSettings,
        select_question: &dyn Fn(&SeriesContext<'_>) -> Option<QuestionRequest>,
    ) -> Result<(), SimulationError> {
        let mode = settings.mode;
        let (mut series, effects) = PuzzleSeries::start(settings, self.now.to_string());
        let mut effects = VecDeque::from(effects);
        while let Some(effect) = effects.pop_front() {
            match effect {
                SeriesEffect::Record(kind) => self.record_event(kind),
                SeriesEffect::LoadQuestion { index } => {
                    let SimulationDriver { log, learner, record, now, .. } = &*self;
                    let context = SeriesContext { log, learner, record, answer_count: index, now: *now };
                    let question = match select_question(&context) {
                        Some(request) => load_question(request, learner, self.content).await?,
                        None => None,
                    };
                    effects.extend(series.handle_event(SeriesEvent::QuestionLoaded { index, question }, self.now));
                    if let Some(question) = series.get_question().filter(|_| !series.is_ended()) {
                        let attempt = self.answer_series_question(question, mode);
                        effects.extend(series.handle_event(SeriesEvent::Attempted { index, attempt }, self.now));
                        effects.extend(series.handle_event(SeriesEvent::NextRequested { index }, self.now));
                    }
                }
                SeriesEffect::ScheduleNext { .. } | SeriesEffect::ExpireQuestion => {}
            }
        }
        Ok(())
    }

    fn answer_series_question(&mut self, question: &SeriesQuestion, mode: StepMode) -> StepAttempt {
        let puzzle = match &question.content {
            QuestionContent::Puzzle(puzzle) => Some(puzzle),
            QuestionContent::Exercise(_) => None,
        };
        let concept = question.concept.or_else(|| self.content.find_puzzle_concept(puzzle?));
        create_attempt(self.ask_question(concept, puzzle.map(|puzzle| puzzle.rating), mode))
    }
}
