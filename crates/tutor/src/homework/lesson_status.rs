//! A pupil's progress in one lesson or quiz of a package.

use tabiya_messages::Localize;

use super::pupil_work::PupilWork;
use crate::{
    content_package::ContentPackage, lesson::Lesson, progress::Log, quiz::QuizAttempt, scoring::find_marked_attempt,
};

#[derive(Clone, Copy, Debug, Localize, PartialEq)]
#[localize(prefix = "shared-lesson")]
pub enum SharedLessonStatus {
    /// A lesson with no exercise.
    Reading {
        step_count: usize,
        is_complete: bool,
    },
    Exercises {
        solved_count: usize,
        exercise_count: usize,
    },
    /// A quiz whose first attempt is not over.
    QuizPending {
        question_count: usize,
        pass_mark: u32,
    },
    /// The score of the first attempt.
    QuizMarked {
        percent: u32,
        is_passed: bool,
    },
}

impl SharedLessonStatus {
    /// Returns the status of each lesson of `package` at time `now`. In homework, only the answers of `pupil_name` count.
    pub fn list_all(log: &Log, package: &ContentPackage, pupil_name: &str, now: u64) -> Vec<SharedLessonStatus> {
        let work = package.is_homework.then(|| PupilWork::new(log, package, pupil_name));
        package.lessons.iter().map(|lesson| SharedLessonStatus::new(log, work.as_ref(), lesson, now)).collect()
    }

    fn new(log: &Log, work: Option<&PupilWork<'_>>, lesson: &Lesson, now: u64) -> SharedLessonStatus {
        let exercise_count = lesson.exercises().count();
        if let Some(rules) = lesson.quiz {
            let attempt = match work {
                Some(work) => work.find_marked_attempt(lesson, now),
                None => find_marked_attempt(QuizAttempt::list_all(log, lesson), now),
            };
            return match attempt.as_ref().map(QuizAttempt::get_score) {
                Some(score) => SharedLessonStatus::QuizMarked { percent: score.percent, is_passed: score.is_passed },
                None => SharedLessonStatus::QuizPending { question_count: exercise_count, pass_mark: rules.pass },
            };
        }
        if exercise_count == 0 {
            return SharedLessonStatus::Reading {
                step_count: lesson.steps.len(),
                is_complete: log.is_complete(lesson),
            };
        }
        let solved_count = work.map_or_else(|| log.count_solved(lesson).0, |work| work.count_solved(lesson));
        SharedLessonStatus::Exercises { solved_count, exercise_count }
    }

    pub fn is_done(self) -> bool {
        match self {
            SharedLessonStatus::Reading { is_complete, .. } => is_complete,
            SharedLessonStatus::Exercises { solved_count, exercise_count } => solved_count == exercise_count,
            SharedLessonStatus::QuizPending { .. } => false,
            SharedLessonStatus::QuizMarked { .. } => true,
        }
    }
}
