//! The learner's progress through a course and its lessons.

use tabiya_messages::Localize;

use crate::{
    course::Course, learner::Learner, lesson::Lesson, progress::Log, quiz::QuizAttempt, scoring::find_best_score,
};

/// The status on the card of a lesson or a quiz.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "card")]
pub enum CardStatus {
    NotStarted {
        exercise_count: usize,
    },
    Started {
        solved_count: usize,
        exercise_count: usize,
    },
    Finished,
    /// The lesson is not finished, but its concepts are mastered.
    Known,
    QuizNotTaken {
        question_count: usize,
    },
    /// `percent` is the best score of a finished attempt.
    QuizFailed {
        percent: u32,
    },
    QuizPassed {
        percent: u32,
    },
}

impl CardStatus {
    /// `log` is empty while a long log is loading. `learner` then comes from the cached summary.
    pub fn new(lesson: &Lesson, learner: &Learner, log: &Log, now: u64) -> CardStatus {
        let (solved_count, exercise_count) = log.count_solved(lesson);
        if lesson.quiz.is_some() {
            match find_best_score(&QuizAttempt::list_all(log, lesson), now) {
                Some(best) if best.is_passed => CardStatus::QuizPassed { percent: best.percent },
                Some(best) => CardStatus::QuizFailed { percent: best.percent },
                None => CardStatus::QuizNotTaken { question_count: exercise_count },
            }
        } else if log.is_complete(lesson) || (log.is_empty() && learner.has_finished(&lesson.id)) {
            CardStatus::Finished
        } else if learner.knows_lesson(&lesson.id) {
            CardStatus::Known
        } else if solved_count > 0 {
            CardStatus::Started { solved_count, exercise_count }
        } else {
            CardStatus::NotStarted { exercise_count }
        }
    }

    pub fn is_completed(self) -> bool {
        matches!(self, CardStatus::Finished | CardStatus::Known | CardStatus::QuizPassed { .. })
    }
}

pub(super) fn is_lesson_completed(learner: &Learner, lesson_id: &str) -> bool {
    learner.has_finished(lesson_id) || learner.knows_lesson(lesson_id)
}

/// Counts the lessons that are finished, or whose concepts are mastered.
pub fn count_completed_lessons(learner: &Learner, course: &Course) -> usize {
    course.lessons().filter(|id| is_lesson_completed(learner, id)).count()
}

/// Returns the id of the lesson on the next concept.
pub fn find_next_lesson(learner: &Learner, now: u64) -> Option<&str> {
    learner.recommend_next(now).map(|next| learner.concepts[next.concept].lesson())
}

/// Whether `course` has the learner's last or next lesson. It is `false` for a new learner.
pub fn is_current_course(learner: &Learner, course: &Course, now: u64) -> bool {
    let current_ids = [learner.last_lesson.as_deref(), find_next_lesson(learner, now)];
    !learner.is_new() && course.lessons().any(|id| current_ids.contains(&Some(id)))
}
