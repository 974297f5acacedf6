//! Judges moves against the records of an EPD test suite.

use tabiya_chess::{
    Move, Position, create_excerpt, epd,
    epd_operation::parse_operations,
    notation::{self, MoveError},
    pgn::Game,
};
use thiserror::Error;

use crate::mate::{MateSearch, OutOfNodes};

/// The budget for proving one answer to a `dm` record.
const PROOF_NODES: u64 = 20_000_000;
/// The prover recurses once for each move of the mate.
const MAX_PROVABLE_MOVES: u32 = 30;

#[derive(Clone, Debug, Error)]
pub enum SuiteRecordError {
    #[error("cannot read the move \"{}\": {cause}", create_excerpt(.text))]
    InvalidMove { text: String, cause: MoveError },
    #[error("dm is \"{}\", but must be a number of moves from 1", create_excerpt(.text))]
    InvalidMateLength { text: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SuiteVerdict {
    Solved,
    Missed,
    /// The prover could neither confirm nor refute the mate within its budget. This does not count as solved.
    Unproven,
}

/// What a record requires of a move.
#[derive(Clone, Debug)]
pub struct AnswerKey {
    position: Position,
    /// `bm`
    best_moves: Vec<Move>,
    /// `am`
    avoided_moves: Vec<Move>,
    /// `dm`, in moves.
    mate_length: Option<u32>,
}

impl AnswerKey {
    /// Returns `None` if `record` has no answer: none of `bm`, `am` and `dm` has an operand.
    pub fn from_record(record: &Game) -> Result<Option<AnswerKey>, SuiteRecordError> {
        let position = record.tree.start();
        let operations = parse_operations(record.tags.get(epd::TAG).unwrap_or_default());
        let list_operands = |opcode: &'static str| {
            let matching = operations.iter().filter(move |operation| operation.opcode == opcode);
            matching
                .flat_map(|operation| operation.get_unquoted_operands().split([' ', '\t', ',']))
                .filter(|text| !text.is_empty())
        };
        let parse_move = |text: &str| {
            notation::read(position, text)
                .map_err(|cause| SuiteRecordError::InvalidMove { text: text.to_owned(), cause })
        };
        let parse_length = |text: &str| {
            let length = text.parse::<u32>().ok().filter(|length| *length > 0);
            length.ok_or_else(|| SuiteRecordError::InvalidMateLength { text: text.to_owned() })
        };
        let key = AnswerKey {
            position: position.clone(),
            best_moves: list_operands("bm").map(parse_move).collect::<Result<_, _>>()?,
            avoided_moves: list_operands("am").map(parse_move).collect::<Result<_, _>>()?,
            mate_length: list_operands("dm").next().map(parse_length).transpose()?,
        };
        let has_answer = !key.best_moves.is_empty() || !key.avoided_moves.is_empty() || key.mate_length.is_some();
        Ok(has_answer.then_some(key))
    }

    /// A move in `am` is wrong. Otherwise `bm` decides, and without `bm` the move must force mate within `dm` moves.
    /// `answer` is a legal move, or `None` if the engine gave none.
    pub fn judge_move(&self, answer: Option<Move>) -> SuiteVerdict {
        let Some(answer) = answer.filter(|answer| !self.avoided_moves.contains(answer)) else {
            return SuiteVerdict::Missed;
        };
        match self.mate_length {
            _ if self.best_moves.contains(&answer) => SuiteVerdict::Solved,
            _ if !self.best_moves.is_empty() => SuiteVerdict::Missed,
            Some(length) => {
                match MateSearch::new(PROOF_NODES).is_key(&self.position, answer, length.min(MAX_PROVABLE_MOVES)) {
                    Ok(true) => SuiteVerdict::Solved,
                    Ok(false) if length <= MAX_PROVABLE_MOVES => SuiteVerdict::Missed,
                    Ok(false) | Err(OutOfNodes) => SuiteVerdict::Unproven,
                }
            }
            None => SuiteVerdict::Solved,
        }
    }
}
