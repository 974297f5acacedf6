//! A pattern, and what it finds.

use tabiya_chess::{
    Bitboard, Color, fen, movetext,
    prelude::*,
    shapes::{Brush, Shape},
};
use tabiya_messages::Message;

use crate::{
    error::ExampleError,
    expression::Definition,
    matcher::{MAX_STEPS, MatchContext, Matcher, PositionLine, StepLimitExceeded},
    sentence::SentenceTemplate,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// Tried for each side in turn.
    Position,
    /// Tried after each move, for the side that made it.
    Move,
}

#[derive(Clone, Debug)]
pub struct Pattern {
    pub subject: Subject,
    pub summary: String,
    pub examples: Vec<Example>,
    pub(crate) definition: Definition,
    pub(crate) bound: Vec<(String, usize)>,
    pub(crate) says: SentenceTemplate,
    /// The names at the two ends of each arrow. A circle has one name at both.
    pub(crate) shapes: Vec<(String, String)>,
}

/// A position, with moves or none, that a pattern must match or must not.
#[derive(Clone, Debug)]
pub struct Example {
    pub line_number: usize,
    pub matches: bool,
    pub fen: String,
    pub moves: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match<'a> {
    pub us: Color,
    pub ply: usize,
    /// The squares of each name that the pattern bound.
    pub squares: Vec<(&'a str, Bitboard)>,
}

impl Example {
    pub fn parse_line(&self) -> Result<PositionLine, ExampleError> {
        let start = fen::read(&self.fen).map_err(ExampleError::Fen)?;
        Ok(PositionLine::from_main_line(&movetext::read(start, &self.moves).map_err(ExampleError::Moves)?))
    }
}

impl Pattern {
    pub fn name(&self) -> &str {
        &self.definition.name
    }

    pub fn binds(&self, name: &str) -> bool {
        self.bound.iter().any(|(other, _)| other == name)
    }

    /// Tries the pattern at one ply of a line, for whichever side it can be about.
    pub fn find(&self, line: &mut PositionLine, ply: usize) -> Result<Option<Match<'_>>, StepLimitExceeded> {
        let mover = !line.position(ply).turn();
        match self.subject {
            Subject::Move if line.played(ply).is_none() => Ok(None),
            Subject::Move => self.find_for(line, ply, mover),
            Subject::Position => self
                .find_for(line, ply, mover)?
                .map_or_else(|| self.find_for(line, ply, !mover), |found| Ok(Some(found))),
        }
    }

    pub fn find_for(
        &self,
        line: &mut PositionLine,
        ply: usize,
        us: Color,
    ) -> Result<Option<Match<'_>>, StepLimitExceeded> {
        line.slots.clear();
        self.find_given(line, ply, us)
    }

    /// The line's slots hold what the pattern was compiled to find there, and no more.
    pub(crate) fn find_given(
        &self,
        line: &mut PositionLine,
        ply: usize,
        us: Color,
    ) -> Result<Option<Match<'_>>, StepLimitExceeded> {
        line.slots.resize(self.definition.slots, 0);
        let mut matcher = Matcher { line, steps: 0 };
        let holds = matcher.run(&self.definition.body, MatchContext { ply, us, base: 0 }) != 0;
        if matcher.steps >= MAX_STEPS {
            return Err(StepLimitExceeded);
        }
        Ok(holds.then(|| {
            let mut squares: Vec<(&str, Bitboard)> = Vec::new();
            // Where alternatives bind the same name, the one that held was tried last.
            for (name, slot) in self.bound.iter().filter(|(_, slot)| line.slots[*slot] != 0) {
                squares.retain(|(other, _)| other != name);
                squares.push((name, Bitboard(line.slots[*slot])));
            }
            Match { us, ply, squares }
        }))
    }

    /// The first match anywhere along a line.
    pub fn first_in(&self, line: &mut PositionLine) -> Result<Option<Match<'_>>, StepLimitExceeded> {
        line.range().find_map(|ply| self.find(line, ply).transpose()).transpose()
    }

    /// Returns false for a pattern without `says`, whose sentence is empty.
    pub fn has_sentence(&self) -> bool {
        !self.says.text.is_empty()
    }

    /// Returns the pattern's sentence about `found`: from the catalogue if that has it, or else from the pattern's file.
    pub fn describe_match(&self, line: &PositionLine, found: &Match<'_>) -> Message {
        self.says.create_message(line.position(found.ply), found.us, |name| found.get(name))
    }

    pub fn shapes(&self, found: &Match<'_>) -> Vec<Shape> {
        let mut shapes = Vec::new();
        for (tail, head) in &self.shapes {
            for from in found.get(tail) {
                let heads = if tail == head { from.into() } else { found.get(head).without(from) };
                shapes.extend(heads.into_iter().map(|to| Shape::arrow(Brush::Red, from, to)));
            }
        }
        shapes
    }
}

impl Match<'_> {
    pub fn get(&self, name: &str) -> Bitboard {
        self.squares.iter().find(|(other, _)| *other == name).map_or(Bitboard::EMPTY, |(_, squares)| *squares)
    }
}
