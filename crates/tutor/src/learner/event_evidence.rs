//! Derives the learner model from the event log.

use super::{concept_state::Evidence, model::Learner};
use crate::{
    lesson::BUILT_IN_ORIGIN,
    level::compute_solve_probability,
    progress::{DAY_MS, EventKind, Log, PuzzleAttempt, PuzzleContext},
    scoring::is_solved_without_hints,
};

/// An exercise that is repeated within this time is answered from memory, so the answer is not evidence.
const REPEAT_WINDOW_MS: u64 = 3 * DAY_MS;
/// A learner who knows a concept solves its puzzles like a player this far above the concept's rating, and any other
/// learner like a player this far below.
const PUZZLE_RATING_OFFSET: f64 = 350.0;

impl Learner {
    /// Applies the new events of `log`, or all of them if its earlier events have changed.
    pub fn sync_with_log(&mut self, log: &Log) {
        let mut last_id = match self.log_cursor.take() {
            Some((revision, last_id)) if revision == log.get_revision() => last_id,
            _ => {
                *self = Learner::new(self.concepts.clone());
                String::new()
            }
        };
        for (time, event) in log.get_timeline(&last_id) {
            self.apply_event(&event.kind, time);
            last_id.clone_from(&event.id);
        }
        self.log_cursor = Some((log.get_revision(), last_id));
    }

    fn apply_event(&mut self, kind: &EventKind, time: u64) {
        match kind {
            EventKind::Tried { key, verdict, hint_count, session_id, tested_lesson, .. }
                if verdict.is_scored() && key.origin == BUILT_IN_ORIGIN =>
            {
                let previous_time =
                    self.answer_times.entry(key.lesson.clone()).or_default().insert(key.step.clone(), time);
                let lesson_id = tested_lesson.as_ref().unwrap_or(&key.lesson);
                self.last_lesson = Some(lesson_id.clone());
                if previous_time.is_none_or(|previous_time| time.saturating_sub(previous_time) > REPEAT_WINDOW_MS) {
                    let evidence = if session_id.is_some() { Evidence::TEST } else { Evidence::LESSON };
                    for concept in self.concepts.clone().taught_by(lesson_id) {
                        self.observe_answer(concept, evidence, is_solved_without_hints(*verdict, *hint_count), time);
                    }
                }
            }
            EventKind::Reviewed(summary) => self.observe_game(summary),
            EventKind::PuzzleAttempted(attempt) => match attempt.occasion {
                PuzzleContext::Mistake => self.games.record_mistake_attempt(&attempt.puzzle.id, attempt.solved, time),
                PuzzleContext::Repeat => {}
                _ => self.observe_puzzle(attempt, time),
            },
            EventKind::Finished { origin, lesson } if origin == BUILT_IN_ORIGIN => {
                self.finished_lessons.insert(lesson.clone());
            }
            EventKind::QuizStarted { origin, quiz, .. } if origin == BUILT_IN_ORIGIN => {
                self.started_quizzes.insert(quiz.clone());
            }
            _ => {}
        }
    }

    fn observe_puzzle(&mut self, attempt: &PuzzleAttempt, time: u64) {
        for (concept, definition) in self.concepts.clone().iter().enumerate() {
            if let Some((theme, rating)) = &definition.puzzles
                && attempt.puzzle.has_theme(theme)
            {
                let [correct_if_unknown, correct_if_known] =
                    [-PUZZLE_RATING_OFFSET, PUZZLE_RATING_OFFSET].map(|offset| {
                        compute_solve_probability(f64::from(*rating) + offset, &attempt.puzzle).clamp(0.1, 0.9)
                    });
                let evidence = Evidence { correct_if_unknown, correct_if_known, ..Evidence::TEST };
                self.observe_answer(concept, evidence, attempt.solved, time);
            }
        }
    }
}
