//! Decides whether pasted text opens on the board or is imported into the library.

use tabiya_chess::{
    Position,
    fen::{self, FenError},
    pgn::{Chunk, Entry, GameError},
};

/// Longer text, in bytes, is imported without being parsed here.
const MAX_PARSED_LENGTH: usize = 200_000;

#[derive(Debug)]
pub enum PastedText {
    /// Several games, a long text, or a game with warnings, which only an import reports.
    Collection,
    Game(Box<Entry>),
    Position(Box<Position>),
    InvalidGame(GameError),
    InvalidPosition(FenError),
}

/// Whether `entry` has moves, or tags or EPD operations that its position alone would lose.
fn is_game(entry: &Entry) -> bool {
    entry.end().0 > 0 || (entry.error.is_none() && entry.game.tags.iter().any(|(name, _)| name != "FEN"))
}

pub fn classify_pasted_text(text: &str) -> PastedText {
    if text.len() > MAX_PARSED_LENGTH {
        return PastedText::Collection;
    }
    let (mut entries, warnings) = Chunk { text: text.to_owned(), line: 1 }.games();
    if entries.len() > 1 || (entries.len() == 1 && !warnings.is_empty()) {
        return PastedText::Collection;
    }
    match (fen::read(text), entries.pop()) {
        (_, Some(entry)) if is_game(&entry) => PastedText::Game(Box::new(entry)),
        (Ok(position), _) => PastedText::Position(Box::new(position)),
        (Err(FenError::Missing), Some(Entry { error: Some(error), .. })) => PastedText::InvalidGame(error),
        (Err(error), _) => PastedText::InvalidPosition(error),
    }
}

#[cfg(test)]
mod tests {
    use std::assert_matches;

    use super::*;

    #[test]
    fn classify_pasted_text_distinguishes_positions_games_and_collections() {
        assert_matches!(classify_pasted_text("4k3/8/8/8/8/8/8/R3K3 w - - 0 1"), PastedText::Position(_));
        assert_matches!(classify_pasted_text("4k3/8/8/8/8/8/8/R3K3 w - - bm Ra7; id \"a\";"), PastedText::Game(_));
        assert_matches!(classify_pasted_text("1. e4 Ke3 *"), PastedText::Game(_));
        assert_matches!(classify_pasted_text(&"[Event \"a\"]\n\n1. e4 *\n\n".repeat(2)), PastedText::Collection);
        assert_matches!(classify_pasted_text(&" ".repeat(MAX_PARSED_LENGTH + 1)), PastedText::Collection);
        assert_matches!(classify_pasted_text("[Event \"a\"]\n\n1. Ke3 *"), PastedText::InvalidGame(_));
        assert_matches!(classify_pasted_text("Buy milk"), PastedText::InvalidPosition(_));
    }
}
