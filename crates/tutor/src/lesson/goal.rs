//! The goals that an exercise can set.

use std::fmt;

use tabiya_chess::Bitboard;

use super::error::LessonFileError;

/// The longest mate that is proved while the learner waits.
pub const MAX_MATE: u32 = 3;

/// What to achieve, by any moves that do it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Move after move, while the opponent passes.
    Solo {
        aim: SoloGoal,
        moves: Option<u32>,
        safe: bool,
    },
    Check {
        safe: bool,
    },
    Mate(u32),
    Stalemate,
    Escape(Escape),
    /// Leave nothing that the opponent can win.
    Safe,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SoloGoal {
    Stars(Bitboard),
    CaptureAll,
    Promote,
}

/// A way out of check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Escape {
    Any,
    Move,
    Block,
    Capture,
}

impl Goal {
    pub(super) fn parse(name: &str, stars: Bitboard, moves: Option<u32>, safe: bool) -> Result<Goal, LessonFileError> {
        let create_solo_goal = |aim| Goal::Solo { aim, moves, safe };
        let name = name.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
        let goal = match name.as_str() {
            "stars" if stars.is_empty() => return Err(LessonFileError::MissingStars),
            "stars" => create_solo_goal(SoloGoal::Stars(stars)),
            "capture all" => create_solo_goal(SoloGoal::CaptureAll),
            "promote" => create_solo_goal(SoloGoal::Promote),
            "check" => Goal::Check { safe },
            "mate" => Goal::Mate(1),
            "stalemate" => Goal::Stalemate,
            "escape" => Goal::Escape(Escape::Any),
            "escape by moving" => Goal::Escape(Escape::Move),
            "escape by blocking" => Goal::Escape(Escape::Block),
            "escape by capturing" => Goal::Escape(Escape::Capture),
            "safe" => Goal::Safe,
            other => match other.strip_prefix("mate in ").map(str::parse) {
                Some(Ok(moves @ 1..=MAX_MATE)) => Goal::Mate(moves),
                Some(_) => {
                    return Err(LessonFileError::InvalidMateLength { limit: MAX_MATE });
                }
                None => return Err(LessonFileError::UnknownGoal { name }),
            },
        };
        let unused_key = match goal {
            _ if stars.any() && name != "stars" => "stars",
            Goal::Solo { .. } => return Ok(goal),
            _ if moves.is_some() => "moves",
            Goal::Check { .. } => return Ok(goal),
            _ if safe => "safe",
            _ => return Ok(goal),
        };
        Err(LessonFileError::UnusedGoalKey { name, key: unused_key })
    }
}

impl Goal {
    /// The text that a step's fingerprint hashes. Stored progress depends on it, so it must never change.
    pub(super) fn get_fingerprint_name(&self) -> String {
        String::from(match self {
            Goal::Solo { aim: SoloGoal::Stars(stars), .. } => return format!("stars {:x}", stars.0),
            Goal::Mate(moves) => return format!("mate in {moves}"),
            Goal::Solo { aim: SoloGoal::CaptureAll, .. } => "capture all",
            Goal::Solo { aim: SoloGoal::Promote, .. } => "promote",
            Goal::Check { .. } => "check",
            Goal::Stalemate => "stalemate",
            Goal::Escape(Escape::Any) => "escape",
            Goal::Escape(Escape::Move) => "escape by moving",
            Goal::Escape(Escape::Block) => "escape by blocking",
            Goal::Escape(Escape::Capture) => "escape by capturing",
            Goal::Safe => "safe",
        })
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.get_fingerprint_name())
    }
}
