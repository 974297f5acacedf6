//! What every search is given, and what it gives back.

use tabiya_chess::{Move, Position, Tree, attack_map::gives_check, prelude::*, shakmaty::MoveList};
use tabiya_patterns::{Pattern, PositionLine};

use crate::{evaluation, mate::MateSearch};

/// The value of a mate or a goal that is reached at once. Each ply on the way takes one off.
pub const WON: i32 = 30_000;
pub(crate) const MAX_PLIES: usize = 100;

/// The moves worth trying in a position. They must be legal.
pub type MoveGenerator<'a> = &'a dyn Fn(&Position) -> MoveList;
/// Centipawns for the side to move.
pub type EvaluationFunction<'a> = &'a dyn Fn(&Position) -> i32;

#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub start: &'a Position,
    /// The game's earlier positions. Repeating one counts as a draw.
    pub history: &'a [Position],
    /// The first moves to choose among, unless there are none.
    pub only: &'a [Move],
    /// No more moves than this are made, counting those in quiescence and inside patterns.
    pub nodes: u64,
    pub plies: usize,
    pub choice: MoveGenerator<'a>,
    pub evaluation: EvaluationFunction<'a>,
    /// The side to move wins by a move after which this matches. It sees that move and the position before it.
    pub goal: Option<&'a Pattern>,
    /// Both sides work towards the goal, as in a helpmate.
    pub helped: bool,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    /// The best play found. It is empty only if there is no move to choose.
    pub line: Vec<Move>,
    /// For the side to move: centipawns, or near [`WON`].
    pub value: i32,
    pub nodes: u64,
    /// What the search kept of its work, best moves first, with values or words as comments.
    pub tree: Tree,
    /// More nodes would change nothing.
    pub exhausted: bool,
    /// The name of the plan that the search confirmed.
    pub plan: Option<String>,
}

pub trait Search {
    fn run(&self, problem: &Problem<'_>) -> Outcome;
}

/// How many moves away a won or lost value is: negative when it is lost.
pub fn moves_to_win(value: i32) -> Option<i32> {
    let plies = WON - value.abs();
    (plies <= 2 * MAX_PLIES as i32).then(|| value.signum() * ((plies + 1) / 2).max(1))
}

pub(crate) fn format_value(value: i32) -> String {
    moves_to_win(value).map_or_else(|| value.to_string(), |moves| format!("#{moves}"))
}

/// A [`MoveGenerator`] of checks, captures and promotions, or of every way out of check.
pub fn forcing_moves(position: &Position) -> MoveList {
    let mut moves = position.legal_moves();
    moves.retain(|m| position.is_check() || m.is_capture() || m.is_promotion() || gives_check(position, *m));
    moves
}

impl<'a> Problem<'a> {
    /// Plain chess: every legal move, the usual evaluation, and mate as the only goal.
    pub fn new(start: &'a Position, nodes: u64) -> Problem<'a> {
        let (choice, evaluation) = (&Position::legal_moves, &evaluation::balance);
        Problem {
            start,
            history: &[],
            only: &[],
            nodes,
            plies: MAX_PLIES,
            choice,
            evaluation,
            goal: None,
            helped: false,
        }
    }

    pub(crate) fn first_moves(&self) -> MoveList {
        let mut moves = (self.choice)(self.start);
        moves.retain(|m| self.only.is_empty() || self.only.contains(m));
        moves
    }

    /// Whether the side to move here wants what the side that started wants.
    pub(crate) fn is_ours(&self, position: &Position) -> bool {
        self.helped || position.turn() == self.start.turn()
    }

    /// The evaluation, for the side that started.
    pub(crate) fn evaluate(&self, position: &Position) -> i32 {
        (self.evaluation)(position) * if position.turn() == self.start.turn() { 1 } else { -1 }
    }

    /// The value, for the side that started, of a position with no move to choose.
    pub(crate) fn dead_end(&self, position: &Position, ply: usize) -> i32 {
        match position.legal_moves().is_empty() {
            true if !position.is_check() => 0,
            true if position.turn() == self.start.turn() => ply as i32 - WON,
            true if self.goal.is_none() => WON - ply as i32,
            _ => self.evaluate(position),
        }
    }

    pub(crate) fn is_drawn<'b>(&self, position: &Position, path: impl Iterator<Item = &'b Position>) -> bool
    where
        'a: 'b,
    {
        let mut earlier = path.chain(self.history.iter().rev()).take(position.halfmoves() as usize);
        earlier.any(|other| other == position)
            || position.is_insufficient_material()
            || (position.halfmoves() >= 100 && !position.is_checkmate())
    }

    /// Makes a move and tries the goal, unless the budget is spent. `nodes` counts every move made.
    pub(crate) fn play(&self, position: &Position, m: Move, nodes: &mut u64) -> Option<(Position, bool)> {
        (*nodes < self.nodes).then(|| *nodes += 1)?;
        let after = position.after(m);
        let Some(goal) = self.goal.filter(|_| position.turn() == self.start.turn()) else {
            return Some((after, false));
        };
        let mut line = PositionLine::from_entries(vec![(position.clone(), None), (after.clone(), Some(m))]);
        line.move_budget = Some(self.nodes - *nodes);
        let reached = matches!(goal.find_for(&mut line, 1, position.turn()), Ok(Some(_)));
        *nodes += line.moves_made;
        Some((after, reached))
    }
}

impl Outcome {
    pub(crate) fn of_line(start: &Position, line: Vec<Move>, value: i32, nodes: u64) -> Outcome {
        Outcome { tree: Tree::of_line(start, &line), line, value, nodes, exhausted: false, plan: None }
    }
}

/// The mate prover as a search. It takes no notice of a choice, an evaluation or a goal; with no mate it plays any move.
pub(crate) struct MateProver;

impl Search for MateProver {
    fn run(&self, problem: &Problem<'_>) -> Outcome {
        let (mut search, start) = (MateSearch::new(problem.nodes), problem.start);
        let mut key = |moves: u32| match problem.only {
            [] => search.first_key(start, moves),
            only => only
                .iter()
                .find_map(|m| search.is_key(start, *m, moves).map(|key| key.then_some(*m)).transpose())
                .transpose(),
        };
        let lengths = 1..=problem.plies.div_ceil(2) as u32;
        let found = lengths
            .take_while(|_| !start.is_game_over())
            .find_map(|moves| key(moves).transpose().map(|key| (key, moves)));
        let (line, value) = match found {
            Some((Ok(key), moves)) => (vec![key], WON + 1 - 2 * moves as i32),
            _ => (problem.first_moves().into_iter().take(1).collect(), 0),
        };
        Outcome {
            exhausted: !matches!(found, Some((Err(_), _))),
            ..Outcome::of_line(start, line, value, search.nodes())
        }
    }
}
