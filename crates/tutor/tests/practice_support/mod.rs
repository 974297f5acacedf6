//! A learner on the shipped concepts and lessons, with a generated puzzle bank.
#![allow(dead_code, reason = "each test file uses a different subset")]

use std::{
    collections::VecDeque,
    fs,
    pin::pin,
    sync::Arc,
    task::{Context, Poll, Waker},
};

use tabiya_puzzles::Puzzle;
use tabiya_tutor::{
    concepts::Concepts,
    course::Course,
    judge::Verdict,
    learner::Learner,
    lesson::{BUILT_IN_ORIGIN, Lesson},
    player::StepAttempt,
    practice::PracticeRecord,
    progress::{EventKind, Log, StepKey},
    session::puzzle_series::{
        BankQuery, PuzzleSeries, QuestionError, QuestionLoader, QuestionRequest, SeriesContext, SeriesEffect,
        SeriesEvent, SeriesQuestion, SeriesSettings, load_question,
    },
};

pub const BANK_SIZE: usize = 40;

fn read_site_file(path: &str) -> String {
    fs::read_to_string(format!("{}/../../www/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn read_lesson(path: &str) -> Arc<Lesson> {
    Arc::new(Lesson::parse(&read_site_file(&format!("{path}.md"))).unwrap())
}

pub fn read_courses() -> Vec<Course> {
    Course::parse_all(&read_site_file("courses.toml")).unwrap()
}

pub fn create_puzzle(id: &str, rating: u32) -> Puzzle {
    Puzzle {
        id: id.to_owned(),
        fen: "2r3k1/5ppp/2n5/3N4/8/7P/5PP1/6K1 b - - 0 1".to_owned(),
        moves: "c6a5 d5e7 g8f8 e7c8".to_owned(),
        rating,
        themes: "fork".to_owned(),
        human: false,
    }
}

pub fn create_attempt(is_correct: bool) -> StepAttempt {
    StepAttempt { verdict: if is_correct { Verdict::Solves } else { Verdict::Wrong }, ..StepAttempt::create_skipped() }
}

pub fn poll_ready<T>(future: impl Future<Output = T>) -> T {
    let Poll::Ready(output) = pin!(future).poll(&mut Context::from_waker(Waker::noop())) else {
        panic!("the future suspended");
    };
    output
}

/// Has [`BANK_SIZE`] fork puzzles, each of which takes the requested rating.
pub struct TestLoader;

impl QuestionLoader for TestLoader {
    type Error = QuestionError;

    async fn pick_puzzle(
        &self,
        BankQuery { query, excluded_ids }: &BankQuery,
    ) -> Result<Option<Puzzle>, QuestionError> {
        let has_theme = query.themes.iter().all(|theme| theme == "fork");
        let id = (0..BANK_SIZE).map(|index| index.to_string()).find(|id| has_theme && !excluded_ids.contains(id));
        Ok(id.map(|id| create_puzzle(&id, query.rating)))
    }

    async fn load_lesson(&self, lesson_id: &str) -> Result<Arc<Lesson>, QuestionError> {
        Ok(read_lesson(&format!("lessons/{lesson_id}")))
    }
}

#[derive(Clone)]
pub struct TestLearner {
    pub log: Log,
    pub learner: Learner,
    pub record: PracticeRecord,
    pub now: u64,
}

impl TestLearner {
    pub fn new() -> TestLearner {
        let learner = Learner::new(Arc::new(Concepts::parse(&read_site_file("concepts.toml")).unwrap()));
        TestLearner { log: Log::default(), learner, record: PracticeRecord::default(), now: 1_800_000_000_000 }
    }

    pub fn find_concept(&self, id: &str) -> usize {
        self.learner.concepts.iter().position(|concept| concept.id == id).unwrap()
    }

    pub fn record_event(&mut self, kind: EventKind) {
        self.log.insert(self.log.create_event_factory(self.now, 0).create_event(kind));
        self.learner.sync_with_log(&self.log);
        self.record = PracticeRecord::from_log(&self.log);
    }

    /// Records one answer to a new exercise of the lesson for each `+` or `-` in `answers`.
    pub fn answer_exercises(&mut self, lesson_id: &str, answers: &str) {
        for answer in answers.chars() {
            let key = StepKey {
                origin: BUILT_IN_ORIGIN.to_owned(),
                lesson: lesson_id.to_owned(),
                step: self.log.len().to_string(),
                fingerprint: String::new(),
            };
            self.record_event(EventKind::Tried {
                key,
                fen: String::new(),
                answer: String::new(),
                verdict: create_attempt(answer == '+').verdict,
                hint_count: 0,
                session_id: None,
                tested_lesson: None,
            });
        }
    }

    pub fn finish_lesson(&mut self, lesson_id: &str, answers: &str) {
        self.answer_exercises(lesson_id, answers);
        self.record_event(EventKind::Finished { origin: BUILT_IN_ORIGIN.to_owned(), lesson: lesson_id.to_owned() });
    }

    pub fn create_context(&self, answer_count: usize) -> SeriesContext<'_> {
        SeriesContext { log: &self.log, learner: &self.learner, record: &self.record, answer_count, now: self.now }
    }

    /// Runs a series to its end, at one second a question. Returns it, and the questions that it asked.
    pub fn run_series(
        &mut self,
        settings: SeriesSettings,
        select_question: impl Fn(&SeriesContext<'_>) -> Option<QuestionRequest>,
        mut is_correct: impl FnMut(&SeriesQuestion) -> bool,
    ) -> (PuzzleSeries, Vec<SeriesQuestion>) {
        let (mut series, effects) = PuzzleSeries::start(settings, "session".to_owned());
        let mut effects = VecDeque::from(effects);
        let mut questions = Vec::new();
        while let Some(effect) = effects.pop_front() {
            match effect {
                SeriesEffect::Record(kind) => self.record_event(kind),
                SeriesEffect::LoadQuestion { index } => {
                    let request = select_question(&self.create_context(index));
                    let question = request
                        .and_then(|request| poll_ready(load_question(request, &self.learner, &TestLoader)).unwrap());
                    let mut events = vec![SeriesEvent::QuestionLoaded { index, question: question.clone() }];
                    if let Some(question) = question {
                        events.push(SeriesEvent::Attempted { index, attempt: create_attempt(is_correct(&question)) });
                        events.push(SeriesEvent::NextRequested { index });
                        questions.push(question);
                    }
                    self.now += 1000;
                    effects.extend(events.into_iter().flat_map(|event| series.handle_event(event, self.now)));
                }
                SeriesEffect::ScheduleNext { .. } | SeriesEffect::ExpireQuestion => {}
            }
        }
        assert!(series.is_ended());
        (series, questions)
    }
}
