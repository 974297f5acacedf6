use std::{fmt, ops::Neg};

use serde::{Deserialize, Serialize};
use tabiya_chess::Color;

/// An evaluation. In a [`crate::Line`] it is always White's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Score {
    Cp(i32),
    /// Moves to mate: negative when being mated, and never 0.
    Mate(i32),
}

impl Score {
    /// A tablebase win, whose mate is not known.
    pub const WON: Score = Score::Cp(20_000);

    /// Turns White's score into this side's, or this side's into White's.
    pub fn for_side(self, color: Color) -> Score {
        color.fold_wb(self, -self)
    }

    /// Centipawns, held within ten pawns. A mate counts as ten.
    pub fn bounded(self) -> i32 {
        match self {
            Score::Cp(cp) => cp.clamp(-1000, 1000),
            Score::Mate(moves) => moves.signum() * 1000,
        }
    }

    /// As `[%eval]` has it.
    pub fn in_pgn(self) -> String {
        match self {
            Score::Cp(cp) => format!("{:.2}", f64::from(cp) / 100.0),
            Score::Mate(moves) => format!("#{moves}"),
        }
    }

    /// Lichess's scale of winning chances, from 0 to 100.
    pub fn win_percent(self) -> f64 {
        100.0 / (1.0 + (-0.003_682_08 * f64::from(self.bounded())).exp())
    }
}

impl Neg for Score {
    type Output = Score;

    fn neg(self) -> Score {
        match self {
            Score::Cp(cp) => Score::Cp(cp.saturating_neg()),
            Score::Mate(moves) => Score::Mate(moves.saturating_neg()),
        }
    }
}

/// "+0.35", "#-3", or "1-0" for a tablebase win.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Score::Mate(moves) => write!(f, "#{moves}"),
            Score::Cp(15_000..) => f.write_str("1-0"),
            Score::Cp(..=-15_000) => f.write_str("0-1"),
            Score::Cp(0) => f.write_str("0.00"),
            Score::Cp(cp) => write!(f, "{}{}.{:02}", if cp < 0 { '-' } else { '+' }, cp.abs() / 100, cp.abs() % 100),
        }
    }
}
