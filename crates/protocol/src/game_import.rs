//! Splits a file of games into shards, and merges the responses of the workers that read them.

use serde::{Deserialize, Serialize};
use tabiya_messages::{Localize, Message};

use crate::error::WorkerError;

/// Further problems are only counted.
const MAX_LISTED_PROBLEMS: usize = 200;

/// Returns the offset in `bytes` of the first `Event` tag that follows a blank line.
pub fn find_game_start(bytes: &[u8]) -> Option<usize> {
    (0..bytes.len()).find(|offset| {
        let (before, after) = bytes.split_at(*offset);
        after.starts_with(b"[Event \"") && (before.ends_with(b"\n\n") || before.ends_with(b"\n\r\n"))
    })
}

/// Games and lines are numbered from 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Localize)]
#[localize(prefix = "import-problem")]
pub enum ImportProblem {
    InvalidGame { game_number: usize, line_number: usize, cause: Message },
    Warning { line_number: usize, cause: Message },
}

impl ImportProblem {
    fn add_offsets(mut self, game_offset: usize, line_offset: usize) -> ImportProblem {
        match &mut self {
            ImportProblem::InvalidGame { game_number, line_number, .. } => {
                *game_number += game_offset;
                *line_number += line_offset;
            }
            ImportProblem::Warning { line_number, .. } => *line_number += line_offset,
        }
        self
    }

    fn is_warning(&self) -> bool {
        matches!(self, ImportProblem::Warning { .. })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameBatchSummary {
    /// Counted from the start of the shard.
    pub bytes_read: u64,
    pub game_count: usize,
    /// Games are numbered from the start of the batch, and lines from the start of the shard.
    pub problems: Vec<ImportProblem>,
}

/// Why a file was not read to its end.
#[derive(Clone, Debug, PartialEq, Localize)]
#[localize(prefix = "import-failure")]
pub enum ImportFailure {
    TooLarge,
    Stopped,
    ReaderUnavailable,
    #[localize(transparent)]
    Worker(WorkerError),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ImportSummary {
    /// The id of the collection that holds the games.
    pub collection: String,
    /// The library already had these games.
    pub is_duplicate: bool,
    pub game_count: usize,
    pub invalid_game_count: usize,
    /// The first 200, numbered from the start of the file.
    pub problems: Vec<ImportProblem>,
    pub failure: Option<ImportFailure>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ImportProgress {
    pub fraction: f64,
    pub game_count: usize,
    /// Every shard has been read.
    pub is_storing: bool,
}

#[derive(Clone, Default)]
struct Shard {
    bytes_read: u64,
    game_count: usize,
    line_count: usize,
    batch_count: usize,
    is_finished: bool,
    problems: Vec<ImportProblem>,
}

/// Takes the shards' responses in any interleaving. It ignores those of an unknown or finished shard.
pub struct ShardAggregator {
    file_size: u64,
    shards: Vec<Shard>,
    failure: Option<ImportFailure>,
}

impl ShardAggregator {
    pub fn new(file_size: u64, shard_count: usize) -> ShardAggregator {
        ShardAggregator { file_size, shards: vec![Shard::default(); shard_count], failure: None }
    }

    /// Returns the id under which to store the batch, or `None` if there is nothing to store. Ids sort in file order.
    pub fn add_batch(&mut self, shard_index: usize, batch: GameBatchSummary) -> Option<String> {
        let shard = self.shards.get_mut(shard_index).filter(|shard| !shard.is_finished)?;
        let batch_id = format!("{shard_index}-{:05}", shard.batch_count);
        shard.problems.extend(batch.problems.into_iter().map(|problem| problem.add_offsets(shard.game_count, 0)));
        shard.bytes_read = batch.bytes_read;
        shard.game_count += batch.game_count;
        shard.batch_count += 1;
        (batch.game_count > 0).then_some(batch_id)
    }

    /// `result` is the shard's number of lines, or its worker's error. The first failure is kept.
    pub fn finish_shard(&mut self, shard_index: usize, result: Result<usize, WorkerError>) {
        let Some(shard) = self.shards.get_mut(shard_index).filter(|shard| !shard.is_finished) else { return };
        shard.is_finished = true;
        match result {
            Ok(line_count) => shard.line_count = line_count,
            Err(WorkerError::Unavailable) => _ = self.failure.get_or_insert(ImportFailure::ReaderUnavailable),
            Err(error) => _ = self.failure.get_or_insert(ImportFailure::Worker(error)),
        }
    }

    pub fn stop_reading(&mut self) {
        self.failure = Some(ImportFailure::Stopped);
        for shard in &mut self.shards {
            shard.is_finished = true;
        }
    }

    pub fn is_finished(&self) -> bool {
        self.shards.iter().all(|shard| shard.is_finished)
    }

    pub fn get_progress(&self) -> ImportProgress {
        let bytes_read: u64 = self.shards.iter().map(|shard| shard.bytes_read).sum();
        ImportProgress {
            fraction: bytes_read as f64 / self.file_size.max(1) as f64,
            game_count: self.shards.iter().map(|shard| shard.game_count).sum(),
            is_storing: self.is_finished(),
        }
    }

    /// Whether the file holds one game, and no text outside it that was skipped.
    pub fn is_single_game(&self) -> bool {
        let has_warnings = self.shards.iter().flat_map(|shard| &shard.problems).any(ImportProblem::is_warning);
        self.get_progress().game_count == 1 && !has_warnings
    }

    pub fn into_summary(self) -> ImportSummary {
        let mut summary = ImportSummary { failure: self.failure, ..ImportSummary::default() };
        let mut line_offset = 0;
        for shard in self.shards {
            summary.invalid_game_count += shard.problems.iter().filter(|problem| !problem.is_warning()).count();
            let listed = shard.problems.into_iter().take(MAX_LISTED_PROBLEMS - summary.problems.len());
            summary.problems.extend(listed.map(|problem| problem.add_offsets(summary.game_count, line_offset)));
            summary.game_count += shard.game_count;
            line_offset += shard.line_count;
        }
        summary
    }
}
