//! Requests that have a single response.

use tabiya_coach::job::{CoachJob, CoachReply};
use tabiya_messages::Message;
use tabiya_protocol::{LessonImport, WorkerError, WorkerRequest, WorkerResponse};
use tabiya_tutor::Diagnostic;
use web_sys::File;

use super::{
    client::WorkerConnection,
    shared_instance::{CancellationPolicy, run_request},
};

/// Returns `None` if the position has no plan.
pub async fn run_coach_job(job: CoachJob) -> Result<Option<CoachReply>, WorkerError> {
    let policy = if job.is_prediction() { CancellationPolicy::DiscardResponse } else { CancellationPolicy::Terminate };
    match run_request(&WorkerRequest::RunCoachJob(job), None, policy).await? {
        WorkerResponse::CoachJobFinished(reply) => Ok(reply),
        _ => Err(WorkerError::InvalidMessage),
    }
}

/// Returns the diagnostics that need no engine. `concepts` is the text of `concepts.toml`.
pub async fn check_lesson(text: String, concepts: String) -> Result<Vec<Diagnostic>, WorkerError> {
    match run_request(&WorkerRequest::CheckLesson { text, concepts }, None, CancellationPolicy::Terminate).await? {
        WorkerResponse::LessonChecked(diagnostics) => Ok(diagnostics),
        _ => Err(WorkerError::InvalidMessage),
    }
}

pub async fn import_lessons(file: &File, default_title: &str) -> Result<LessonImport, WorkerError> {
    let request = WorkerRequest::ImportLessons { default_title: default_title.to_owned() };
    match run_request(&request, Some(file), CancellationPolicy::Terminate).await? {
        WorkerResponse::LessonsImported(import) => Ok(import),
        _ => Err(WorkerError::InvalidMessage),
    }
}

/// A puzzle file in the stored formats.
pub struct PuzzleFile {
    /// Each pack's path and text.
    pub packs: Vec<(String, String)>,
    pub index: String,
    /// Sentences on the rows that were skipped.
    pub warnings: Vec<Message>,
}

/// Uses an instance of its own, whose memory is released afterwards. `source` is the prefix of the packs' paths.
pub async fn read_puzzle_file(file: &File, source: &str) -> Result<PuzzleFile, WorkerError> {
    let request = WorkerRequest::ReadPuzzles { source: source.to_owned() };
    let mut connection = WorkerConnection::open();
    connection.client.send_request(&request, Some(file));
    let (WorkerResponse::PuzzlesRead(summary), attachments) = connection.receive_response().await? else {
        return Err(WorkerError::InvalidMessage);
    };
    let packs = summary.pack_paths.into_iter().zip(attachments).map(|(path, text)| Some((path, text.as_string()?)));
    let packs = packs.collect::<Option<_>>().ok_or(WorkerError::InvalidMessage)?;
    Ok(PuzzleFile { packs, index: summary.index, warnings: summary.warnings })
}
