//! Builds the steps of a game's walk-through: for each key moment, a retry and then the explanation.

use tabiya_chess::{
    Color, Move, Position, Tree, get_destination, notation,
    prelude::*,
    shapes::{Brush, Shape},
};
use tabiya_coach::{
    explanation::{Explanation, ExplanationKind},
    review::{MoveClass, MoveJudgement, ReviewReport},
};
use tabiya_messages::{Localize, text};

use crate::lesson::{Script, Step, Task};

/// Why a move is an error, or why it is a good find. `explanation` is the text of a stored review.
#[derive(Clone, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "judgement")]
pub enum JudgementComment {
    Allowed { explanation: String, better_move: String },
    Missed { explanation: String },
    Unexplained { better_move: String },
    Find,
}

/// What a good find gained from the opponent's error.
#[derive(Clone, Copy, Debug, Localize)]
#[localize(prefix = "walk-find")]
enum FindGain {
    Mate,
    Material,
    Other,
}

/// Returns an empty string if `uci` is not legal in `position`.
fn format_san(position: &Position, uci: &str) -> String {
    notation::read(position, uci).map(|m| position.san(m)).unwrap_or_default()
}

/// Formats a move with its number, as in "12… Nxd4".
pub fn format_move_name(position: &Position, uci: &str) -> String {
    format!("{}{} {}", position.fullmoves(), position.turn().fold_wb(".", "…"), format_san(position, uci))
}

fn get_concrete_explanation(judgement: &MoveJudgement) -> Option<&Explanation> {
    judgement.reason.as_ref().filter(|explanation| explanation.is_concrete())
}

/// `position` precedes the judged move.
pub fn describe_judgement(position: &Position, judgement: &MoveJudgement) -> JudgementComment {
    let better_move = judgement.better.first().map(|uci| format_san(position, uci)).unwrap_or_default();
    match get_concrete_explanation(judgement) {
        Some(Explanation { kind: ExplanationKind::Allows, text, .. }) => {
            JudgementComment::Allowed { explanation: text.clone(), better_move }
        }
        Some(Explanation { text, .. }) => JudgementComment::Missed { explanation: text.clone() },
        None if judgement.class.is_error() => JudgementComment::Unexplained { better_move },
        None => JudgementComment::Find,
    }
}

struct KeyMoment<'a> {
    ply: usize,
    judgement: &'a MoveJudgement,
    before: &'a Position,
    played: Move,
    after: &'a Position,
    /// The opponent's previous move, and the position before it.
    previous_move: Option<(Position, Move)>,
}

impl<'a> KeyMoment<'a> {
    fn new(tree: &'a Tree, report: &'a ReviewReport, ply: usize) -> Option<KeyMoment<'a>> {
        let node = *report.find_nodes(tree).get(ply)?;
        let parent = tree[node].parent()?;
        Some(KeyMoment {
            ply,
            judgement: report.moves[ply].as_ref()?,
            before: tree.before(node),
            played: tree[node].played?,
            after: &tree[node].position,
            previous_move: tree[parent].played.map(|m| (tree.before(parent).clone(), m)),
        })
    }

    /// `start` is either `self.before` or `self.after`.
    fn create_step(&self, start: &Position, task: Task, text: String) -> Step {
        let move_name = format_move_name(self.before, &self.judgement.played);
        Step {
            title: text!("walk-title", class = self.judgement.class, move_name = move_name),
            text,
            view: self.before.turn(),
            intro: if start == self.before {
                self.previous_move.clone()
            } else {
                Some((self.before.clone(), self.played))
            },
            ..Step::new(&self.ply.to_string(), start.clone(), task)
        }
    }

    fn create_find_step(&self, report: &ReviewReport) -> Option<Step> {
        let opponent_error = report.moves[self.ply.checked_sub(1)?].as_ref()?.reason.as_ref();
        let gain = match opponent_error.filter(|explanation| explanation.kind == ExplanationKind::Allows) {
            Some(Explanation { mate: Some(_), .. }) => FindGain::Mate,
            Some(Explanation { material: Some(_), .. }) => FindGain::Material,
            _ => FindGain::Other,
        };
        Some(self.create_step(self.after, Task::Show(Script::of(Tree::new(self.after.clone()))), gain.to_string()))
    }

    fn create_error_steps(&self) -> Option<[Step; 2]> {
        let (_, better_line) = notation::replay(self.before, &self.judgement.better)?;
        let san = self.before.san(self.played);
        let retry_task = Task::Line(Script::of(Tree::of_line(self.before, better_line.get(..1)?)));
        let retry_step = Step {
            shapes: vec![Shape::arrow(Brush::Red, self.played.from()?, get_destination(self.played))],
            any_good: true,
            success: Some(text!("walk-retry-success")),
            ..self.create_step(self.before, retry_task, text!("walk-retry", san = san))
        };
        let line = match get_concrete_explanation(self.judgement) {
            Some(explanation) => {
                let start = if explanation.kind == ExplanationKind::Allows { self.after } else { self.before };
                explanation.build_tree(start, None).0
            }
            None => Tree::of_line(self.before, &better_line),
        };
        let start = line.start().clone();
        let comment = describe_judgement(self.before, self.judgement).to_string();
        let explanation_step = Step {
            title: text!("walk-explanation-title", san = san),
            ..self.create_step(&start, Task::Show(Script::of(line)), comment)
        };
        Some([retry_step, explanation_step])
    }
}

/// Creates the steps for the key moments of the player of `color`. Each step's id is its ply.
pub fn create_steps(tree: &Tree, report: &ReviewReport, color: Color) -> Vec<Step> {
    let mut steps = Vec::new();
    for moment in report.select_key_moments(color).into_iter().filter_map(|ply| KeyMoment::new(tree, report, ply)) {
        if moment.judgement.class == MoveClass::Find {
            steps.extend(moment.create_find_step(report));
        } else {
            steps.extend(moment.create_error_steps().into_iter().flatten());
        }
    }
    steps
}
