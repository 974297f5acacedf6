//! Proves forced mates, against every defence.
//!
//! ```
//! use tabiya_search::mate::MateSearch;
//!
//! let position = tabiya_chess::fen::read("7k/8/8/8/8/8/R7/1R4K1 w - - 0 1")?;
//! let keys = MateSearch::new(100_000).keys(&position, 2)?;
//! assert_eq!(keys.iter().map(|m| position.san(*m)).collect::<Vec<_>>(), ["Rb7", "Ra7"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use tabiya_chess::{Move, Position, Tree, attack_map::gives_check, prelude::*};
use thiserror::Error;

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("the mate search ran out of its budget of positions")]
pub struct OutOfNodes;

/// A search with a budget of positions, shared by all the questions put to it.
pub struct MateSearch {
    budget: u64,
    nodes: u64,
    /// The defence that last worked with so many moves to go; it often works again.
    defences: [Option<Move>; 8],
    /// Likewise the attacking move.
    attacks: [Option<Move>; 8],
}

fn move_to_front(moves: &mut [Move], preferred: Option<Move>) {
    if let Some(index) = moves.iter().position(|m| Some(*m) == preferred) {
        moves[..=index].rotate_right(1);
    }
}

impl MateSearch {
    pub fn new(nodes: u64) -> MateSearch {
        MateSearch { budget: nodes, nodes: 0, defences: [None; 8], attacks: [None; 8] }
    }

    /// The moves made so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Every move that mates within `moves` moves, against any defence.
    pub fn keys(&mut self, position: &Position, moves: u32) -> Result<Vec<Move>, OutOfNodes> {
        let mut keys = Vec::new();
        for m in position.legal_moves() {
            if self.is_key(position, m, moves)? {
                keys.push(m);
            }
        }
        Ok(keys)
    }

    /// Every key, each defence to it, and the move that then mates fastest.
    pub fn proof(&mut self, position: &Position, moves: u32) -> Result<Tree, OutOfNodes> {
        let mut tree = Tree::new(position.clone());
        for key in self.keys(position, moves)? {
            let id = tree.play(Tree::ROOT, key);
            for defence in tree[id].position.legal_moves() {
                let defended = tree.play(id, defence);
                let answer = self.fastest(&tree[defended].position, moves - 1)?;
                answer.into_iter().for_each(|(answer, _)| _ = tree.play(defended, answer));
            }
        }
        Ok(tree)
    }

    /// Whether this move mates within `moves` moves, itself included.
    pub fn is_key(&mut self, position: &Position, m: Move, moves: u32) -> Result<bool, OutOfNodes> {
        Ok(moves > 0
            && (self.forces_mate(position, m, moves, 0)?
                || (moves > 2 && self.forces_mate(position, m, moves, moves)?)))
    }

    /// Some move that mates within `moves` moves. Most mates are all checks, so lines with few quiet moves come first.
    pub fn first_key(&mut self, position: &Position, moves: u32) -> Result<Option<Move>, OutOfNodes> {
        (0..moves).find_map(|quiet| self.find_attack(position, moves, quiet).transpose()).transpose()
    }

    /// The fastest mate within `moves` moves: its first move and its length.
    pub fn fastest(&mut self, position: &Position, moves: u32) -> Result<Option<(Move, u32)>, OutOfNodes> {
        for length in 1..=moves {
            if let Some(key) = self.first_key(position, length)? {
                return Ok(Some((key, length)));
            }
        }
        Ok(None)
    }

    /// A mate by checks alone within `moves` moves, against the longest defence.
    pub fn checking_line(&mut self, position: &Position, moves: u32) -> Result<Option<Vec<Move>>, OutOfNodes> {
        let Some((key, length)) = (1..=moves)
            .find_map(|length| self.find_attack(position, length, 0).transpose().map(|key| Ok((key?, length))))
            .transpose()?
        else {
            return Ok(None);
        };
        let (after, mut longest) = (position.after(key), Vec::new());
        for defence in after.legal_moves() {
            let rest = self.checking_line(&after.after(defence), length - 1)?.unwrap_or_default();
            if rest.len() >= longest.len() {
                longest = [vec![defence], rest].concat();
            }
        }
        Ok(Some([vec![key], longest].concat()))
    }

    /// The defence that escapes mate within `moves` moves, or else puts it off longest.
    /// Among equals it takes the most material, as a person would.
    pub fn best_defence(&mut self, position: &Position, moves: u32) -> Result<Option<Move>, OutOfNodes> {
        let (mut best, mut defences) = (None, position.legal_moves());
        defences.sort_by_key(|defence| -crate::exchange::gain(position, *defence));
        for defence in defences {
            let Some((_, length)) = self.fastest(&position.after(defence), moves)? else { return Ok(Some(defence)) };
            if best.is_none_or(|(longest, _)| length > longest) {
                best = Some((length, defence));
            }
        }
        Ok(best.map(|(_, defence)| defence))
    }

    /// `quiet` is how many of the attacker's moves need not be checks.
    fn find_attack(&mut self, position: &Position, moves: u32, quiet: u32) -> Result<Option<Move>, OutOfNodes> {
        let (mut tries, slot) = (position.legal_moves(), moves as usize % self.attacks.len());
        move_to_front(&mut tries, self.attacks[slot]);
        for checking in [true, false].into_iter().take(if quiet > 0 && moves > 1 { 2 } else { 1 }) {
            for m in tries.iter().copied().filter(|m| gives_check(position, *m) == checking) {
                if self.forces_mate(position, m, moves, quiet - u32::from(!checking))? {
                    self.attacks[slot] = Some(m);
                    return Ok(Some(m));
                }
            }
        }
        Ok(None)
    }

    fn forces_mate(&mut self, position: &Position, m: Move, moves: u32, quiet: u32) -> Result<bool, OutOfNodes> {
        let after = self.play(position, m)?;
        let mut defences = after.legal_moves();
        if defences.is_empty() || moves == 1 {
            return Ok(defences.is_empty() && after.is_check());
        }
        let slot = moves as usize % self.defences.len();
        move_to_front(&mut defences, self.defences[slot]);
        let taking = defences.iter().copied().find(|defence| defence.to() == m.to());
        move_to_front(&mut defences, taking);
        for defence in defences {
            let defended = self.play(&after, defence)?;
            if self.find_attack(&defended, moves - 1, quiet)?.is_none() {
                self.defences[slot] = (Some(defence) != taking).then_some(defence).or(self.defences[slot]);
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn play(&mut self, position: &Position, m: Move) -> Result<Position, OutOfNodes> {
        (self.nodes < self.budget).then_some(()).ok_or(OutOfNodes)?;
        self.nodes += 1;
        Ok(position.after(m))
    }
}
