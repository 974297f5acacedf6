//! Processes a puzzle file on every core, in constant memory.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use tabiya_chess::{Move, Position};
use tabiya_puzzles::{
    Puzzle,
    file::{PuzzleRow, read_rows},
};

use crate::{exit_status::ExitStatus, input};

const BATCH_SIZE: usize = 4_096;

/// A puzzle whose moves are legal.
pub struct ParsedPuzzle {
    pub puzzle: Puzzle,
    pub start: Position,
    pub moves: Vec<Move>,
}

/// Applies `transform` to each puzzle in parallel, and passes the results to `consume` in file order.
/// An invalid row is reported and skipped.
pub fn process_puzzles<T: Send>(
    path: &Path,
    requires_rating: bool,
    transform: impl Fn(ParsedPuzzle) -> Result<T> + Sync,
    mut consume: impl FnMut(T) -> Result<()>,
) -> Result<ExitStatus> {
    let describe_failure = || format!("cannot read {}", path.display());
    let mut rows = read_rows(input::open_with_progress(path)?, requires_rating).with_context(describe_failure)?;
    let transform_row = |row: PuzzleRow| {
        let puzzle = row.puzzle?;
        let (start, moves) = puzzle.parse_moves()?;
        transform(ParsedPuzzle { puzzle, start, moves })
    };
    let mut has_valid_row = false;
    let mut status = ExitStatus::Success;
    loop {
        let batch = rows.by_ref().take(BATCH_SIZE).collect::<Result<Vec<_>, _>>().with_context(describe_failure)?;
        if batch.is_empty() {
            ensure!(has_valid_row, "there are no puzzles in {}", path.display());
            return Ok(status);
        }
        let results: Vec<_> = batch.into_par_iter().map(|row| (row.line_number, transform_row(row))).collect();
        for (line_number, result) in results {
            match result {
                Ok(value) => {
                    consume(value)?;
                    has_valid_row = true;
                }
                Err(error) => {
                    print_diagnostic!("{}: line {line_number}: {error:#}", path.display());
                    status = ExitStatus::Failure;
                }
            }
        }
    }
}
