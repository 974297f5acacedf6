//! The rules that turn answers into marks. The page, the CLI, the learner model and the gradebook all use them.

use std::sync::Arc;

use crate::{
    judge::Verdict,
    lesson::{Lesson, Step},
    player::StepAttempt,
    progress::{EventKind, Log, StepKey},
    quiz::{QuizAnswer, QuizAttempt},
};

/// Returns whether an exercise earns credit. The arguments are those of its first scored answer.
pub fn is_solved_without_hints(verdict: Verdict, hint_count: u32) -> bool {
    verdict == Verdict::Solves && hint_count == 0
}

/// Raises `attempt.hint_count` to the number of hints in `log`, which includes those shown before a reload.
pub fn include_logged_hints(mut attempt: StepAttempt, log: &Log, key: &StepKey) -> StepAttempt {
    attempt.hint_count = attempt.hint_count.max(log.count_hints(key));
    attempt
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QuizScore {
    pub won_points: u64,
    pub total_points: u64,
    /// Rounded down, so that a failed quiz never shows the pass mark.
    pub percent: u32,
    pub is_passed: bool,
}

impl QuizScore {
    /// Each item of `questions` is a question and whether it earns credit.
    pub fn new<'a>(questions: impl Iterator<Item = (&'a Step, bool)>, pass_mark: u32) -> QuizScore {
        let mut won_points = 0;
        let mut total_points = 0;
        for (step, is_right) in questions {
            total_points += u64::from(step.points);
            won_points += if is_right { u64::from(step.points) } else { 0 };
        }
        QuizScore::from_points(won_points, total_points, pass_mark)
    }

    /// `pass_mark` is a percentage. If `total_points` is 0, the score is 100%.
    pub fn from_points(won_points: u64, total_points: u64, pass_mark: u32) -> QuizScore {
        let percent = (100 * won_points).checked_div(total_points).unwrap_or(100) as u32;
        QuizScore { won_points, total_points, percent, is_passed: percent >= pass_mark }
    }
}

fn earns_credit(answer: Option<&QuizAnswer>) -> bool {
    answer.is_some_and(|answer| is_solved_without_hints(answer.verdict, answer.hint_count))
}

impl QuizAttempt {
    /// An unanswered question earns no points.
    pub fn get_score(&self) -> QuizScore {
        let questions = self.questions.iter().map(|(step, answer)| (&**step, earns_credit(answer.as_ref())));
        QuizScore::new(questions, self.pass_mark)
    }

    /// Iterates over the questions that earn no points.
    pub fn iter_misses(&self) -> impl Iterator<Item = &(Arc<Step>, Option<QuizAnswer>)> {
        self.questions.iter().filter(|(_, answer)| !earns_credit(answer.as_ref()))
    }
}

/// Returns the attempt that a coach marks: the first of `attempts`, once it is over at `now` or has been retaken.
pub fn find_marked_attempt(attempts: Vec<QuizAttempt>, now: u64) -> Option<QuizAttempt> {
    let is_retaken = attempts.len() > 1;
    attempts.into_iter().next().filter(|first| is_retaken || first.is_over(now))
}

/// Returns the highest score among the `attempts` that are over at `now`.
pub fn find_best_score(attempts: &[QuizAttempt], now: u64) -> Option<QuizScore> {
    attempts.iter().filter(|attempt| attempt.is_over(now)).map(QuizAttempt::get_score).max_by_key(|score| score.percent)
}

/// Scores the first scored answer in `log` to each exercise of `lesson`, which has no pass mark.
pub fn score_first_answers(log: &Log, lesson: &Lesson) -> QuizScore {
    let is_right = |step: &Step| {
        let step_key = StepKey::new(lesson, step);
        log.iter_current().find_map(|event| match &event.kind {
            EventKind::Tried { key, verdict, hint_count, .. } if *key == step_key && verdict.is_scored() => {
                Some(is_solved_without_hints(*verdict, *hint_count))
            }
            _ => None,
        }) == Some(true)
    };
    QuizScore::new(lesson.exercises().map(|step| (&**step, is_right(step))), 0)
}
