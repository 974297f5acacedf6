//! A class's results on one homework, by pupil and by topic.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::submission::{Submission, SubmittedAnswer};
use crate::{
    concepts::Concepts,
    content_package::ContentPackage,
    lesson::{Lesson, Step},
    scoring::QuizScore,
};

/// An exercise is right if the first attempt solved it without a hint.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TopicScore {
    pub right_count: usize,
    pub answered_count: usize,
}

/// A concept, or a lesson that names no concept.
#[derive(Clone, Debug)]
pub struct GradebookTopic {
    pub name: String,
    /// The built-in lesson that teaches the concept.
    pub lesson_id: Option<String>,
    /// The lesson id and the step id of each exercise.
    pub exercises: Vec<(String, String)>,
}

#[derive(Clone, Debug)]
pub struct GradebookRow {
    /// The index in the `submissions` of [`Gradebook::new`].
    pub submission_index: usize,
    /// Unique in the gradebook: a repeated name has a number as its suffix.
    pub pupil_name: String,
    /// One for each topic.
    pub topic_scores: Vec<TopicScore>,
    /// One for each quiz, or `None` if it has no answer.
    pub quiz_scores: Vec<Option<QuizScore>>,
}

#[derive(Clone, Debug)]
pub struct WrongAnswer {
    pub step: Arc<Step>,
    pub answer: String,
    /// The position in which the answer was given.
    pub fen: String,
    pub pupil_names: Vec<String>,
}

/// A topic on which at least one pupil is weak.
pub struct WeakTopic<'a> {
    pub topic: &'a GradebookTopic,
    pub class_score: TopicScore,
    pub weak_pupil_names: Vec<&'a str>,
}

#[derive(Clone, Debug)]
pub struct Gradebook {
    pub topics: Vec<GradebookTopic>,
    pub quizzes: Vec<Arc<Lesson>>,
    /// Sorted by name.
    pub rows: Vec<GradebookRow>,
    /// In descending order of the number of pupils.
    pub wrong_answers: Vec<WrongAnswer>,
}

impl TopicScore {
    /// Returns `None` if `answered_count` is 0.
    pub fn compute_percent(self) -> Option<f64> {
        (self.answered_count > 0).then(|| 100.0 * (self.right_count as f64 / self.answered_count as f64))
    }

    /// Returns true if fewer than two thirds of the answers are right.
    pub fn is_weak(self) -> bool {
        3 * self.right_count < 2 * self.answered_count
    }
}

/// Returns the name and the teaching lesson's id of each topic of `step`.
fn list_step_topics(lesson: &Lesson, step: &Step, concepts: &Concepts) -> Vec<(String, Option<String>)> {
    let indexes: Vec<usize> = match &step.lesson {
        Some(reference) => concepts.taught_by(&reference.id).collect(),
        None => lesson.teaches.iter().filter_map(|reference| concepts.find_index(&reference.id)).collect(),
    };
    if indexes.is_empty() {
        return vec![(lesson.title.clone(), None)];
    }
    indexes.into_iter().map(|index| (concepts[index].name.clone(), Some(concepts[index].lesson().to_owned()))).collect()
}

fn list_topics(homework: &ContentPackage, concepts: &Concepts) -> Vec<GradebookTopic> {
    let mut topics: Vec<GradebookTopic> = Vec::new();
    for lesson in &homework.lessons {
        for step in lesson.exercises() {
            for (name, lesson_id) in list_step_topics(lesson, step, concepts) {
                let exercise = (lesson.id.clone(), step.id.clone());
                match topics.iter_mut().find(|topic| topic.name == name) {
                    Some(topic) => topic.exercises.push(exercise),
                    None => topics.push(GradebookTopic { name, lesson_id, exercises: vec![exercise] }),
                }
            }
        }
    }
    topics
}

fn compute_topic_score(topic: &GradebookTopic, submission: &Submission) -> TopicScore {
    let results =
        topic.exercises.iter().filter_map(|(lesson, step)| submission.is_right_at_first_attempt(lesson, step));
    TopicScore { right_count: results.clone().filter(|is_right| *is_right).count(), answered_count: results.count() }
}

fn list_wrong_answers(
    homework: &ContentPackage,
    submissions: &[Submission],
    rows: &[GradebookRow],
) -> Vec<WrongAnswer> {
    let mut names_by_answer = BTreeMap::<_, BTreeSet<String>>::new();
    for row in rows {
        for SubmittedAnswer { lesson, step, wrong_answer, .. } in &submissions[row.submission_index].answers {
            if let Some((answer, fen)) = wrong_answer {
                names_by_answer.entry((lesson, step, answer, fen)).or_default().insert(row.pupil_name.clone());
            }
        }
    }
    let mut wrong_answers = Vec::new();
    for ((lesson_id, step_id, answer, fen), names) in names_by_answer {
        if let Some(step) = homework.find_lesson(lesson_id).and_then(|lesson| lesson.step(step_id)) {
            let pupil_names = names.into_iter().collect();
            wrong_answers.push(WrongAnswer {
                step: step.clone(),
                answer: answer.clone(),
                fen: fen.clone(),
                pupil_names,
            });
        }
    }
    wrong_answers.sort_by_key(|wrong_answer| Reverse(wrong_answer.pupil_names.len()));
    wrong_answers
}

impl Gradebook {
    pub fn new(homework: &ContentPackage, submissions: &[Submission], concepts: &Concepts) -> Gradebook {
        let topics = list_topics(homework, concepts);
        let quizzes: Vec<_> = homework.lessons.iter().filter(|lesson| lesson.quiz.is_some()).cloned().collect();
        let mut sorted_submissions: Vec<_> = submissions.iter().enumerate().collect();
        sorted_submissions.sort_by_key(|(_, submission)| (submission.pupil.to_lowercase(), &submission.id));
        let mut name_counts = BTreeMap::<_, usize>::new();
        let mut rows = Vec::new();
        for (submission_index, submission) in sorted_submissions {
            let count = name_counts.entry(submission.pupil.to_lowercase()).or_default();
            *count += 1;
            rows.push(GradebookRow {
                submission_index,
                pupil_name: if *count == 1 {
                    submission.pupil.clone()
                } else {
                    format!("{} ({count})", submission.pupil)
                },
                topic_scores: topics.iter().map(|topic| compute_topic_score(topic, submission)).collect(),
                quiz_scores: quizzes.iter().map(|quiz| submission.get_quiz_score(quiz)).collect(),
            });
        }
        Gradebook { wrong_answers: list_wrong_answers(homework, submissions, &rows), topics, quizzes, rows }
    }

    pub fn compute_class_score(&self, topic_index: usize) -> TopicScore {
        let scores = self.rows.iter().map(|row| row.topic_scores[topic_index]);
        TopicScore {
            right_count: scores.clone().map(|score| score.right_count).sum(),
            answered_count: scores.map(|score| score.answered_count).sum(),
        }
    }

    /// Returns the topics in ascending order of the class's score.
    pub fn list_weak_topics(&self) -> Vec<WeakTopic<'_>> {
        let mut weak_topics = Vec::new();
        for (index, topic) in self.topics.iter().enumerate() {
            let weak_rows = self.rows.iter().filter(|row| row.topic_scores[index].is_weak());
            let weak_pupil_names: Vec<_> = weak_rows.map(|row| row.pupil_name.as_str()).collect();
            if !weak_pupil_names.is_empty() {
                weak_topics.push(WeakTopic { topic, class_score: self.compute_class_score(index), weak_pupil_names });
            }
        }
        let get_percent = |topic: &WeakTopic<'_>| topic.class_score.compute_percent().unwrap_or_default();
        weak_topics.sort_by(|left, right| get_percent(left).total_cmp(&get_percent(right)));
        weak_topics
    }
}
