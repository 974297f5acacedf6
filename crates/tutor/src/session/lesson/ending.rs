//! The summary at the end of a lesson.

use crate::{
    course::Course,
    learner::{Learner, Recommendation},
    lesson::Lesson,
    progress::Log,
};

/// The activity that follows a lesson.
#[derive(Clone, Debug, PartialEq)]
pub enum LessonContinuation {
    /// The lesson was a prerequisite, and this returns to the concept that needed it.
    Return(Recommendation),
    /// The id of the course's next lesson.
    Lesson(String),
    /// The id of the course's quiz.
    Quiz(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct LessonEnding {
    pub solved_count: usize,
    pub exercise_count: usize,
    /// The first unsolved exercise. It is `None` if the lesson is complete, or its concepts are mastered.
    pub unsolved_step_id: Option<String>,
    pub continuation: Option<LessonContinuation>,
}

impl LessonEnding {
    pub fn new(lesson: &Lesson, courses: &[Course], log: &Log, learner: &Learner, now: u64) -> LessonEnding {
        let (solved_count, exercise_count) = log.count_solved(lesson);
        let is_mastered = solved_count > 0 && learner.knows_lesson(&lesson.id);
        let unsolved_step = lesson.exercises().find(|step| !is_mastered && !log.is_done(lesson, step));
        let continuation = learner
            .recommend_remediation(now)
            .filter(|recommendation| learner.concepts[recommendation.concept].lesson() != lesson.id)
            .map(LessonContinuation::Return)
            .or_else(|| find_course_continuation(lesson, courses));
        let unsolved_step_id = unsolved_step.map(|step| step.id.clone());
        LessonEnding { solved_count, exercise_count, unsolved_step_id, continuation }
    }
}

fn find_course_continuation(lesson: &Lesson, courses: &[Course]) -> Option<LessonContinuation> {
    let course = courses.iter().find(|course| course.lessons().any(|id| id == lesson.id))?;
    match course.lesson_after(&lesson.id) {
        Some(id) => Some(LessonContinuation::Lesson(id.to_owned())),
        None => course.quiz.clone().map(LessonContinuation::Quiz),
    }
}
