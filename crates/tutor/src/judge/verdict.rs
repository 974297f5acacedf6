//! The three values of an answer.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Solves,
    /// A sound move that is not the solution. The learner tries again, with neither penalty nor credit.
    Good,
    Wrong,
}

impl Verdict {
    /// Returns whether an answer with this verdict counts towards a score.
    pub fn is_scored(self) -> bool {
        self != Verdict::Good
    }
}
