//! The result of an `EngineQuery`.

use tabiya_chess::{Move, Position, notation, prelude::*};
use tabiya_coach::explanation::PrincipalVariation;
use tabiya_engines::{Line, Request, Score};
use tabiya_messages::Message;

use super::playback::PlaybackMove;

/// A move is as good as another if it loses at most this many points of win%.
const WIN_PERCENT_MARGIN: f64 = 5.0;
/// A position is won from this many centipawns.
const WINNING_SCORE: i32 = 200;
const MAX_LINE_PLIES: usize = 24;

/// An engine's evaluation of one move.
#[derive(Clone, Debug, PartialEq)]
pub struct MoveEvaluation {
    /// For the side that plays the move.
    pub score: Score,
    /// The move and its expected continuation, in UCI.
    pub moves: Vec<String>,
    pub reason: Option<MoveReason>,
}

/// Why a move is right or wrong. A reason for a wrong move does not reveal the solution.
#[derive(Clone, Debug, PartialEq)]
pub enum MoveReason {
    MissedMate,
    MissedMaterial,
    /// The first `ply_count` moves of the evaluation demonstrate `message`.
    Explained {
        message: Message,
        ply_count: usize,
    },
}

impl MoveEvaluation {
    pub fn from_lines(request: &Request, lines: &[Line]) -> Vec<MoveEvaluation> {
        let convert_line = |line: &Line| MoveEvaluation {
            score: line.score.for_side(request.position().turn()),
            moves: line.moves.iter().take(MAX_LINE_PLIES).map(|m| request.start().uci(*m)).collect(),
            reason: None,
        };
        lines.iter().map(convert_line).collect()
    }

    /// A move in UCI that comes from a plan or a pattern, and so has no score.
    pub(super) fn from_explained_move(uci: String, explanation: Option<Message>) -> MoveEvaluation {
        let reason = explanation.map(|message| MoveReason::Explained { message, ply_count: 1 });
        MoveEvaluation { score: Score::Cp(0), moves: vec![uci], reason }
    }

    pub fn get_first_move(&self, position: &Position) -> Option<Move> {
        notation::read(position, self.moves.first()?).ok()
    }

    pub(crate) fn get_explanation(&self) -> Option<Message> {
        match &self.reason {
            Some(MoveReason::Explained { message, .. }) => Some(message.clone()),
            _ => None,
        }
    }

    pub fn to_principal_variation(&self, position: &Position) -> PrincipalVariation {
        let moves = self.replay_moves(position).into_iter().filter_map(|playback| playback.played).collect();
        PrincipalVariation { moves, score: self.score }
    }

    /// Stops before the first illegal move.
    pub(super) fn replay_moves(&self, position: &Position) -> Vec<PlaybackMove> {
        let mut position = position.clone();
        let play_move = |uci: &String| {
            let playback = PlaybackMove::new(&position, notation::read(&position, uci).ok()?);
            position = playback.after.clone();
            Some(playback)
        };
        self.moves.iter().map_while(play_move).collect()
    }

    pub(super) fn is_mating(&self) -> bool {
        matches!(self.score, Score::Mate(1..))
    }

    /// Returns 1 for a win, 0 for a draw and -1 for a loss.
    pub fn get_outcome_sign(&self) -> i32 {
        (self.score.bounded() / WINNING_SCORE).signum()
    }

    /// Returns the points of win% that this move loses relative to `other`.
    pub fn compute_win_percent_loss(&self, other: &MoveEvaluation) -> f64 {
        other.score.win_percent() - self.score.win_percent()
    }

    /// Returns whether this move is within the margin of `other` and keeps its outcome.
    /// Near the threshold between two outcomes, only the margin applies.
    pub fn is_as_good_as(&self, other: &MoveEvaluation) -> bool {
        let worsens_outcome = self.get_outcome_sign() < other.get_outcome_sign()
            && other.score.bounded() - self.score.bounded() > WINNING_SCORE / 4;
        self.compute_win_percent_loss(other) <= WIN_PERCENT_MARGIN && !worsens_outcome
    }
}
