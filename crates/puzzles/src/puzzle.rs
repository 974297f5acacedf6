//! One puzzle and its solution.

use serde::Serialize;
use tabiya_chess::{Move, Position, create_excerpt, fen, notation, prelude::*};
use tabiya_engines::{Limit, Request};

use crate::{difficulty::MODEL_RATING_ERROR, error::PuzzleError};

/// The longest solution, including the opponent's moves.
const MAX_PLY_COUNT: usize = 100;
/// The standard error of a rating that comes from people's attempts.
const HUMAN_RATING_ERROR: f64 = 80.0;

/// A puzzle in Lichess's convention: the first move is the opponent's, and the solver's alternate with the replies.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Puzzle {
    pub id: String,
    pub fen: String,
    /// In UCI notation, separated by spaces.
    pub moves: String,
    pub rating: u32,
    /// Lichess's theme names, separated by spaces.
    pub themes: String,
    /// The rating comes from people's attempts, and not from the model.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub human: bool,
}

impl Puzzle {
    /// Returns `true` if `find_move` returns each move of the solution, or a checkmate in its place.
    pub async fn check_solver<E: From<PuzzleError>>(
        &self,
        limit: Limit,
        mut find_move: impl AsyncFnMut(Request) -> Result<Option<Move>, E>,
    ) -> Result<bool, E> {
        let (start, moves) = self.parse_moves()?;
        for ply in (1..moves.len()).step_by(2) {
            let request =
                Request::new(0, &start, &moves[..ply], limit).map_err(|cause| PuzzleError::InvalidFen { cause })?;
            let position = request.position().clone();
            let found_move = find_move(request).await?;
            if found_move != Some(moves[ply]) {
                return Ok(found_move.is_some_and(|m| position.after(m).is_checkmate()));
            }
        }
        Ok(true)
    }

    /// Returns the position before the opponent's move, and all the moves, of which there are at least two.
    pub fn parse_moves(&self) -> Result<(Position, Vec<Move>), PuzzleError> {
        let start = fen::read(&self.fen).map_err(|cause| PuzzleError::InvalidFen { cause })?;
        let mut position = start.clone();
        let mut moves = Vec::new();
        for token in self.moves.split_whitespace().take(MAX_PLY_COUNT + 1) {
            let m = notation::read(&position, token)
                .map_err(|cause| PuzzleError::IllegalMove { text: create_excerpt(token), cause })?;
            position.play_unchecked(m);
            moves.push(m);
        }
        match moves.len() {
            0..2 => Err(PuzzleError::TooFewMoves),
            2..=MAX_PLY_COUNT => Ok((start, moves)),
            _ => Err(PuzzleError::TooManyMoves { max_count: MAX_PLY_COUNT }),
        }
    }

    /// Returns `true` for a mistake from one of the learner's games, which has no rating.
    pub fn is_from_learner_game(&self) -> bool {
        self.rating == 0 && self.id.starts_with("own-")
    }

    pub fn has_theme(&self, theme: &str) -> bool {
        self.themes.split(' ').any(|candidate| candidate == theme)
    }

    /// Returns the standard error of the rating.
    pub fn get_rating_error(&self) -> f64 {
        if self.human { HUMAN_RATING_ERROR } else { MODEL_RATING_ERROR }
    }
}
