//! Validates a file of games, and sends it to the page in batches for the library.

use std::io;

use js_sys::Uint8Array;
use tabiya_chess::pgn::{Chunks, GameError};
use tabiya_messages::Localize;
use tabiya_protocol::{GameBatchSummary, ImportProblem, WorkerError, WorkerResponse};
use tabiya_storage::records::batch::Batch;

use crate::{blob_reader::BlobReader, port::send_response_with_attachments};

/// The size of a batch's text, in bytes.
const BATCH_SIZE: usize = 1 << 20;

/// `game_index` is `None` for a warning.
pub fn create_problem(game_index: Option<usize>, error: &GameError) -> ImportProblem {
    let line_number = error.line;
    let cause = error.cause.to_message();
    match game_index {
        Some(index) => ImportProblem::InvalidGame { game_number: index + 1, line_number, cause },
        None => ImportProblem::Warning { line_number, cause },
    }
}

fn flush_batch(batch: &mut Batch, bytes_read: u64) {
    let problems = batch.problems.iter().map(|(game_index, error)| create_problem(*game_index, error)).collect();
    let summary = GameBatchSummary { bytes_read, game_count: batch.game_count, problems };
    let attachments = [batch.rows.as_str().into(), Uint8Array::from(batch.text.as_bytes()).into()];
    send_response_with_attachments(&WorkerResponse::GameBatch(summary), &attachments);
    batch.clear();
}

/// Returns the number of lines. The games before a read error are still sent.
pub fn read_games(reader: BlobReader) -> Result<usize, WorkerError> {
    let bytes_read = reader.share_offset();
    let mut chunks = Chunks::new(reader.into_stream());
    let mut batch = Batch::default();
    let result: io::Result<()> = chunks.try_for_each(|chunk| {
        batch.add_chunk(&chunk?);
        if batch.text.len() >= BATCH_SIZE {
            flush_batch(&mut batch, bytes_read.get());
        }
        Ok(())
    });
    flush_batch(&mut batch, bytes_read.get());
    result?;
    Ok(chunks.lines_read())
}
