//! Converts a file in Lichess's puzzle format to packs.

use std::io::Read;

use tabiya_messages::{Localize, Message};
use tabiya_protocol::{PuzzleFileSummary, WorkerError};
use tabiya_puzzles::{
    PuzzleError,
    bank::{PackBuilder, PuzzlePack},
    file::{self, PuzzleRow},
};
use tabiya_storage::records::puzzle::{encode_index, encode_pack};

const MAX_ROW_COUNT: usize = 250_000;

#[derive(Localize)]
#[localize(prefix = "puzzle-upload")]
enum PuzzleUploadProblem {
    Empty,
    InvalidRow { line_number: u64, cause: PuzzleError },
    SkippedRows { count: usize, first: Message },
    Truncated,
}

fn reject_file(cause: Message) -> WorkerError {
    WorkerError::InvalidInput { cause }
}

/// Returns the summary, and the text of each of its packs.
pub fn read_puzzles(stream: impl Read, source: &str) -> Result<(PuzzleFileSummary, Vec<String>), WorkerError> {
    let encode_entry = |(path, puzzles): PuzzlePack| (path, encode_pack(puzzles));
    let mut rows = file::read_rows(stream, true)?;
    let mut builder = PackBuilder::new(source);
    let mut packs = Vec::new();
    let mut skipped_count = 0;
    let mut first_problem = None;
    for row in rows.by_ref().take(MAX_ROW_COUNT) {
        let PuzzleRow { line_number, puzzle } = row?;
        match puzzle.and_then(|puzzle| puzzle.parse_moves().map(|_| puzzle)) {
            Ok(puzzle) => packs.extend(builder.add_puzzle(puzzle).map(encode_entry)),
            Err(cause) => {
                skipped_count += 1;
                first_problem
                    .get_or_insert_with(|| PuzzleUploadProblem::InvalidRow { line_number, cause }.to_message());
            }
        }
    }
    let (remaining_packs, bands) = builder.finish();
    if bands.is_empty() {
        return Err(reject_file(first_problem.unwrap_or_else(|| PuzzleUploadProblem::Empty.to_message())));
    }
    let skipped = first_problem.map(|first| PuzzleUploadProblem::SkippedRows { count: skipped_count, first });
    let truncated = rows.next().map(|_| PuzzleUploadProblem::Truncated);
    let warnings = skipped.iter().chain(&truncated).map(Localize::to_message).collect();
    let (pack_paths, texts) = packs.into_iter().chain(remaining_packs.into_iter().map(encode_entry)).unzip();
    Ok((PuzzleFileSummary { pack_paths, index: encode_index(bands), warnings }, texts))
}

#[cfg(test)]
mod tests {
    use super::*;

    const VALID_ROW: &str = "a1,7k/5ppp/8/8/8/8/8/R5K1 b - - 0 1,h8g8 a1a8,900,75,90,100,mateIn1,,\n";
    const ILLEGAL_ROW: &str = "a2,7k/5ppp/8/8/8/8/8/R5K1 b - - 0 1,h8g8 a1b8,900,75,90,100,mateIn1,,\n";

    #[test]
    fn read_puzzles_skips_invalid_rows_with_a_warning() {
        let (summary, packs) = read_puzzles([VALID_ROW, ILLEGAL_ROW].concat().as_bytes(), "added").unwrap();
        assert_eq!((summary.pack_paths.len(), packs.len()), (1, 1));
        assert!(summary.warnings[0].render().starts_with("1 row could not be read. The first is at line 2: "));
    }

    #[test]
    fn read_puzzles_rejects_a_file_without_puzzles() {
        assert_eq!(read_puzzles(&b""[..], "added").unwrap_err().to_string(), "there are no puzzles in it");
        assert!(read_puzzles(ILLEGAL_ROW.as_bytes(), "added").unwrap_err().to_string().starts_with("line 1: "));
    }
}
