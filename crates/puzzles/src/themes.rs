//! Lichess's themes, as conditions on a whole puzzle. They are separate from the taught patterns, since
//! Lichess's definitions differ from those.

use tabiya_chess::{Move, Position};
use tabiya_patterns::{Library, PositionLine, StepLimitExceeded, SyntaxError};

/// The main tactical motifs, each with its name for a learner.
pub const MOTIFS: [(&str, &str); 16] = [
    ("hangingPiece", "Hanging piece"),
    ("fork", "Fork"),
    ("pin", "Pin"),
    ("skewer", "Skewer"),
    ("discoveredAttack", "Discovered attack"),
    ("doubleCheck", "Double check"),
    ("trappedPiece", "Trapped piece"),
    ("capturingDefender", "Removing the defender"),
    ("deflection", "Deflection"),
    ("attraction", "Attraction"),
    ("interference", "Interference"),
    ("intermezzo", "In-between move"),
    ("sacrifice", "Sacrifice"),
    ("promotion", "Promotion"),
    ("backRankMate", "Back-rank mate"),
    ("smotheredMate", "Smothered mate"),
];

/// The other themes that can be practised.
pub const KINDS: [(&str, &str); 9] = [
    ("mateIn1", "Mate in one"),
    ("mateIn2", "Mate in two"),
    ("mateIn3", "Mate in three"),
    (DEFENCE, "Defence"),
    (TEMPTATION, "Resist the bait"),
    ("quietMove", "Quiet move"),
    ("endgame", "Endgame"),
    ("rookEndgame", "Rook ending"),
    ("pawnEndgame", "Pawn ending"),
];
/// The one move that holds the game. Only mining assigns this theme and the next, since they need an engine.
pub const DEFENCE: &str = "defensiveMove";
/// A quiet move is right, where a capture seems to win material or people would most likely capture or check.
pub const TEMPTATION: &str = "temptation";

pub fn get_theme_title(theme: &str) -> Option<&'static str> {
    MOTIFS.iter().chain(&KINDS).find(|(known, _)| *known == theme).map(|(_, name)| *name)
}

pub struct ThemeTagger {
    library: Library,
    /// The library's patterns from this index on are the themes.
    first_theme_index: usize,
}

/// Converts `theme-back-rank-mate` to `backRankMate`.
fn get_theme_id(pattern_name: &str) -> String {
    let mut words = pattern_name.trim_start_matches("theme-").split('-');
    let mut theme = words.next().unwrap_or_default().to_owned();
    for word in words {
        theme.extend(word.char_indices().map(|(index, c)| if index == 0 { c.to_ascii_uppercase() } else { c }));
    }
    theme
}

impl ThemeTagger {
    pub fn new(mut library: Library, themes: &str) -> Result<ThemeTagger, SyntaxError> {
        let first_theme_index = library.patterns().len();
        library.read(themes)?;
        Ok(ThemeTagger { library, first_theme_index })
    }

    /// Returns true if mining can give a puzzle `theme`.
    pub fn has_theme(&self, theme: &str) -> bool {
        [DEFENCE, TEMPTATION].contains(&theme)
            || self.library.patterns()[self.first_theme_index..]
                .iter()
                .any(|pattern| get_theme_id(pattern.name()) == theme)
    }

    /// Returns `true` if the pattern called `name` matches after any of the solver's moves.
    pub fn matches_pattern(&self, name: &str, start: &Position, moves: &[Move]) -> bool {
        let pattern = self.library.patterns().iter().find(|pattern| pattern.name() == name);
        let mut line = PositionLine::new(start, moves);
        pattern.is_some_and(|pattern| {
            (2..=moves.len()).step_by(2).any(|ply| matches!(pattern.find(&mut line, ply), Ok(Some(_))))
        })
    }

    pub fn find_themes(&self, start: &Position, moves: &[Move]) -> Result<Vec<String>, StepLimitExceeded> {
        let mut line = PositionLine::new(start, moves);
        let mut themes = Vec::new();
        for theme in &self.library.patterns()[self.first_theme_index..] {
            // The first move is the opponent's, so the solver's are the even plies.
            let found =
                (2..=moves.len()).step_by(2).find_map(|ply| theme.find(&mut line, ply).transpose()).transpose()?;
            themes.extend(found.map(|_| get_theme_id(theme.name())));
        }
        Ok(themes)
    }
}
