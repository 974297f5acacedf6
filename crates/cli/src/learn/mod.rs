//! `tabiya learn`: drives the page's lesson and quiz sessions on a text board.

mod step;
mod terminal;

use std::{
    collections::VecDeque,
    path::{Path, PathBuf},
    sync::Arc,
    time::Instant,
};

use anyhow::{Result, anyhow};
use tabiya_messages::text;
use tabiya_tutor::{
    content_package::ContentPackage,
    course::Course,
    lesson::{self, Lesson},
    player::StepMode,
    progress::{EventKind, Log},
    scoring::{QuizScore, score_first_answers},
    session::{
        lesson::{LessonEffect, LessonEvent, LessonSession},
        quiz::{QuizEvent, QuizSession},
    },
};

use self::{
    step::{StepExit, StepRecord, play_step},
    terminal::print_text,
};
use crate::{engine::EngineOptions, input, lessons, verdicts::VerdictCache};

#[derive(clap::Args)]
pub struct LearnOptions {
    /// A lesson, quiz or course file, or the id of a shipped one. With none, those are listed
    lesson: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineOptions,
}

/// The events of one lesson or quiz. They are not saved.
struct MemoryLog {
    log: Log,
    start_time: Instant,
}

impl MemoryLog {
    fn new() -> MemoryLog {
        MemoryLog { log: Log::default(), start_time: Instant::now() }
    }

    fn get_time_ms(&self) -> u64 {
        self.start_time.elapsed().as_millis() as u64
    }

    fn record_event(&mut self, kind: EventKind, now: u64) {
        self.log.insert(self.log.create_event_factory(now, 0).create_event(kind));
    }
}

pub fn run_learn(LearnOptions { lesson, engine }: LearnOptions) -> Result<()> {
    let Some(path) = lesson else { return print_courses() };
    let package = load_package(&path)?;
    let verdicts = VerdictCache::open(engine.command);
    for lesson in &package.lessons {
        print_text(format!("{}\n{}", lesson.title, lesson.preamble).trim())?;
        let score = if lesson.quiz.is_some() { play_quiz(lesson, &verdicts) } else { play_lesson(lesson, &verdicts) };
        let Some(QuizScore { won_points, total_points, is_passed, .. }) = score? else { break };
        let summary = text!(
            "terminal-score",
            title = lesson.title,
            won_points = won_points,
            total_points = total_points,
            is_passed = lesson.quiz.map(|_| is_passed)
        );
        print_text(&format!("\n{summary}"))?;
    }
    Ok(())
}

fn print_courses() -> Result<()> {
    for course in Course::parse_all(&input::read_site_text("courses.toml")?.1)? {
        let ids: Vec<_> = course.lessons().chain(course.quiz.as_deref()).collect();
        print_text(&format!("{}\n  {}", course.title, ids.join(" ")))?;
    }
    Ok(print_text("\nStart one with: tabiya learn ID")?)
}

/// `path` is a file, or else the id of a shipped lesson.
fn load_package(path: &Path) -> Result<ContentPackage> {
    let shipped_text = if path.is_file() { None } else { lessons::read_shipped_lesson(&path.to_string_lossy())? };
    let text = shipped_text.map_or_else(|| input::read_text(path, lesson::MAX_SIZE), Ok)?;
    ContentPackage::parse(&text)
        .map_err(|diagnostics| anyhow!("{}:{}: {}", path.display(), diagnostics[0].line, diagnostics[0].message))
}

/// Returns `None` if the learner quits.
fn play_lesson(lesson: &Arc<Lesson>, verdicts: &VerdictCache) -> Result<Option<QuizScore>> {
    let mut memory = MemoryLog::new();
    let Some(mut session) = LessonSession::new(lesson.clone(), None, &memory.log) else { return Ok(None) };
    let mut events = VecDeque::from([LessonEvent::OpenStep(None)]);
    while let Some(event) = events.pop_front() {
        for effect in session.handle_event(event, &memory.log) {
            match effect {
                LessonEffect::Record(kind) => memory.record_event(kind, memory.get_time_ms()),
                LessonEffect::Navigate(step_id) => events.push_back(LessonEvent::OpenStep(Some(step_id))),
                LessonEffect::ShowEnding => {}
                LessonEffect::BeginStep(step) => {
                    let exit = play_step(&step, StepMode::Lesson, verdicts, &mut |record| {
                        let step_id = step.id.clone();
                        events.push_back(match record {
                            StepRecord::Attempt(attempt) => LessonEvent::Attempted { step_id, attempt },
                            StepRecord::Hint => LessonEvent::HintShown { step_id },
                        });
                    })?;
                    if exit == StepExit::Quit {
                        return Ok(None);
                    }
                    events.push_back(LessonEvent::Advance);
                }
            }
        }
    }
    Ok(Some(score_first_answers(&memory.log, lesson)))
}

/// Returns `None` if the learner quits.
fn play_quiz(quiz: &Arc<Lesson>, verdicts: &VerdictCache) -> Result<Option<QuizScore>> {
    let mut memory = MemoryLog::new();
    let mut session = QuizSession::new(quiz.clone(), &memory.log, memory.get_time_ms());
    let mut dispatch_event = |session: &mut QuizSession, event| {
        let now = memory.get_time_ms();
        if let Some(kind) = session.handle_event(event, now) {
            memory.record_event(kind, now);
            session.sync_with_log(&memory.log, now);
        }
    };
    dispatch_event(&mut session, QuizEvent::Start { skips_steps: false });
    while let Some(step) = session.get_question().map(|question| question.step.clone()) {
        let exit = play_step(&step, StepMode::Quiz, verdicts, &mut |record| {
            if let StepRecord::Attempt(attempt) = record {
                dispatch_event(&mut session, QuizEvent::Attempted { step_id: step.id.clone(), attempt });
            }
        })?;
        match exit {
            StepExit::Finished => dispatch_event(&mut session, QuizEvent::Advance),
            StepExit::Skipped => dispatch_event(&mut session, QuizEvent::Skip),
            StepExit::Quit => return Ok(None),
        }
    }
    let Some(attempt) = session.get_attempt() else { return Ok(None) };
    if attempt.iter_unanswered().next().is_some() {
        print_text(&text!("terminal-timeout"))?;
    }
    Ok(Some(attempt.get_score()))
}
