//! Derives a puzzle's solution from an engine's lines.

use tabiya_chess::{Move, Position, prelude::*};
use tabiya_engines::{Limit, Line, Request, Score};
use tabiya_search::{
    evaluation::material,
    exchange::{self, taken},
};

/// The lowest score that counts as won.
pub(super) const WON_CENTIPAWNS: i32 = 200;
/// The lowest score that counts as held.
pub(super) const HELD_CENTIPAWNS: i32 = -100;
/// The smallest material gain that makes a puzzle.
pub(super) const MIN_GAIN_CENTIPAWNS: i32 = 200;
pub(super) const MAX_SOLUTION_PLIES: usize = 11;
/// In points of win%. A short mate is clearly best even beside a move that wins a piece.
const MATE_MARGIN: f64 = 13.0;

/// Runs a request on an engine, and returns its lines, best first.
pub type SearchCallback<'a, E> = &'a mut dyn FnMut(Request) -> Result<Vec<Line>, E>;

/// The points of win% by which a solver's move must beat every other move.
#[derive(Clone, Copy)]
pub(super) struct UniquenessMargins {
    pub first_move: f64,
    pub later_moves: f64,
}

pub(super) struct MinedSolution {
    /// The solver's moves and the replies between them.
    pub moves: Vec<Move>,
    /// The solution only holds the game.
    pub is_defence: bool,
}

impl MinedSolution {
    pub fn from_attack(moves: Vec<Move>) -> MinedSolution {
        MinedSolution { moves, is_defence: false }
    }

    pub fn from_defence(m: Move) -> MinedSolution {
        MinedSolution { moves: vec![m], is_defence: true }
    }

    /// `steps` is the result of [`find_unique_lines`] for `position`.
    pub fn from_unique_lines(position: &Position, steps: &[Line]) -> Option<MinedSolution> {
        let first_step = steps.first()?;
        let moves = join_steps(steps);
        if first_step.score.bounded() < WON_CENTIPAWNS {
            return (taken(moves[0]) == 0).then(|| MinedSolution::from_defence(moves[0]));
        }
        let moves = truncate_at_gain(position, &moves)?;
        // A truncated mating line would appear to be about material.
        let end = moves.iter().fold(position.clone(), |position, m| position.after(*m));
        (end.is_checkmate() || !matches!(first_step.score, Score::Mate(_))).then(|| MinedSolution::from_attack(moves))
    }
}

/// Returns the best lines, with scores for the side to move.
pub(super) fn search_best_lines<E>(
    search: SearchCallback<'_, E>,
    position: &Position,
    nodes: u64,
    line_count: usize,
) -> Result<Vec<Line>, E> {
    let Ok(mut request) = Request::new(1, position, &[], Limit::Nodes(nodes)) else { return Ok(Vec::new()) };
    request.lines = line_count;
    Ok(search(request)?.into_iter().map(|line| Line { score: line.score.for_side(position.turn()), ..line }).collect())
}

/// Truncates `line` after the solver's move that gains the most, or mates. Returns `None` if the gain is too small.
pub(super) fn truncate_at_gain(start: &Position, line: &[Move]) -> Option<Vec<Move>> {
    let mut position = start.clone();
    let mut best_gain = MIN_GAIN_CENTIPAWNS - 1;
    let mut length = 0;
    for (ply, m) in line.iter().enumerate().take(MAX_SOLUTION_PLIES) {
        position.play_unchecked(*m);
        if ply % 2 == 0 {
            let recapture = 100 * exchange::best_capture(&position).map_or(0, |(_, gain)| gain.max(0));
            let gain =
                if position.is_checkmate() { i32::MAX } else { -material(&position) - recapture - material(start) };
            // One more pawn does not justify two more plies.
            if gain > best_gain.saturating_add(if length > 0 { 100 } else { 0 }) {
                best_gain = gain;
                length = ply + 1;
            }
        }
    }
    // A pawn ending is won long before the material changes.
    if start.is_pawn_ending() && length == 0 {
        length = (line.len().min(5) - 1) / 2 * 2 + 1;
    }
    (length > 0).then(|| line[..length].to_vec())
}

/// Returns the engine's line at each of the solver's turns, for as long as one move beats all others by `margins`.
pub(super) fn find_unique_lines<E>(
    start: &Position,
    nodes: u64,
    max_plies: usize,
    margins: UniquenessMargins,
    search: SearchCallback<'_, E>,
) -> Result<Vec<Line>, E> {
    let mut position = start.clone();
    let mut steps = Vec::new();
    while 2 * steps.len() < max_plies {
        let lines = search_best_lines(search, &position, nodes.max(1), 2)?;
        let Some(line) = lines.first() else { break };
        let score = line.score;
        let second_score = lines.get(1).map_or(Score::Mate(-1), |second| second.score);
        let margin = score.win_percent() - second_score.win_percent();
        let is_comparable = lines.len() > 1 || position.legal_moves().len() == 1;
        let is_unique = match steps.len() {
            _ if matches!(score, Score::Mate(1..=2)) => margin >= MATE_MARGIN,
            0 => {
                margin >= margins.first_move
                    && second_score.bounded() < WON_CENTIPAWNS
                    && score.bounded() >= HELD_CENTIPAWNS
            }
            _ => margin >= margins.later_moves && score.bounded() >= WON_CENTIPAWNS,
        };
        if !is_comparable || !is_unique {
            break;
        }
        steps.push(line.clone());
        let [m, reply, ..] = line.moves[..] else { break };
        let played_moves = join_steps(&steps);
        let full_line = [&played_moves[..], &line.moves[1..]].concat();
        let is_gain_complete = !matches!(score, Score::Mate(_))
            && truncate_at_gain(start, &full_line).is_some_and(|moves| moves.len() <= played_moves.len());
        if score.bounded() < WON_CENTIPAWNS || is_gain_complete {
            break;
        }
        position = position.after(m).after(reply);
    }
    Ok(steps)
}

/// Returns the solver's moves and the replies between them.
fn join_steps(steps: &[Line]) -> Vec<Move> {
    steps.iter().flat_map(|step| step.moves.iter().take(2).copied()).take((2 * steps.len()).saturating_sub(1)).collect()
}
