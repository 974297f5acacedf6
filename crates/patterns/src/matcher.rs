//! Runs a compiled pattern along a line of moves.

use std::sync::Arc;

use tabiya_chess::{Bitboard, Color, Move, Position, Tree, prelude::*};
use tabiya_messages::Localize;

use crate::builtins::{BuiltinContext, BuiltinFunction};

/// The most steps that one try of a pattern may take.
pub const MAX_STEPS: u32 = 1_000_000;
/// Making a move costs as much as this many other steps.
const MOVE_STEPS: u32 = 10;

/// One try of a pattern has exceeded [`MAX_STEPS`], or its line's budget of moves.
#[derive(Clone, Copy, Debug, Localize, PartialEq, Eq)]
#[localize(prefix = "pattern-step-limit")]
pub struct StepLimitExceeded;

impl std::error::Error for StepLimitExceeded {}

/// Positions one after another, each with the move that led to it.
#[derive(Clone, Debug, Default)]
pub struct PositionLine {
    entries: Vec<(Position, Option<Move>)>,
    /// The variables of the pattern being tried, kept here so that a search does not allocate.
    pub(crate) slots: Vec<u64>,
    /// How many moves patterns have made, to look ahead.
    pub moves_made: u64,
    /// The maximum of `moves_made`. A pattern that needs more fails with [`StepLimitExceeded`].
    pub move_budget: Option<u64>,
}

impl PositionLine {
    /// The moves must be legal.
    pub fn new(start: &Position, moves: &[Move]) -> PositionLine {
        let mut line = PositionLine::default();
        line.entries.push((start.clone(), None));
        for m in moves {
            line.play(line.plies(), *m);
        }
        line
    }

    /// The first position has no move, and nor has one after a pass.
    pub fn from_entries(entries: Vec<(Position, Option<Move>)>) -> PositionLine {
        PositionLine { entries, ..PositionLine::default() }
    }

    pub fn from_main_line(tree: &Tree) -> PositionLine {
        let nodes = [Tree::ROOT].into_iter().chain(tree.line_after(Tree::ROOT));
        PositionLine::from_entries(nodes.map(|id| (tree[id].position.clone(), tree[id].played)).collect())
    }

    /// Plays a legal move after a ply, in place of what followed.
    pub fn play(&mut self, ply: usize, m: Move) {
        self.entries.truncate(ply + 1);
        self.entries.push((self.position(ply).after(m), Some(m)));
    }

    /// Sets a move after a ply without making it, so that `from` and `to` speak of it on the board as it stands.
    pub(crate) fn consider(&mut self, ply: usize, m: Move) {
        if self.plies() == ply {
            self.entries.push(self.entries[ply].clone());
        }
        self.entries[ply + 1].1 = Some(m);
    }

    pub fn plies(&self) -> usize {
        self.entries.len().saturating_sub(1)
    }

    /// Every ply, from 0 for the first position.
    pub fn range(&self) -> std::ops::Range<usize> {
        0..self.entries.len()
    }

    pub fn position(&self, ply: usize) -> &Position {
        &self.entries[ply].0
    }

    pub fn played(&self, ply: usize) -> Option<Move> {
        self.entries[ply].1
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum TimeOperator {
    Next,
    Previous,
    Finally,
    Initially,
    Later,
    Earlier,
}

#[derive(Clone, Debug)]
pub(crate) enum Code {
    Constant(u64),
    /// A square as we see the board, so that h7 is h2 when we are Black.
    Relative(Bitboard),
    Variable(usize),
    Builtin(BuiltinFunction, Vec<Code>),
    Binary(fn(u64, u64) -> u64, Box<[Code; 2]>),
    /// Stops at the first condition whose truth is this: false for "and", true for "or".
    Chain(bool, Vec<Code>),
    Let(usize, Box<[Code; 2]>),
    /// Tries each square of a set. Stops at the first whose truth is this: true for "some", false for "every".
    Squares(bool, usize, Box<[Code; 2]>),
    Filter(usize, Box<[Code; 2]>),
    /// Tries each legal move of the pieces on some squares, and stops likewise.
    Moves(bool, Box<[Code; 2]>),
    At(TimeOperator, Box<Code>),
    /// Runs with "us" and "them" swapped.
    Swapped(Box<Code>),
    /// Runs after the side to move has passed.
    Passing(Box<Code>),
    /// A definition's body, where its variables start, and its arguments.
    Call(Arc<Code>, usize, Vec<Code>),
}

impl Code {
    /// A variable below this slot that has to be true for the condition to hold, so that it can be tested first.
    pub(crate) fn gate(&self, below: usize) -> Option<usize> {
        match self {
            Code::Variable(slot) => Some(*slot).filter(|slot| *slot < below),
            Code::Chain(false, conditions) => conditions.iter().find_map(|condition| condition.gate(below)),
            Code::Let(_, parts) | Code::Squares(true, _, parts) => parts[1].gate(below),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct MatchContext {
    pub(crate) ply: usize,
    pub(crate) us: Color,
    /// Where the variables of the running definition start.
    pub(crate) base: usize,
}

pub(crate) struct Matcher<'a> {
    pub(crate) line: &'a mut PositionLine,
    pub(crate) steps: u32,
}

impl Matcher<'_> {
    /// Once the steps have run out every value is 0, which the caller must not believe.
    #[inline(always)]
    pub(crate) fn run(&mut self, code: &Code, at: MatchContext) -> u64 {
        // Half of all code is one of these, and needs no call.
        match code {
            Code::Constant(value) => *value,
            Code::Variable(slot) => self.line.slots[at.base + slot],
            _ => self.evaluate_code(code, at),
        }
    }

    fn evaluate_code(&mut self, code: &Code, at: MatchContext) -> u64 {
        if self.steps >= MAX_STEPS {
            return 0;
        }
        self.steps += 1;
        match code {
            Code::Constant(_) | Code::Variable(_) => self.run(code, at),
            Code::Relative(squares) => at.us.fold_wb(*squares, squares.flip_vertical()).0,
            Code::Builtin(operation, arguments) => {
                let one = Bitboard(if let [code, ..] = &arguments[..] { self.run(code, at) } else { 0 });
                let other = Bitboard(if let [_, code] = &arguments[..] { self.run(code, at) } else { 0 });
                let (position, played) = &self.line.entries[at.ply];
                operation(BuiltinContext { position, played: *played, us: at.us }, one, other)
            }
            Code::Binary(operation, sides) => operation(self.run(&sides[0], at), self.run(&sides[1], at)),
            Code::Chain(stop, conditions) => {
                (conditions.iter().any(|code| (self.run(code, at) != 0) == *stop) == *stop).into()
            }
            Code::Let(slot, parts) => {
                self.line.slots[at.base + slot] = self.run(&parts[0], at);
                self.run(&parts[1], at)
            }
            Code::Squares(stop, slot, parts) => {
                // From our side of the board, so that both colours bind the same squares.
                let squares = Bitboard(self.run(&parts[0], at));
                let ours = at.us.fold_wb(squares, squares.flip_vertical()).into_iter();
                let mut squares = ours.map(|square| at.us.fold_wb(square, square.flip_vertical()));
                let stopped = squares.any(|square| self.holds_for(*slot, square.into(), &parts[1], at) == *stop);
                // Only a square that made the pattern true is worth reporting.
                if !(stopped && *stop) {
                    self.line.slots[at.base + slot] = 0;
                }
                (stopped == *stop).into()
            }
            Code::Filter(slot, parts) => {
                let squares = Bitboard(self.run(&parts[0], at)).into_iter();
                let kept = squares
                    .filter(|square| self.holds_for(*slot, (*square).into(), &parts[1], at))
                    .collect::<Bitboard>();
                self.line.slots[at.base + slot] = 0;
                kept.0
            }
            Code::Moves(stop, parts) => self.try_moves(*stop, parts, at).into(),
            Code::At(time, code) => {
                let last = self.line.plies();
                let mut there = |ply: usize| if ply <= last { self.run(code, MatchContext { ply, ..at }) } else { 0 };
                match time {
                    TimeOperator::Next => there(at.ply + 1),
                    TimeOperator::Previous => there(at.ply.wrapping_sub(1)),
                    TimeOperator::Finally => there(last),
                    TimeOperator::Initially => there(0),
                    TimeOperator::Later => (at.ply + 1..=last).any(|ply| there(ply) != 0).into(),
                    TimeOperator::Earlier => (0..at.ply).rev().any(|ply| there(ply) != 0).into(),
                }
            }
            Code::Passing(code) => self.line.position(at.ply).pass().map_or(0, |passed| {
                let rest = self.line.entries.split_off(at.ply + 1);
                self.line.entries.push((passed, None));
                self.charge_move();
                let value = self.run(code, MatchContext { ply: at.ply + 1, ..at });
                self.line.entries.splice(at.ply + 1.., rest);
                value
            }),
            Code::Swapped(code) => self.run(code, MatchContext { us: !at.us, ..at }),
            Code::Call(body, offset, arguments) => {
                for (index, argument) in arguments.iter().enumerate() {
                    self.line.slots[at.base + offset + index] = self.run(argument, at);
                }
                self.run(body, MatchContext { base: at.base + offset, ..at })
            }
        }
    }

    /// Returns whether a move may still be made.
    fn charge_move(&mut self) -> bool {
        let allowed = self.steps < MAX_STEPS && self.line.move_budget != Some(self.line.moves_made);
        self.line.moves_made += u64::from(allowed);
        self.steps = if allowed { self.steps + MOVE_STEPS } else { MAX_STEPS };
        allowed
    }

    fn holds_for(&mut self, slot: usize, square: Bitboard, condition: &Code, at: MatchContext) -> bool {
        self.line.slots[at.base + slot] = square.0;
        self.steps = self.steps.saturating_add(1);
        self.run(condition, at) != 0
    }

    /// While a move is tried, it stands in for the rest of the line.
    fn try_moves(&mut self, stop: bool, [movers, condition]: &[Code; 2], at: MatchContext) -> bool {
        let (movers, position) = (Bitboard(self.run(movers, at)), self.line.position(at.ply).clone());
        let rest = self.line.entries.split_off(at.ply + 1);
        let mut moves = position.legal_moves();
        moves.retain(|m| m.from().is_some_and(|from| movers.contains(from)));
        moves.sort_unstable_by_key(|m| {
            let m = at.us.fold_wb(*m, m.to_mirrored());
            (m.from(), m.to(), m.promotion())
        });
        let stopped = moves.into_iter().any(|m| {
            if !self.charge_move() {
                return true;
            }
            self.line.entries.push((position.after(m), Some(m)));
            let holds = self.run(condition, MatchContext { ply: at.ply + 1, ..at }) != 0;
            self.line.entries.pop();
            holds == stop
        });
        self.line.entries.extend(rest);
        stopped == stop
    }
}
