//! The site's puzzles, and those of the files that the learner has added. Packs are loaded on demand.

use std::cell::RefCell;

use tabiya_messages::{Localize, Message, message};
use tabiya_protocol::WorkerError;
use tabiya_puzzles::{
    Puzzle,
    bank::{BankLookup, PuzzleBank, PuzzleQuery},
};
use tabiya_storage::{
    StorageError,
    puzzles::{self, SOURCE_PREFIX},
    records::puzzle::{decode_index, decode_pack},
};

use super::{
    storage::{self, AlertScope, FailureAlert, get_store},
    workers::read_puzzle_file,
};
use crate::platform::{
    self,
    files::{self, SiteFileError},
};

thread_local!(static BANK: RefCell<PuzzleBank> = RefCell::default());

/// Each message is one or more whole sentences.
#[derive(Localize)]
#[localize(prefix = "puzzle-bank-error")]
pub enum PuzzleBankError {
    #[localize(transparent)]
    Download(SiteFileError),
    /// A file of the site could not be decoded.
    CorruptFile {
        cause: Message,
    },
    Storage {
        cause: Message,
    },
    Upload {
        cause: WorkerError,
    },
}

impl PuzzleBankError {
    fn from_corrupt_file(error: StorageError) -> PuzzleBankError {
        PuzzleBankError::CorruptFile { cause: error.to_message() }
    }
}

impl From<StorageError> for PuzzleBankError {
    fn from(error: StorageError) -> PuzzleBankError {
        PuzzleBankError::Storage { cause: error.to_message() }
    }
}

#[derive(Localize)]
#[localize(prefix = "puzzle-bank-update")]
pub enum PuzzleBankUpdate {
    /// `warnings` are sentences on the rows that were skipped.
    Added {
        count: usize,
        #[localize(skip)]
        warnings: Vec<Message>,
    },
    AlreadyAdded,
    Removed,
}

#[derive(Clone, Copy)]
pub struct PuzzleCounts {
    pub total: usize,
    pub added: usize,
}

async fn fetch_site_file(path: &str) -> Result<String, PuzzleBankError> {
    files::fetch_text(&format!("puzzles/{path}")).await.map_err(PuzzleBankError::Download)
}

/// Does nothing if the indexes are loaded. If the added files cannot be read, the site's puzzles still work.
pub async fn load_indexes() -> Result<(), PuzzleBankError> {
    if !BANK.with_borrow(|bank| bank.bands.is_empty()) {
        return Ok(());
    }
    let text = fetch_site_file("index.json").await?;
    let mut bands = decode_index("the index of puzzles", &text).map_err(PuzzleBankError::from_corrupt_file)?;
    match puzzles::list_sources(get_store()).await {
        Ok(sources) => {
            bands.extend(sources.items.into_iter().flatten());
            storage::report_unreadable_items(sources.unreadable);
        }
        Err(error) => {
            let message = message!("puzzle-bank-unreadable-sources");
            storage::add_alert(FailureAlert { message, error, retry: None, scope: AlertScope::Visit });
        }
    }
    BANK.with_borrow_mut(|bank| bank.bands = bands);
    Ok(())
}

pub fn count_with_theme(theme: &str) -> usize {
    BANK.with_borrow(|bank| bank.count_with_theme(theme))
}

pub fn count_puzzles() -> PuzzleCounts {
    BANK.with_borrow(|bank| PuzzleCounts {
        total: bank.count_in_sources(""),
        added: bank.count_in_sources(SOURCE_PREFIX),
    })
}

pub async fn pick_puzzle(
    query: &PuzzleQuery,
    is_excluded: impl Fn(&str) -> bool,
) -> Result<Option<Puzzle>, PuzzleBankError> {
    loop {
        load_indexes().await?;
        let (puzzle, missing_path) = BANK.with_borrow(|bank| match bank.pick_puzzle(query, &is_excluded) {
            BankLookup::Found(puzzle) => (Some(puzzle.clone()), None),
            BankLookup::Nothing => (None, None),
            BankLookup::Load(path) => (None, Some(path)),
        });
        let Some(path) = missing_path else { return Ok(puzzle) };
        let pack = if path.starts_with(SOURCE_PREFIX) {
            // The pack is absent if another tab has deleted it.
            puzzles::load_pack(get_store(), &path).await?.unwrap_or_default()
        } else {
            decode_pack(&path, &fetch_site_file(&path).await?).map_err(PuzzleBankError::from_corrupt_file)?
        };
        BANK.with_borrow_mut(|bank| bank.insert_pack(&path, pack));
    }
}

async fn reload_indexes() -> Result<(), PuzzleBankError> {
    BANK.take();
    load_indexes().await
}

/// Adds the valid rows of a Lichess puzzle file in one transaction.
pub async fn add_file(file: &web_sys::File) -> Result<PuzzleBankUpdate, PuzzleBankError> {
    let source = format!("{SOURCE_PREFIX}{}", platform::generate_unique_id());
    let contents = read_puzzle_file(file, &source).await.map_err(|cause| PuzzleBankError::Upload { cause })?;
    if !puzzles::add_source(get_store(), &source, contents.index, contents.packs).await? {
        return Ok(PuzzleBankUpdate::AlreadyAdded);
    }
    let previous_count = count_puzzles().added;
    reload_indexes().await?;
    Ok(PuzzleBankUpdate::Added {
        count: count_puzzles().added.saturating_sub(previous_count),
        warnings: contents.warnings,
    })
}

pub async fn delete_added_files() -> Result<PuzzleBankUpdate, PuzzleBankError> {
    puzzles::delete_sources(get_store()).await?;
    reload_indexes().await?;
    Ok(PuzzleBankUpdate::Removed)
}
