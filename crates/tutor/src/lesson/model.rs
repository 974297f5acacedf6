//! A parsed lesson or quiz.

use std::sync::Arc;

use serde::Deserialize;
use tabiya_chess::Piece;

use super::{identifier::IdReference, step::Step};
use crate::assessment::AssessmentMethod;

/// The origin of the lessons that ship with the site. Stored events contain it.
pub const BUILT_IN_ORIGIN: &str = "built-in";

#[derive(Clone, Debug)]
pub struct Lesson {
    /// Progress is kept apart by this, so that no file can pass for another.
    pub origin: String,
    pub id: String,
    pub title: String,
    pub summary: String,
    /// The piece that stands for the lesson on the course map.
    pub icon: Option<Piece>,
    pub teaches: Vec<IdReference>,
    pub needs: Vec<IdReference>,
    /// Present in a quiz.
    pub quiz: Option<QuizRules>,
    /// In a quiz, the puzzles that follow its steps.
    pub assessment: Option<AssessmentMethod>,
    /// Markdown before the first step.
    pub preamble: String,
    pub steps: Vec<Arc<Step>>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct QuizRules {
    /// The pass mark, in percent of the points.
    pub pass: u32,
    pub minutes: Option<u32>,
}

impl Lesson {
    pub fn step(&self, id: &str) -> Option<&Arc<Step>> {
        self.steps.iter().find(|step| step.id == id)
    }

    /// The steps in their usual order.
    pub fn main_steps(&self) -> impl Iterator<Item = &Arc<Step>> {
        self.steps.iter().filter(|step| !step.remedial)
    }

    pub fn exercises(&self) -> impl Iterator<Item = &Arc<Step>> {
        self.main_steps().filter(|step| step.is_exercise())
    }

    /// The first step that offers this one as its remedy.
    pub fn sender_to(&self, id: &str) -> Option<&Arc<Step>> {
        self.steps.iter().find(|step| step.list_remedies().iter().any(|(_, remedy)| *remedy == id))
    }

    pub fn step_after(&self, id: &str) -> Option<&Arc<Step>> {
        self.steps.iter().skip_while(|step| step.id != id).skip(1).find(|step| !step.remedial)
    }
}
