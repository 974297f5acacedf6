//! A pupil's answers to one homework.

use std::collections::BTreeSet;

use crate::{
    judge::Verdict,
    lesson::Lesson,
    scoring::{QuizScore, is_solved_without_hints},
};

/// In characters.
pub const MAX_PUPIL_NAME_LENGTH: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SubmittedAnswer {
    /// The counter of the answer's event. It is the first field, so answers sort by it.
    pub counter: u64,
    pub lesson: String,
    pub step: String,
    pub is_solved: bool,
    pub hint_count: u32,
    /// A wrong answer, and the FEN of the position in which it was given.
    pub wrong_answer: Option<(String, String)>,
    /// The question was unanswered when the first attempt at its quiz ended.
    pub is_timed_out: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Submission {
    /// The homework's key.
    pub homework: String,
    /// The id of the pupil's first event. It is the same each time that the work is sent.
    pub id: String,
    pub pupil: String,
    /// The normalized names that the pupil has corrected to `pupil`.
    pub former_names: BTreeSet<String>,
    /// Increases between sendings that differ.
    pub revision: u64,
    pub answers: BTreeSet<SubmittedAnswer>,
}

/// Names that differ only in case or spacing are equal after normalization.
pub fn normalize_name(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

impl Submission {
    /// Equal ids are not sufficient, since two pupils may have used one profile.
    pub fn is_from_same_pupil(&self, other: &Submission) -> bool {
        let names = |submission: &Submission| {
            let mut names = submission.former_names.clone();
            names.insert(normalize_name(&submission.pupil));
            names
        };
        self.id == other.id && !names(self).is_disjoint(&names(other))
    }

    /// Adds another sending by the same pupil. Returns whether the name or the answers changed.
    pub fn merge(&mut self, other: Submission) -> bool {
        let previous_count = self.answers.len();
        let is_renamed = other.revision > self.revision && other.pupil != self.pupil;
        if is_renamed {
            self.pupil = other.pupil;
        }
        self.revision = self.revision.max(other.revision);
        self.former_names.extend(other.former_names);
        self.answers.extend(other.answers);
        is_renamed || self.answers.len() > previous_count
    }

    /// Returns whether the first answer to a step solved it without a hint, or `None` if there is no answer.
    pub fn is_right_at_first_attempt(&self, lesson_id: &str, step_id: &str) -> Option<bool> {
        let first = self.answers.iter().find(|answer| answer.lesson == lesson_id && answer.step == step_id)?;
        let verdict = if first.is_solved { Verdict::Solves } else { Verdict::Wrong };
        Some(is_solved_without_hints(verdict, first.hint_count))
    }

    /// The score of the first attempt. Returns `None` if `quiz` has no answer.
    pub fn get_quiz_score(&self, quiz: &Lesson) -> Option<QuizScore> {
        let results: Vec<_> = quiz.exercises().map(|step| self.is_right_at_first_attempt(&quiz.id, &step.id)).collect();
        let questions = quiz.exercises().zip(&results).map(|(step, result)| (&**step, *result == Some(true)));
        let pass_mark = quiz.quiz?.pass;
        results.iter().any(Option::is_some).then(|| QuizScore::new(questions, pass_mark))
    }
}
