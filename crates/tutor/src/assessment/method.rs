//! The `[assessment]` table of a quiz file.

use serde::Deserialize;
use tabiya_messages::Localize;
use toml::Spanned;

use crate::{
    diagnostic::{Diagnostic, SourceSpan},
    toml_decoder::decode_toml,
};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AssessmentMethod {
    #[serde(default)]
    pub order: QuestionOrder,
    /// The maximum number of puzzles.
    pub questions: usize,
    /// The lowest and the highest puzzle rating.
    #[serde(default = "get_default_range")]
    pub range: [u32; 2],
    /// The assessment ends early once the margin of the estimate is at most this many points.
    pub margin: Option<u32>,
    /// The time limit for each puzzle.
    pub seconds: Option<u32>,
    #[serde(default)]
    pub scoring: AssessmentScoring,
    #[serde(default, rename = "skill")]
    pub skills: Vec<AssessedSkill>,
}

fn get_default_range() -> [u32; 2] {
    [400, 2400]
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum QuestionOrder {
    /// Each puzzle is rated at the current estimate, where its answer is most informative.
    #[default]
    Adaptive,
    /// Everyone gets the same puzzles, in even steps across the range.
    Fixed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AssessmentScoring {
    #[default]
    Rating,
    /// The percentage of solved puzzles, compared with the quiz's pass mark.
    Percent,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AssessedSkill {
    pub name: String,
    pub themes: Vec<String>,
    /// The relative number of questions on this skill.
    #[serde(default = "get_default_weight")]
    pub weight: u16,
}

fn get_default_weight() -> u16 {
    1
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "assessment-error")]
enum AssessmentMethodError {
    MissingQuizTable,
    QuestionCount,
    RatingRange,
    TimeLimit,
    InvalidSkill,
    AdaptivePercent,
}

impl AssessmentMethod {
    /// Returns `Ok(None)` if `header` has no `[assessment]` table.
    pub(crate) fn read(header: SourceSpan<'_>, is_quiz: bool) -> Result<Option<AssessmentMethod>, Diagnostic> {
        #[derive(Deserialize)]
        struct AssessmentHeader {
            assessment: Option<Spanned<AssessmentMethod>>,
        }
        let Some(method) = decode_toml::<AssessmentHeader>(header)?.assessment else { return Ok(None) };
        match method.get_ref().find_error(is_quiz) {
            Some(error) => Err(header.create_diagnostic(method.span().start, error)),
            None => Ok(Some(method.into_inner())),
        }
    }

    fn find_error(&self, is_quiz: bool) -> Option<AssessmentMethodError> {
        let [min_rating, max_rating] = self.range;
        if !is_quiz {
            Some(AssessmentMethodError::MissingQuizTable)
        } else if !(1..=1_000).contains(&self.questions) {
            Some(AssessmentMethodError::QuestionCount)
        } else if min_rating > max_rating || max_rating > 4_000 {
            Some(AssessmentMethodError::RatingRange)
        } else if self.seconds == Some(0) {
            Some(AssessmentMethodError::TimeLimit)
        } else if self.skills.iter().any(|skill| skill.themes.is_empty() || skill.weight == 0) {
            Some(AssessmentMethodError::InvalidSkill)
        } else if self.scoring == AssessmentScoring::Percent && self.order == QuestionOrder::Adaptive {
            Some(AssessmentMethodError::AdaptivePercent)
        } else {
            None
        }
    }

    /// Returns the skill of the question at `question_index`. Questions are apportioned by the Sainte-Laguë method.
    pub(super) fn select_skill(&self, question_index: usize) -> Option<&AssessedSkill> {
        let mut divisors = vec![0.5; self.skills.len()];
        let mut skill_index = 0;
        for _ in 0..=question_index {
            let get_load = |index: &usize| divisors[*index] / f64::from(self.skills[*index].weight);
            skill_index = (0..divisors.len()).min_by(|left, right| get_load(left).total_cmp(&get_load(right)))?;
            divisors[skill_index] += 1.0;
        }
        self.skills.get(skill_index)
    }
}
