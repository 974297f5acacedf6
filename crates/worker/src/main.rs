//! Serves the requests of `tabiya_protocol`. Unlike the page, this bundle is built for speed, with shakmaty's lookup
//! tables.

mod blob_reader;
mod built_in_engine;
mod console_session;
mod event_queue;
mod games;
mod human_model;
mod lessons;
mod nested_worker;
mod port;
mod puzzle_file;
mod review_session;

use js_sys::Array;
use tabiya_chess::fen;
use tabiya_protocol::{WorkerError, WorkerRequest, WorkerResponse};
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use blob_reader::BlobReader;
use port::{send_response, send_response_with_attachments};

/// Runs when the module is instantiated. The console's output and a plan's PGN comments are rendered here.
fn main() {
    tabiya_messages::add_embedded_catalogues();
}

/// Called by `workers/worker.js` for each message from the page.
#[wasm_bindgen]
pub async fn handle_message(message: Array) {
    let request = message.get(0).as_string().and_then(|json| serde_json::from_str(&json).ok());
    let result = match request {
        Some(request) => handle_request(request, message.get(1).dyn_into().ok()).await,
        None => Err(WorkerError::InvalidMessage),
    };
    if let Err(error) = result {
        send_response(&WorkerResponse::Failed(error));
    }
}

async fn handle_request(request: WorkerRequest, attachment: Option<Blob>) -> Result<(), WorkerError> {
    let open_attachment = || attachment.clone().map(BlobReader::new).ok_or(WorkerError::InvalidMessage);
    match request {
        WorkerRequest::RunCoachJob(job) => {
            let model = if job.is_prediction() { Some(human_model::load_model().await?) } else { None };
            send_response(&WorkerResponse::CoachJobFinished(job.execute(model.as_deref())));
        }
        WorkerRequest::CheckLesson { text, concepts } => {
            send_response(&WorkerResponse::LessonChecked(lessons::check_lesson(&text, &concepts)?));
        }
        WorkerRequest::ImportLessons { default_title } => {
            let import = lessons::import_lessons(open_attachment()?.into_stream(), &default_title)?;
            send_response(&WorkerResponse::LessonsImported(import));
        }
        WorkerRequest::ReadGames => {
            let line_count = games::read_games(open_attachment()?)?;
            send_response(&WorkerResponse::GamesRead { line_count });
        }
        WorkerRequest::ReadPuzzles { source } => {
            let (summary, packs) = puzzle_file::read_puzzles(open_attachment()?.into_stream(), &source)?;
            let attachments: Vec<JsValue> = packs.into_iter().map(JsValue::from).collect();
            send_response_with_attachments(&WorkerResponse::PuzzlesRead(summary), &attachments);
        }
        WorkerRequest::StartEngine { name } => built_in_engine::run_engine(&name).await?,
        WorkerRequest::SendEngineLine { line } => built_in_engine::enqueue_line(line)?,
        WorkerRequest::ReviewGame { pgn } => review_session::review_game(&pgn).await?,
        WorkerRequest::Console(input) => console_session::handle_input(input, attachment.clone()).await?,
    }
    Ok(())
}

/// Returns the number of move sequences of `depth` plies from `fen`. The benchmarks call it directly.
#[wasm_bindgen]
pub fn perft(fen: &str, depth: u32) -> Result<f64, JsError> {
    Ok(shakmaty::perft(&fen::read_tolerant(fen)?, depth) as f64)
}
