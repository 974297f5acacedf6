//! The review of a missed question: the given answer beside the right one.

use std::sync::Arc;

use tabiya_chess::{
    Position, fen, get_destination, notation,
    shapes::{Brush, Shape},
};
use tabiya_messages::{List, Localize, Message, message};

use crate::{
    lesson::{Step, Task},
    player::{StepDiagram, StepFeedback, StepMode, StepPlayer},
    quiz::QuizAttempt,
};

/// A stored answer in the form that a reader sees.
#[derive(Clone, Debug, PartialEq)]
pub struct AnswerDescription {
    /// A move in SAN, a square, or a choice's text.
    pub notation: String,
    pub shape: Option<Shape>,
}

impl AnswerDescription {
    /// `answer` is a `StepAttempt::answer` that was given in `position`.
    pub fn new(step: &Step, position: &Position, answer: &str, brush: Brush) -> AnswerDescription {
        let (notation, shape) = match (&step.task, notation::read(position, answer)) {
            (Task::Line(_) | Task::Goal(_) | Task::PlayOut(_) | Task::Pattern(_), Ok(m)) => {
                (position.san(m), m.from().map(|from| Shape::arrow(brush, from, get_destination(m))))
            }
            (Task::Click { .. }, _) => {
                (answer.to_owned(), answer.parse().ok().map(|square| Shape::circle(brush, square)))
            }
            _ => (answer.to_owned(), None),
        };
        AnswerDescription { notation, shape }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "quiz-given")]
pub enum GivenAnswer {
    Timeout,
    Skipped,
    Wrong { notation: String },
}

#[derive(Clone, Debug)]
pub struct MissReview {
    pub step: Arc<Step>,
    /// The initial position, with shapes for the answers that were given in it.
    pub diagram: StepDiagram,
    pub given_answer: GivenAnswer,
    /// It is empty if the solution needs an engine.
    pub right_answers: Vec<String>,
    /// The feedback after the last right answer.
    pub solution_feedback: StepFeedback,
}

impl MissReview {
    pub fn list_all(attempt: &QuizAttempt) -> Vec<MissReview> {
        let reviews = attempt.iter_misses().map(|(step, answer)| match answer {
            Some(answer) => MissReview::for_answer(step.clone(), &answer.answer, &answer.fen),
            None => MissReview::for_timeout(step.clone()),
        });
        reviews.collect()
    }

    /// The review of a question that was unanswered at the deadline.
    fn for_timeout(step: Arc<Step>) -> MissReview {
        let mut player = StepPlayer::new(step.clone(), StepMode::Quiz);
        let solution = player.play_solution().unwrap_or_default();
        let mut review = MissReview {
            diagram: StepDiagram { shapes: Vec::new(), ..StepDiagram::from_step(&step) },
            step,
            given_answer: GivenAnswer::Timeout,
            right_answers: Vec::new(),
            solution_feedback: player.get_feedback().clone(),
        };
        for (position, answer) in solution {
            let notation = review.add_shape(&position, &answer, Brush::Green);
            review.right_answers.push(notation);
        }
        review
    }

    /// `answer` and `fen` are as the log stores them, where an empty `answer` is a skipped question.
    pub fn for_answer(step: Arc<Step>, answer: &str, fen: &str) -> MissReview {
        let mut review = MissReview::for_timeout(step);
        review.given_answer = GivenAnswer::Skipped;
        if !answer.is_empty() {
            let position = fen::read_teaching(fen).unwrap_or_else(|_| review.step.position.clone());
            // The solution's shapes are drawn last, over the wrong answer's.
            let solution_shapes = std::mem::take(&mut review.diagram.shapes);
            review.given_answer = GivenAnswer::Wrong { notation: review.add_shape(&position, answer, Brush::Red) };
            review.diagram.shapes.extend(solution_shapes);
        }
        review
    }

    /// Returns `None` if `right_answers` is empty.
    pub fn describe_right_answer(&self) -> Option<Message> {
        let (last, earlier) = self.right_answers.split_last()?;
        Some(if self.step.any_good && !earlier.is_empty() {
            message!("quiz-right-sequence", earlier = earlier.join(", "), last = last)
        } else {
            message!("quiz-right-answer", answers = List::and(&self.right_answers))
        })
    }

    /// Draws `answer` if it was given in the initial position, and returns its notation.
    fn add_shape(&mut self, position: &Position, answer: &str, brush: Brush) -> String {
        let description = AnswerDescription::new(&self.step, position, answer, brush);
        self.diagram.shapes.extend(description.shape.filter(|_| *position == self.step.position));
        description.notation
    }
}
