//! Decides which mined puzzles to keep, from the quotas and the puzzles that the output file has.

use std::collections::{HashMap, HashSet};

use tabiya_chess::{Board, Role, Square, prelude::*};
use tabiya_puzzles::{Puzzle, themes};

use super::options::MiningOptions;

/// Two puzzles with the same first move are near-duplicates if this percentage of their pieces stand on the same squares.
const NEAR_DUPLICATE_PERCENT: usize = 70;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum PuzzleCategory {
    Mate,
    Defence,
    OneMove,
    Combination,
}

impl PuzzleCategory {
    fn classify_puzzle(puzzle: &Puzzle) -> PuzzleCategory {
        match puzzle.moves.split(' ').count() {
            _ if puzzle.has_theme("mate") => PuzzleCategory::Mate,
            _ if puzzle.has_theme(themes::DEFENCE) => PuzzleCategory::Defence,
            2 => PuzzleCategory::OneMove,
            _ => PuzzleCategory::Combination,
        }
    }

    /// The largest percentage of a band, so that the most frequent categories do not exclude the others.
    fn get_quota_percent(self) -> usize {
        match self {
            PuzzleCategory::Combination => 100,
            PuzzleCategory::Mate => 45,
            PuzzleCategory::OneMove => 20,
            PuzzleCategory::Defence => 12,
        }
    }
}

type MoveKey = (Role, Option<Square>, Square);

/// Returns the solver's first move and the board that it is played on, or `None` if `puzzle` is illegal.
fn get_first_move(puzzle: &Puzzle) -> Option<(MoveKey, Board)> {
    let (start, moves) = puzzle.parse_moves().ok()?;
    Some(((moves[1].role(), moves[1].from(), moves[1].to()), start.after(moves[0]).board().clone()))
}

fn are_boards_similar(first: &Board, second: &Board) -> bool {
    let shared_squares = (first.occupied() & second.occupied()).into_iter();
    let shared_count = shared_squares.filter(|square| first.piece_at(*square) == second.piece_at(*square)).count();
    shared_count * 100 >= NEAR_DUPLICATE_PERCENT * first.occupied().count().max(second.occupied().count())
}

#[derive(Default)]
pub struct PuzzleInventory {
    pub ids: HashSet<String>,
    theme_counts: HashMap<String, usize>,
    /// By rating divided by 100 and category. `None` counts the whole band.
    band_counts: HashMap<(u32, Option<PuzzleCategory>), usize>,
    boards_by_first_move: HashMap<MoveKey, Vec<Board>>,
}

impl PuzzleInventory {
    pub fn add_puzzle(&mut self, puzzle: &Puzzle) {
        if !self.ids.insert(puzzle.id.clone()) {
            return;
        }
        for theme in puzzle.themes.split(' ') {
            *self.theme_counts.entry(theme.to_owned()).or_default() += 1;
        }
        for category in [None, Some(PuzzleCategory::classify_puzzle(puzzle))] {
            *self.band_counts.entry((puzzle.rating / 100, category)).or_default() += 1;
        }
        if let Some((key, board)) = get_first_move(puzzle) {
            self.boards_by_first_move.entry(key).or_default().push(board);
        }
    }

    pub fn accepts_puzzle(&self, puzzle: &Puzzle, options: &MiningOptions) -> bool {
        puzzle.rating >= options.min_rating
            && !options.exclude_theme.iter().any(|theme| puzzle.has_theme(theme))
            && !self.ids.contains(&puzzle.id)
            && (self.is_within_quota(puzzle, options) || self.has_rare_theme(puzzle, options))
            && !self.has_near_duplicate(puzzle)
    }

    fn is_within_quota(&self, puzzle: &Puzzle, options: &MiningOptions) -> bool {
        let category = PuzzleCategory::classify_puzzle(puzzle);
        let get_count = |category| self.band_counts.get(&(puzzle.rating / 100, category)).copied().unwrap_or(0);
        options.per_band.is_none_or(|limit| {
            get_count(None) < limit
                && get_count(Some(category)) * 100 < limit.saturating_mul(category.get_quota_percent())
        })
    }

    fn has_rare_theme(&self, puzzle: &Puzzle, options: &MiningOptions) -> bool {
        puzzle.themes.split(' ').any(|theme| {
            themes::get_theme_title(theme).is_some()
                && self.theme_counts.get(theme).copied().unwrap_or(0) < options.per_theme
        })
    }

    fn has_near_duplicate(&self, puzzle: &Puzzle) -> bool {
        get_first_move(puzzle).is_some_and(|(key, board)| {
            self.boards_by_first_move.get(&key).into_iter().flatten().any(|other| are_boards_similar(&board, other))
        })
    }
}
