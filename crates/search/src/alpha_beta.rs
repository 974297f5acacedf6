//! Alpha-beta with iterative deepening and quiescence.

use std::collections::HashMap;

use tabiya_chess::{Board, Color, Move, Position, Tree, attack_map::Candidate, prelude::*, value};

use crate::{
    Outcome, Problem, Search, WON,
    exchange::taken,
    moves_to_win,
    problem::{MAX_PLIES, format_value},
};

/// The table of best moves grows no further than this.
const MAX_REMEMBERED: usize = 1 << 18;

/// It keeps each first move's line for inspection, and no more.
pub struct AlphaBeta;

struct Searcher<'a> {
    problem: &'a Problem<'a>,
    nodes: u64,
    path: Vec<Position>,
    best_moves: HashMap<(Board, Color), Move>,
    killers: [Option<Move>; 2 * MAX_PLIES],
    /// Whether any line was cut short by the depth.
    cut_short: bool,
}

/// A value for the side that started, and its line, last move first.
type Scored = (i32, Vec<Move>);

impl Searcher<'_> {
    /// The value after a move. `None` means that the budget is spent.
    fn try_move(&mut self, position: &Position, m: Move, depth: usize, window: (i32, i32)) -> Option<Scored> {
        let (after, reached) = self.problem.play(position, m, &mut self.nodes)?;
        self.path.push(position.clone());
        let scored = match reached {
            true => Some((WON - self.path.len() as i32, Vec::new())),
            false if self.problem.is_drawn(&after, self.path.iter().rev()) => Some((0, Vec::new())),
            // A check is searched a ply further.
            false => self.search(
                &after,
                depth.saturating_sub(usize::from(!after.is_check() || self.problem.goal.is_some())),
                window,
            ),
        };
        self.path.pop();
        scored.map(|(value, mut line)| {
            (value, {
                line.push(m);
                line
            })
        })
    }

    fn search(&mut self, position: &Position, depth: usize, (mut alpha, mut beta): (i32, i32)) -> Option<Scored> {
        let (ply, sign) = (self.path.len(), if self.problem.is_ours(position) { 1 } else { -1 });
        let resting = depth == 0 && !position.is_check();
        let mut best = (-sign * WON, Vec::new());
        if resting || ply >= MAX_PLIES {
            self.cut_short = true;
            best.0 = self.problem.evaluate(position);
            if sign > 0 {
                alpha = alpha.max(best.0)
            } else {
                beta = beta.min(best.0)
            }
            if alpha >= beta || ply >= MAX_PLIES {
                return Some(best);
            }
        }
        let mut moves = (self.problem.choice)(position);
        if moves.is_empty() {
            return Some((self.problem.dead_end(position, ply), Vec::new()));
        }
        let key = (position.board().clone(), position.turn());
        let known = if resting { None } else { self.best_moves.get(&key).copied() };
        let pays = |m: Move| taken(m) > 0 && taken(m) >= Candidate::new(position, m).risk();
        moves.retain(|m| !resting || pays(*m));
        moves.sort_by_cached_key(|m| match Some(*m) {
            m if m == known => -1000,
            _ if pays(*m) => value(m.role()) - 16 * taken(*m),
            m if m == self.killers[ply] => 0,
            _ => 1,
        });
        for m in moves {
            let scored = self.try_move(position, m, depth, (alpha, beta))?;
            if sign * scored.0 > sign * best.0 {
                best = scored;
                if sign > 0 { alpha = alpha.max(best.0) } else { beta = beta.min(best.0) }
            }
            if alpha >= beta {
                self.killers[ply] = Some(m).filter(|m| taken(*m) == 0).or(self.killers[ply]);
                break;
            }
        }
        if depth > 0 && self.best_moves.len() < MAX_REMEMBERED {
            self.best_moves.extend(best.1.last().map(|m| (key, *m)));
        }
        Some(best)
    }
}

impl Search for AlphaBeta {
    fn run(&self, problem: &Problem<'_>) -> Outcome {
        let (start, killers) = (problem.start, [None; 2 * MAX_PLIES]);
        let mut searcher =
            Searcher { problem, nodes: 0, path: vec![], best_moves: HashMap::new(), killers, cut_short: true };
        let mut ranked: Vec<Scored> =
            problem.first_moves().into_iter().map(|m| (problem.evaluate(start), vec![m])).collect();
        ranked.sort_by_key(|(_, line)| -taken(line[0]));
        let mut exhausted = true;
        'deepening: for depth in 1..=problem.plies.min(MAX_PLIES) {
            if !std::mem::take(&mut searcher.cut_short)
                || ranked.first().is_none_or(|best| moves_to_win(best.0).is_some())
            {
                break;
            }
            for place in 0..ranked.len() {
                let alpha = if place == 0 { -WON } else { ranked[0].0 };
                let Some(scored) =
                    ranked[place].1.last().and_then(|m| searcher.try_move(start, *m, depth, (alpha, WON)))
                else {
                    exhausted = false;
                    break 'deepening;
                };
                ranked[place] = scored;
                if ranked[place].0 > alpha {
                    ranked[..=place].rotate_right(1);
                }
            }
        }
        let mut tree = Tree::new(start.clone());
        for (place, (value, line)) in ranked.iter().enumerate() {
            line.iter().rev().fold(Tree::ROOT, |id, m| tree.play(id, *m));
            let first = tree[Tree::ROOT].children()[place];
            tree[first].notes.text = format!("{}{}", if place == 0 { "" } else { "at most " }, format_value(*value));
        }
        let (value, line) = ranked.into_iter().next().unwrap_or((problem.dead_end(start, 0), Vec::new()));
        Outcome { line: line.into_iter().rev().collect(), value, nodes: searcher.nodes, tree, exhausted, plan: None }
    }
}
