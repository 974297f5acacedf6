//! Trying out a pattern while it is written: compiling the draft, and matching it along a line.

use tabiya_chess::{
    Move, Position,
    pgn::Chunk,
    shapes::{Brush, Shape},
};
use tabiya_messages::{List, Localize, Message, message};

use crate::{
    error::SyntaxError,
    library::Library,
    matcher::{PositionLine, StepLimitExceeded},
    pattern::Pattern,
};

/// The state of a draft at one position, as its author is told.
#[derive(Clone, Debug, Localize, PartialEq)]
#[localize(prefix = "pattern-draft")]
pub enum DraftStatus {
    InvalidSyntax {
        error: SyntaxError,
    },
    NoPattern,
    StepLimit {
        error: StepLimitExceeded,
    },
    NoMatch,
    Match {
        description: Message,
        #[localize(skip)]
        shapes: Vec<Shape>,
    },
}

/// Compiles a file, whose last pattern is meant, or a pattern's name, or a bare condition.
pub fn compile_draft(source: &str) -> Result<Pattern, DraftStatus> {
    let shipped = Library::shipped();
    let create_status = |error| DraftStatus::InvalidSyntax { error };
    if !source.split_whitespace().any(|word| word == "pattern" || word == "define") {
        return shipped.query(source).map_err(create_status);
    }
    let mut library = shipped.clone();
    library.read(source).map_err(create_status)?;
    library.patterns()[shipped.patterns().len()..].last().cloned().ok_or(DraftStatus::NoPattern)
}

/// Returns true if `text` is a shipped pattern without any edit.
pub fn is_shipped_source(text: &str) -> bool {
    Library::shipped().patterns().iter().any(|pattern| Library::shipped_source(pattern.name()).as_deref() == Some(text))
}

/// A line, and the ply of it that is on the board.
#[derive(Clone, Debug)]
pub struct WorkshopCursor {
    line: PositionLine,
    ply: usize,
}

impl WorkshopCursor {
    pub fn from_position(position: &Position) -> WorkshopCursor {
        WorkshopCursor { line: PositionLine::new(position, &[]), ply: 0 }
    }

    fn find_first_match(
        pattern: &Pattern,
        mut line: PositionLine,
    ) -> Result<Option<WorkshopCursor>, StepLimitExceeded> {
        Ok(pattern.first_in(&mut line)?.map(|found| WorkshopCursor { ply: found.ply, line }))
    }

    /// Returns the match in the pattern's first example, if that is valid and matches.
    pub fn find_in_first_example(pattern: &Pattern) -> Option<WorkshopCursor> {
        Self::find_first_match(pattern, pattern.examples.first()?.parse_line().ok()?).ok()?
    }

    /// Returns the first match in the main line of the single game in `pgn`.
    pub fn find_in_game(pattern: &Pattern, pgn: &str) -> Result<Option<WorkshopCursor>, StepLimitExceeded> {
        let (mut games, _) = Chunk { text: pgn.to_owned(), line: 1 }.main_lines();
        Self::find_first_match(
            pattern,
            PositionLine::from_entries(games.pop().map(|(entries, _)| entries).unwrap_or_default()),
        )
    }

    pub fn get_position(&self) -> &Position {
        self.line.position(self.ply)
    }

    /// Returns the move that led here, with the position before it.
    pub fn get_last_move(&self) -> Option<(Position, Move)> {
        Some((self.line.position(self.ply.checked_sub(1)?).clone(), self.line.played(self.ply)?))
    }

    /// Counts full moves from the start of the line, from 1.
    pub fn get_move_number(&self) -> usize {
        self.ply.div_ceil(2).max(1)
    }

    /// Replaces the rest of the line. An illegal move, such as one chosen on an earlier position, is ignored.
    pub fn play_move(&mut self, chess_move: Move) {
        if tabiya_chess::shakmaty::Position::is_legal(self.get_position(), chess_move) {
            self.line.play(self.ply, chess_move);
            self.ply += 1;
        }
    }

    /// Stops at the ends of the line.
    pub fn move_cursor(&mut self, ply_count: isize) {
        self.ply = self.ply.saturating_add_signed(ply_count).min(self.line.plies());
    }

    /// A pattern without `says`, or without shapes, is shown by the squares of its variables.
    pub fn match_pattern(&self, pattern: &Pattern) -> DraftStatus {
        let mut line = self.line.clone();
        let found = match pattern.find(&mut line, self.ply) {
            Ok(Some(found)) => found,
            Ok(None) => return DraftStatus::NoMatch,
            Err(error) => return DraftStatus::StepLimit { error },
        };
        let description = if pattern.has_sentence() {
            pattern.describe_match(&line, &found)
        } else {
            let bindings = found
                .squares
                .iter()
                .map(|(name, squares)| message!("pattern-binding", name, squares = List::and(*squares)));
            bindings.reduce(|head, item| message!("pattern-binding-list", head, item)).unwrap_or(Message::from_text(""))
        };
        let mut shapes = pattern.shapes(&found);
        if shapes.is_empty() {
            let squares = found.squares.iter().flat_map(|(_, squares)| *squares);
            shapes.extend(squares.map(|square| Shape::circle(Brush::Green, square)));
        }
        DraftStatus::Match { description, shapes }
    }
}
