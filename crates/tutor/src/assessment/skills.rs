//! Strengths and gaps by skill.

use tabiya_coach::diagnosis::Diagnosis;
use tabiya_messages::Localize;

use super::{method::AssessedSkill, session::AssessmentSession};
use crate::{concepts::Concepts, level::compute_solve_probability};

/// A one-sided tail probability below this marks a strength or a gap.
const SIGNIFICANCE_LEVEL: f64 = 0.08;
/// The minimum number of answers for a strength or a gap.
const MIN_ANSWERS_FOR_DIFFERENCE: usize = 3;
/// The minimum number of answers for `SkillStanding::AtLevel`.
const MIN_ANSWERS_FOR_AT_LEVEL: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "skill-standing")]
pub enum SkillStanding {
    Strength,
    Gap,
    AtLevel,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SkillResult {
    pub asked_count: usize,
    pub solved_count: usize,
    pub standing: SkillStanding,
}

impl AssessmentSession<'_> {
    /// Compares the results on puzzles with any of `themes` to those expected at the estimated level.
    pub fn evaluate_themes(&self, themes: &[impl AsRef<str>]) -> SkillResult {
        let answers: Vec<_> = self
            .answers
            .iter()
            .filter(|(puzzle, _)| themes.iter().any(|theme| puzzle.has_theme(theme.as_ref())))
            .collect();
        let asked_count = answers.len();
        let solved_count = answers.iter().filter(|(_, is_solved)| *is_solved).count();
        let rating = self.estimate_level().rating;
        let distribution =
            compute_count_distribution(answers.iter().map(|(puzzle, _)| compute_solve_probability(rating, puzzle)));
        let standing = if asked_count < MIN_ANSWERS_FOR_DIFFERENCE {
            SkillStanding::Unknown
        } else if distribution[solved_count..].iter().sum::<f64>() < SIGNIFICANCE_LEVEL {
            SkillStanding::Strength
        } else if distribution[..=solved_count].iter().sum::<f64>() < SIGNIFICANCE_LEVEL {
            SkillStanding::Gap
        } else if asked_count < MIN_ANSWERS_FOR_AT_LEVEL || [0, self.count_asked()].contains(&self.count_solved()) {
            SkillStanding::Unknown
        } else {
            SkillStanding::AtLevel
        };
        SkillResult { asked_count, solved_count, standing }
    }
}

/// Returns the Poisson binomial distribution: item `n` is the probability of exactly `n` successes.
fn compute_count_distribution(probabilities: impl Iterator<Item = f64>) -> Vec<f64> {
    probabilities.fold(vec![1.0], |distribution, probability| {
        let after_failure = distribution.iter().chain(&[0.0]);
        let after_success = [0.0].iter().chain(&distribution);
        after_failure.zip(after_success).map(|(same, lower)| same * (1.0 - probability) + lower * probability).collect()
    })
}

/// The errors in the learner's reviewed games that involve a skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "skill-in-games")]
pub enum SkillInGames {
    Absent,
    Missed { missed_count: u32, opportunity_count: u32 },
    Allowed { allowed_count: u32 },
    MissedAndAllowed { missed_count: u32, opportunity_count: u32, allowed_count: u32 },
}

impl SkillInGames {
    pub fn new(skill: &AssessedSkill, games: Diagnosis<'_>, concepts: &Concepts) -> SkillInGames {
        let related = concepts.iter().filter(|concept| skill.themes.iter().any(|theme| concept.falls_under(theme)));
        let motifs: Vec<String> = related.flat_map(|concept| concept.motifs.clone()).collect();
        let diagnosis = games.diagnose_motifs(&motifs);
        let missed_count = diagnosis.missed.errors;
        match (diagnosis.missed.chances, diagnosis.allowed.errors) {
            (0, 0) => SkillInGames::Absent,
            (opportunity_count, 0) => SkillInGames::Missed { missed_count, opportunity_count },
            (0, allowed_count) => SkillInGames::Allowed { allowed_count },
            (opportunity_count, allowed_count) => {
                SkillInGames::MissedAndAllowed { missed_count, opportunity_count, allowed_count }
            }
        }
    }
}
