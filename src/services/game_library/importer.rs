//! Reads a file of games in parallel workers, and stores it as a collection.

use futures::{StreamExt, channel::mpsc};
use js_sys::Uint8Array;
use leptos::prelude::window;
use tabiya_protocol::{
    ImportFailure, ImportProgress, ImportSummary, ShardAggregator, WorkerError, WorkerRequest, WorkerResponse,
    find_game_start,
};
use tabiya_storage::{
    Result,
    library::{CollectionImport, ImportedBatch},
};
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

use crate::{
    platform,
    services::{
        storage::get_store,
        workers::{ResponseResult, WorkerClient},
    },
};

const MAX_FILE_SIZE: f64 = (1_u64 << 30) as f64;
const MAX_WORKER_COUNT: f64 = 4.0;
/// A smaller shard is not worth a worker of its own.
const MIN_SHARD_SIZE: f64 = 2e6;
/// The number of bytes after a shard's nominal offset that are searched for the start of a game.
const BOUNDARY_SEARCH_SIZE: f64 = 65_536.0;
/// Batches are stored after the reading, which then has the processor to itself, unless this many are buffered.
const MAX_BUFFERED_BATCHES: usize = 100;

pub enum ImportResult {
    /// The text of the file's only game, which was not stored.
    Single(String),
    Stored(ImportSummary),
}

/// One worker for each core. They can be started before there is a file, and are terminated on drop.
pub struct GameImporter {
    workers: Vec<WorkerClient>,
    responses: mpsc::UnboundedReceiver<(usize, ResponseResult)>,
}

async fn find_shard_boundary(file: &File, offset: f64) -> Option<f64> {
    let slice = file.slice_with_f64_and_f64(offset, offset + BOUNDARY_SEARCH_SIZE).ok()?;
    let bytes = Uint8Array::new(&JsFuture::from(slice.array_buffer()).await.ok()?).to_vec();
    Some(offset + find_game_start(&bytes)? as f64)
}

/// Passes `response` to `aggregator`, and returns its batch if it has one.
fn handle_response(
    aggregator: &mut ShardAggregator,
    shard_index: usize,
    response: ResponseResult,
) -> Option<ImportedBatch> {
    let shard_result = match response {
        Ok((WorkerResponse::GameBatch(summary), attachments)) => {
            let id = aggregator.add_batch(shard_index, summary)?;
            let rows = attachments.get(0).as_string().unwrap_or_default();
            return Some(ImportedBatch { id, rows, text: Uint8Array::from(attachments.get(1)).to_vec() });
        }
        Ok((WorkerResponse::GamesRead { line_count }, _)) => Ok(line_count),
        Ok(_) => Err(WorkerError::InvalidMessage),
        Err(error) => Err(error),
    };
    aggregator.finish_shard(shard_index, shard_result);
    None
}

impl GameImporter {
    pub fn start_workers() -> GameImporter {
        let (sender, responses) = mpsc::unbounded();
        let start_worker = |shard_index: usize| {
            let sender = sender.clone();
            WorkerClient::start(move |response| _ = sender.unbounded_send((shard_index, response)))
        };
        let worker_count = window().navigator().hardware_concurrency().clamp(1.0, MAX_WORKER_COUNT) as usize;
        GameImporter { workers: (0..worker_count).map(start_worker).collect(), responses }
    }

    /// Sends each worker a range of whole games, and returns the number of shards.
    async fn distribute_shards(&self, file: &File) -> usize {
        let is_compressed = file.name().ends_with(".zst");
        let shard_count =
            if is_compressed { 1 } else { self.workers.len().min((file.size() / MIN_SHARD_SIZE) as usize) };
        let mut offsets = vec![0.0];
        for index in 1..shard_count {
            offsets.extend(find_shard_boundary(file, (file.size() * index as f64 / shard_count as f64).floor()).await);
        }
        offsets.push(file.size());
        for (worker, [start, end]) in self.workers.iter().zip(offsets.array_windows()) {
            let shard = file.slice_with_f64_and_f64(*start, *end).ok();
            worker.send_request(&WorkerRequest::ReadGames, shard.as_ref());
        }
        offsets.len() - 1
    }

    /// `report_progress` returns whether to continue. After a storage error, the library is unchanged.
    pub async fn import_file(
        self,
        file: &File,
        stores_single_game: bool,
        report_progress: impl Fn(ImportProgress) -> bool,
    ) -> Result<ImportResult> {
        if file.size() > MAX_FILE_SIZE {
            let failure = Some(ImportFailure::TooLarge);
            return Ok(ImportResult::Stored(ImportSummary { failure, ..ImportSummary::default() }));
        }
        let mut import = CollectionImport::new(&platform::generate_unique_id(), &file.name(), platform::get_time_ms());
        let result = self.read_and_store(file, &mut import, stores_single_game, report_progress).await;
        if result.is_err() {
            import.abort_import(get_store()).await?;
        }
        result
    }

    async fn read_and_store(
        mut self,
        file: &File,
        import: &mut CollectionImport,
        stores_single_game: bool,
        report_progress: impl Fn(ImportProgress) -> bool,
    ) -> Result<ImportResult> {
        let mut aggregator = ShardAggregator::new(file.size() as u64, self.distribute_shards(file).await);
        let mut batches = Vec::new();
        while !aggregator.is_finished()
            && let Some((shard_index, response)) = self.responses.next().await
        {
            batches.extend(handle_response(&mut aggregator, shard_index, response));
            if batches.len() > MAX_BUFFERED_BATCHES {
                import.append_batches(get_store(), std::mem::take(&mut batches)).await?;
            }
            if !report_progress(aggregator.get_progress()) {
                aggregator.stop_reading();
            }
        }
        drop(self);
        if let [batch] = &batches[..]
            && aggregator.is_single_game()
            && !stores_single_game
        {
            return Ok(ImportResult::Single(String::from_utf8_lossy(&batch.text).into_owned()));
        }
        let mut summary = aggregator.into_summary();
        if summary.game_count > 0 {
            let outcome = import.finish_import(get_store(), batches).await?;
            summary.collection = outcome.collection;
            summary.is_duplicate = outcome.is_duplicate;
        }
        Ok(ImportResult::Stored(summary))
    }
}
