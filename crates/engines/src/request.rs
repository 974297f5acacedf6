//! The input of a search.

use tabiya_chess::{
    Move, Position,
    fen::{self, FenError},
    prelude::*,
    shakmaty::EnPassantMode,
};

/// Engines reject FEN counters above these values.
const MAX_HALFMOVE_CLOCK: u32 = 150;
const MAX_FULLMOVE_NUMBER: u32 = 9_999;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Infinite,
    Depth(u32),
    Nodes(u64),
    Millis(u64),
    /// Milliseconds on each clock, and the increment of the side to move. The engine allocates its own time.
    Clock {
        white: u64,
        black: u64,
        increment: u64,
    },
}

#[derive(Clone, Debug)]
pub struct Request {
    /// Seeds the move choice of a built-in opponent.
    pub id: u64,
    pub limit: Limit,
    /// The number of principal variations to report.
    pub lines: usize,
    /// Restricts the search to these root moves, unless it is empty.
    pub only: Vec<Move>,
    /// Starts a new game, which clears the engine's tables and makes the result reproducible.
    pub fresh: bool,
    /// Engine options for this search alone, such as a playing strength.
    pub options: Vec<(String, String)>,
    start: Position,
    moves: Vec<Move>,
    position: Position,
}

impl Request {
    /// Creates a request for the position after the legal prefix of `moves`.
    ///
    /// Fails if `start` is illegal, since such positions crash engines.
    pub fn new(id: u64, start: &Position, moves: &[Move], limit: Limit) -> Result<Request, FenError> {
        let mut setup = start.to_setup(EnPassantMode::Legal);
        setup.halfmoves = setup.halfmoves.min(MAX_HALFMOVE_CLOCK);
        setup.fullmoves = setup.fullmoves.min(MAX_FULLMOVE_NUMBER.try_into().unwrap_or(setup.fullmoves));
        let start = fen::validate(setup)?;
        let mut position = start.clone();
        let legal = moves.iter().take_while(|m| position.is_legal(**m).then(|| position.play_unchecked(**m)).is_some());
        let moves = legal.copied().collect();
        Ok(Request { id, limit, lines: 1, only: vec![], fresh: false, options: vec![], start, moves, position })
    }

    /// Creates a request for the standard starting position.
    pub fn from_initial_position(limit: Limit) -> Request {
        let start = Position::default();
        let position = start.clone();
        Request { id: 0, limit, lines: 1, only: vec![], fresh: false, options: vec![], start, moves: vec![], position }
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The position to search.
    pub fn position(&self) -> &Position {
        &self.position
    }
}
