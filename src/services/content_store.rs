//! Loads lesson texts from the site, a coach's drafts, shared packages and the puzzle bank.

use std::{cell::RefCell, collections::BTreeMap, fmt, sync::Arc};

use tabiya_chess::pgn::link::{self, LinkError};
use tabiya_messages::{Localize, Message, message, text};
use tabiya_puzzles::bank::PuzzleQuery;
use tabiya_storage::{StorageError, Transaction, drafts, shared_lessons};
use tabiya_tutor::{
    Diagnostic,
    authoring::{Draft, DraftSection},
    content_package::ContentPackage,
    homework::{ContentSource, PuzzleSelection},
};

use super::{
    durability, puzzle_bank, settings,
    site_content::{self, LoadFailure},
    storage::{self, get_store},
};
use crate::{
    platform::{self, address, files},
    route::Route,
};

/// The prefixes of the sources for [`load_source`].
pub const DRAFT_SOURCE: &str = "draft/";
pub const SHARED_SOURCE: &str = "shared/";
pub const MAX_PUZZLES: usize = PuzzleSelection::MAX_COUNT;
const MAX_DIAGNOSTIC_COUNT: usize = 20;

thread_local!(static PACKAGE_CACHE: RefCell<BTreeMap<String, Arc<ContentPackage>>> = RefCell::default());

#[derive(Clone, Debug)]
pub enum ContentError {
    NotFound,
    InvalidPackage(Vec<Diagnostic>),
    InvalidLink(LinkError),
    /// A lesson, the concepts or a puzzle pack could not be fetched or decoded.
    DownloadFailed(LoadFailure),
    ReadFailed(StorageError),
    DraftsNotSaved(StorageError),
}

impl ContentError {
    /// Returns one message for each paragraph that a page shows.
    pub fn list_messages(&self) -> Vec<Message> {
        match self {
            ContentError::NotFound => vec![message!("content-absent")],
            ContentError::InvalidPackage(diagnostics) => {
                diagnostics.iter().take(MAX_DIAGNOSTIC_COUNT).map(|clause| message!("sentence", clause)).collect()
            }
            ContentError::InvalidLink(clause) => vec![message!("sentence", clause), message!("content-link-advice")],
            ContentError::DownloadFailed(failure) => failure.0.clone(),
            ContentError::ReadFailed(error) => LoadFailure::from_read_error(error.clone()).0,
            ContentError::DraftsNotSaved(error) => {
                vec![message!("content-drafts-not-saved", cause = error.to_message())]
            }
        }
    }
}

impl fmt::Display for ContentError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.list_messages().iter().map(Message::render).collect::<Vec<_>>().join(" "))
    }
}

impl From<ContentError> for LoadFailure {
    fn from(error: ContentError) -> LoadFailure {
        LoadFailure(error.list_messages())
    }
}

fn to_download_error(cause: impl Into<LoadFailure>) -> ContentError {
    ContentError::DownloadFailed(cause.into())
}

/// Stores all of `texts` as new drafts, or none. Returns the route of each.
pub async fn create_drafts(texts: &[String]) -> Result<Vec<Route>, ContentError> {
    let mut transaction = Transaction::default();
    let mut routes = Vec::new();
    let id_prefix = platform::generate_unique_id();
    for (index, text) in texts.iter().enumerate() {
        let id = format!("{id_prefix}{index:04x}");
        transaction.writes.extend(drafts::create_write(&id, text).writes);
        routes.push(Route::Studio { draft: Some(id) });
    }
    get_store().commit(transaction).await.map_err(ContentError::DraftsNotSaved)?;
    durability::request_persistence();
    Ok(routes)
}

/// Returns a file's title, even if the rest of it is invalid.
pub fn read_title(text: &str) -> String {
    let keys = Draft::parse(text).map(|draft| draft.get_keys(DraftSection::Header)).unwrap_or_default();
    let title = keys.get_text("title") + &keys.get_text("course");
    if title.is_empty() { text!("content-untitled") } else { title }
}

fn parse_package(text: &str) -> Result<Arc<ContentPackage>, ContentError> {
    let package = Arc::new(ContentPackage::parse(text).map_err(ContentError::InvalidPackage)?);
    PACKAGE_CACHE.with_borrow_mut(|cache| cache.insert(package.key.clone(), package.clone()));
    Ok(package)
}

/// Adds `package` to the current profile's shared lessons.
pub async fn save_package(package: &ContentPackage) {
    let profile = settings::get_profile();
    // After a failed read the write is harmless, since its key is the text's digest.
    if shared_lessons::has_lesson(get_store(), &profile, &package.key).await != Ok(true) {
        storage::save_item(shared_lessons::create_write(&profile, &package.key, &package.text));
    }
}

/// Parses `text`, and adds it to the current profile's shared lessons.
pub async fn add_package(text: &str) -> Result<Arc<ContentPackage>, ContentError> {
    let package = parse_package(text)?;
    save_package(&package).await;
    Ok(package)
}

/// Fails with [`ContentError::NotFound`] if no profile has the package.
pub async fn load_package(key: &str) -> Result<Arc<ContentPackage>, ContentError> {
    if let Some(package) = PACKAGE_CACHE.with_borrow(|cache| cache.get(key).cloned()) {
        return Ok(package);
    }
    let text = shared_lessons::load_lesson(get_store(), key).await.map_err(ContentError::ReadFailed)?;
    parse_package(&text.ok_or(ContentError::NotFound)?)
}

/// Returns a link that holds `text`.
pub fn create_link(text: &str) -> Result<String, LinkError> {
    link::pack(text).map(|code| address::create_link(&Route::PackageLink { code }))
}

/// Returns the step texts of `count` puzzles from the bank, easiest first, without those for which `is_excluded` holds.
pub async fn select_puzzle_steps(
    query: PuzzleQuery,
    count: usize,
    is_excluded: impl Fn(&str) -> bool,
) -> Result<Vec<String>, ContentError> {
    let concepts = site_content::fetch_concepts().await.map_err(to_download_error)?;
    let mut selection = PuzzleSelection::new(query, count);
    while let Some(query) = selection.get_next_query() {
        let puzzle = puzzle_bank::pick_puzzle(query, |id| selection.has_drawn(id)).await.map_err(to_download_error)?;
        let Some(puzzle) = puzzle else { break };
        selection.add_puzzle(&puzzle, &concepts, &is_excluded);
    }
    Ok(selection.into_steps())
}

/// Returns the text at `source`, which has the syntax of [`ContentSource`].
pub async fn load_source(source: &str) -> Result<String, ContentError> {
    let stored_text = match ContentSource::parse(source).ok_or(ContentError::NotFound)? {
        ContentSource::BuiltIn { path } => {
            return files::fetch_text(&format!("{path}.md")).await.map_err(to_download_error);
        }
        ContentSource::Puzzles(sheet) => {
            return Ok(sheet.encode_lesson(&select_puzzle_steps(sheet.create_query(), sheet.count, |_| false).await?));
        }
        ContentSource::Draft { id } => drafts::load_draft(get_store(), id).await,
        ContentSource::Shared { key } => shared_lessons::load_lesson(get_store(), key).await,
    };
    stored_text.map_err(ContentError::ReadFailed)?.ok_or(ContentError::NotFound)
}
