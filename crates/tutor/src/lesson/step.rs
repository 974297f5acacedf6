//! One step of a lesson, and the task that it sets.

use serde::Deserialize;
use tabiya_chess::{Bitboard, Color, Move, NodeId, Position, Tree, prelude::*, shapes::Shape};

use super::{
    goal::Goal,
    identifier::{IdReference, digest},
};

#[derive(Clone, Debug)]
pub struct Step {
    pub id: String,
    pub title: String,
    /// Markdown.
    pub text: String,
    /// The line of the heading.
    pub line: usize,
    /// The position that the learner faces.
    pub position: Position,
    /// The move that has just been played, and the position before it.
    pub intro: Option<(Position, Move)>,
    pub view: Color,
    pub coordinates: bool,
    pub shapes: Vec<Shape>,
    pub task: Task,
    pub hints: Vec<String>,
    /// Said when the step is solved.
    pub success: Option<String>,
    /// Said after a wrong answer that has no words of its own.
    pub wrong: Option<String>,
    /// The step to offer after any mistake.
    pub remedy: Option<String>,
    /// Left out of the usual order, and reached only as a remedy.
    pub remedial: bool,
    /// The step tests a rule, so the merit of a move is beside the point.
    pub rules: bool,
    /// A move that is as good as the line's solves the step.
    pub any_good: bool,
    pub points: u32,
    /// In a quiz, the lesson that teaches this.
    pub lesson: Option<IdReference>,
}

#[derive(Clone, Debug)]
pub enum Task {
    /// Look at a position, or walk through a line.
    Show(Script),
    Line(Script),
    Goal(Goal),
    /// `subject` holds the pieces that the question is about. A click on one is no answer.
    Click {
        squares: Bitboard,
        subject: Bitboard,
        any: bool,
    },
    Choice(Vec<Choice>),
    PlayOut(PlayOutGoal),
    Pattern(PatternGoal),
}

/// Any move that matches a pattern.
#[derive(Clone, Debug, PartialEq)]
pub struct PatternGoal {
    /// A name or a condition.
    pub pattern: String,
    /// The moved piece must not be left where it can be won.
    pub safe: bool,
}

/// A position to win, or to hold, against the engine.
#[derive(Clone, Copy, Debug)]
pub struct PlayOutGoal {
    pub win: bool,
    /// The moves to mate within, or to last for.
    pub moves: Option<u32>,
}

impl PlayOutGoal {
    /// A long-range plan wins surely, but not quickly.
    pub fn follows_plan(self) -> bool {
        self.win && self.moves.is_none()
    }
}

/// An author's movetext.
#[derive(Clone, Debug)]
pub struct Script {
    pub tree: Tree,
    pub(super) first_line: usize,
    pub(super) text: String,
}

impl Script {
    /// Moves that no author wrote.
    pub(crate) fn of(tree: Tree) -> Script {
        Script { tree, first_line: 0, text: String::new() }
    }

    /// The line of the file that a move stands on.
    pub fn line_of(&self, id: NodeId) -> usize {
        self.first_line + self.text[..self.tree[id].offset].matches('\n').count()
    }

    /// A move as the author spelt it.
    pub fn written(&self, id: NodeId) -> &str {
        self.text[self.tree[id].offset..]
            .split(|c: char| c.is_whitespace() || "(){".contains(c))
            .next()
            .unwrap_or_default()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    pub text: String,
    #[serde(default)]
    pub right: bool,
    pub why: Option<String>,
    pub remedy: Option<String>,
}

impl Task {
    pub fn kind(&self) -> &'static str {
        match self {
            Task::Show(_) => "show",
            Task::Line(_) => "line",
            Task::Goal(_) => "goal",
            Task::Click { .. } => "click",
            Task::Choice(_) => "choice",
            Task::PlayOut(_) => "play",
            Task::Pattern(_) => "pattern",
        }
    }
}

impl Step {
    /// A step with no words.
    pub(crate) fn new(id: &str, position: Position, task: Task) -> Step {
        Step {
            id: id.to_owned(),
            title: String::new(),
            text: String::new(),
            line: 0,
            view: position.turn(),
            position,
            intro: None,
            coordinates: true,
            shapes: Vec::new(),
            task,
            hints: Vec::new(),
            success: None,
            wrong: None,
            remedy: None,
            remedial: false,
            rules: false,
            any_good: false,
            points: 1,
            lesson: None,
        }
    }

    pub fn is_exercise(&self) -> bool {
        !matches!(self.task, Task::Show(_))
    }

    /// The steps that this one offers after a mistake, each with the line that names it.
    pub fn list_remedies(&self) -> Vec<(usize, &str)> {
        let mut remedies: Vec<(usize, &str)> = self.remedy.iter().map(|id| (self.line, id.as_str())).collect();
        match &self.task {
            Task::Choice(choices) => {
                remedies.extend(choices.iter().filter_map(|choice| Some((self.line, choice.remedy.as_deref()?))))
            }
            Task::Line(script) => {
                let remedy = |id| script.tree[id].notes.command("remedy").map(|remedy| (script.line_of(id), remedy));
                remedies.extend(script.tree.walk().filter_map(remedy));
            }
            _ => {}
        }
        remedies
    }

    /// Changes when the exercise does, but not when it is reworded or gains an answer.
    /// Saved progress holds it, so the recipe must stay as it is.
    pub fn compute_fingerprint(&self) -> String {
        let task = match &self.task {
            Task::Goal(goal) => goal.get_fingerprint_name(),
            Task::Click { squares, .. } => format!("click {:x}", squares.0),
            Task::PlayOut(PlayOutGoal { win: false, .. }) => "hold".to_owned(),
            task => task.kind().to_owned(),
        };
        let facts = format!("{} {} {task}", self.position.board(), self.position.turn().char());
        format!("{:08x}", digest(&facts))
    }
}
