//! The output of a search.

use tabiya_chess::{Color, Move, Position, notation, prelude::*};

use crate::{error::EngineError, score::Score};

const MAX_LINE_PLIES: usize = 64;

/// A principal variation with its score.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// From White's side.
    pub score: Score,
    pub depth: u32,
    pub nodes: u64,
    /// Legal, and never empty.
    pub moves: Vec<Move>,
}

impl Line {
    /// Parses the legal prefix of `tokens`, with castling in either notation. Returns `None` if it is empty.
    pub(crate) fn parse<'a>(
        position: &Position,
        score: Score,
        depth: u32,
        tokens: impl Iterator<Item = &'a str>,
    ) -> Option<Line> {
        let mut position = position.clone();
        let play_token = |token| notation::read(&position, token).ok().inspect(|m| position.play_unchecked(*m));
        let moves: Vec<Move> = tokens.take(MAX_LINE_PLIES).map_while(play_token).collect();
        (!moves.is_empty() && score != Score::Mate(0)).then_some(Line { score, depth, nodes: 0, moves })
    }

    /// Restores the moves of `previous` if this line is a prefix of it with a compatible score.
    /// An engine that is interrupted often prints only the first moves of its last line.
    pub(crate) fn extend_from(&mut self, previous: &Line) {
        let is_compatible =
            matches!((self.score, previous.score), (Score::Cp(_), Score::Cp(_))) || self.score == previous.score;
        if is_compatible && previous.moves.starts_with(&self.moves) {
            self.moves.clone_from(&previous.moves);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SearchOutcome {
    /// A weakened engine's move may differ from its first line's.
    Move(Move),
    /// The position is checkmate or stalemate, so no engine was queried.
    NoLegalMove,
    /// The engine resigned, or claimed its own loss.
    Resigned,
    /// The engine claimed a win or a draw instead of moving. The claim is not verified.
    ResultClaimed { winner: Option<Color> },
}

#[derive(Clone, Debug, PartialEq)]
pub struct SearchResult {
    pub outcome: SearchOutcome,
    /// The last exact scores, best first.
    pub lines: Vec<Line>,
    /// The time from the search command to the reply. It excludes start-up and option changes.
    pub elapsed_ms: u64,
}

impl SearchResult {
    /// Creates a result that took no measurable time, with [`SearchOutcome::NoLegalMove`] if `best_move` is `None`.
    pub fn new(best_move: Option<Move>, lines: Vec<Line>) -> SearchResult {
        SearchResult {
            outcome: best_move.map_or(SearchOutcome::NoLegalMove, SearchOutcome::Move),
            lines,
            elapsed_ms: 0,
        }
    }

    /// Returns the result for `position` if it has no legal move.
    pub(crate) fn from_terminal_position(position: &Position) -> Option<SearchResult> {
        position.legal_moves().is_empty().then(|| SearchResult::new(None, Vec::new()))
    }

    pub fn get_best_move(&self) -> Option<Move> {
        if let SearchOutcome::Move(best_move) = self.outcome { Some(best_move) } else { None }
    }
}

/// A search that is not cancelled ends with exactly one `Finished` or `Failed`.
#[derive(Clone, Debug, PartialEq)]
pub enum AnalysisEvent {
    /// The exact scores so far, best first.
    Lines(Vec<Line>),
    /// The engine failed with this error, and the search starts again in a new instance.
    Restarted(EngineError),
    Finished(SearchResult),
    Failed(EngineError),
}
