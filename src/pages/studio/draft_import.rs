//! Reads the texts of new drafts from a file or a Lichess study.

use tabiya_engines::{HttpError, http::HttpResponse};
use tabiya_messages::{Localize, Message};
use tabiya_protocol::{LessonImport, WorkerError};
use tabiya_tutor::{
    Diagnostic,
    authoring::{self, DraftFile, LessonImportError},
};
use web_sys::File;

use crate::{
    platform::{files, web},
    services::{content_store::ContentError, game_library::create_text_file, workers},
};

/// In bytes.
const MAX_FILE_SIZE: usize = 20 << 20;
const STUDY_TIMEOUT_MS: u32 = 30_000;

pub struct NewDrafts {
    pub texts: Vec<String>,
    /// The errors and warnings of the source's games.
    pub problems: Vec<Message>,
}

impl NewDrafts {
    pub fn from_texts(texts: Vec<String>) -> NewDrafts {
        NewDrafts { texts, problems: Vec::new() }
    }
}

#[derive(Localize)]
#[localize(prefix = "draft-import-error")]
pub enum DraftImportError {
    TooLarge { name: String },
    InvalidLesson { name: String, diagnostic: Diagnostic },
    ImporterUnavailable,
    Unreadable { name: String, cause: Message },
    InvalidGames { name: String, cause: LessonImportError, first_problem: Message },
    InvalidLink,
    RateLimited,
    StudyRefused,
    RequestFailed { cause: HttpError },
    Content { cause: Message },
}

impl From<ContentError> for DraftImportError {
    fn from(error: ContentError) -> DraftImportError {
        DraftImportError::Content { cause: Message::from_text(error.to_string()) }
    }
}

pub type DraftImportResult = Result<NewDrafts, DraftImportError>;

pub async fn read_draft_file(file: File) -> DraftImportResult {
    let name = file.name();
    if file.size() > MAX_FILE_SIZE as f64 {
        return Err(DraftImportError::TooLarge { name });
    }
    let text = files::read_text(&file.clone().into()).await.unwrap_or_default();
    let default_title = match authoring::classify_draft_file(&name, &text) {
        Ok(DraftFile::Lessons(texts)) => return Ok(NewDrafts::from_texts(texts)),
        Ok(DraftFile::Games { default_title }) => default_title,
        Err(diagnostic) => return Err(DraftImportError::InvalidLesson { name, diagnostic }),
    };
    match workers::import_lessons(&file, &default_title).await {
        Ok(LessonImport { lessons: Ok(lessons), problems }) => {
            Ok(NewDrafts { texts: lessons.into_iter().map(|lesson| lesson.text).collect(), problems })
        }
        Ok(LessonImport { lessons: Err(cause), problems }) => Err(match problems.into_iter().next() {
            Some(first_problem) => DraftImportError::InvalidGames { name, cause, first_problem },
            None => DraftImportError::Unreadable { name, cause: cause.to_message() },
        }),
        Err(WorkerError::Unavailable) => Err(DraftImportError::ImporterUnavailable),
        Err(error) => Err(DraftImportError::Unreadable { name, cause: error.to_message() }),
    }
}

pub async fn fetch_study(link: String) -> DraftImportResult {
    let url = authoring::get_study_api_url(&link).ok_or(DraftImportError::InvalidLink)?;
    match web::fetch_text(&url, &[], STUDY_TIMEOUT_MS, MAX_FILE_SIZE).await {
        Ok(HttpResponse { status: 200, body: text }) => {
            read_draft_file(create_text_file(&text).ok_or(DraftImportError::ImporterUnavailable)?).await
        }
        Ok(HttpResponse { status: 429, .. }) => Err(DraftImportError::RateLimited),
        Ok(_) => Err(DraftImportError::StudyRefused),
        Err(cause) => Err(DraftImportError::RequestFailed { cause }),
    }
}
