//! The backup file. Stored items pass through it unchanged, so each keeps its own format version.
//!
//! Format 2 adds `workspace`, tournaments and imported games, and items have owners.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tabiya_messages::Localize;
use tabiya_tutor::progress::Log;

use super::workspace::WorkspaceBackup;
use crate::records::{encode_json, event::decode_event};

const KIND: &str = "tabiya-backup";
const FORMAT: u32 = 2;
/// In bytes. It is enough for about half a million events.
pub const MAX_BACKUP_SIZE: usize = 200 << 20;
/// The number of events that are decoded or encoded between two pauses.
pub(super) const CHUNK_SIZE: usize = 1_000;

#[derive(Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "backup-error")]
pub enum BackupError {
    Unreadable,
    TooLarge,
    NotABackup,
    Truncated { line: usize },
    Corrupt { line: usize, column: usize },
    NewerFormat { format: u32 },
}

impl std::error::Error for BackupError {}

/// An item of the `records` table or, if it has rows, a batch of games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Document {
    pub id: String,
    pub text: String,
    pub rows: Option<String>,
}

/// The fields that identify an event. One that is not a JSON object with its own id has its text in `damaged`.
#[derive(Serialize, Deserialize)]
struct EventEnvelope {
    id: String,
    damaged: Option<String>,
}

#[derive(Deserialize)]
struct FileHeader {
    kind: String,
    format: u32,
}

#[derive(Deserialize)]
struct FileRecord<'a> {
    kind: String,
    format: u32,
    #[serde(borrow, default)]
    events: Vec<&'a RawValue>,
    #[serde(default, alias = "belongings")]
    documents: Vec<Document>,
    #[serde(default)]
    workspace: WorkspaceBackup,
}

#[derive(Debug, Default)]
pub struct Backup {
    pub(super) log: Log,
    /// The id and the text of each event that is corrupt or from a newer release.
    pub(super) unreadable_events: Vec<(String, String)>,
    pub(super) documents: Vec<Document>,
    pub(super) workspace: WorkspaceBackup,
}

/// Returns the line of the file for a stored event that could not be decoded.
pub(super) fn encode_unreadable_event(id: String, text: String) -> String {
    match serde_json::from_str(&text) {
        Ok(EventEnvelope { id: own_id, damaged: None }) if own_id == id => text,
        _ => encode_json(&EventEnvelope { id, damaged: Some(text) }),
    }
}

/// Writes one item on each line.
pub(super) fn encode_file(event_lines: &[String], documents: &[Document], workspace: &WorkspaceBackup) -> String {
    let events = event_lines.join(",\n");
    let documents = documents.iter().map(encode_json).collect::<Vec<_>>().join(",\n");
    let workspace = encode_json(workspace);
    format!(
        "{{\"kind\":\"{KIND}\",\"format\":{FORMAT},\"events\":[\n{events}\n],\"documents\":[\n{documents}\n],\"workspace\":{workspace}}}\n"
    )
}

fn check_header(kind: &str, format: u32) -> Result<(), BackupError> {
    match format {
        _ if kind != KIND => Err(BackupError::NotABackup),
        ..=FORMAT => Ok(()),
        _ => Err(BackupError::NewerFormat { format }),
    }
}

fn parse_record(text: &str) -> Result<FileRecord<'_>, BackupError> {
    match serde_json::from_str::<FileRecord>(text) {
        Ok(record) => check_header(&record.kind, record.format).map(|()| record),
        Err(_) if !text.contains(KIND) => Err(BackupError::NotABackup),
        Err(error) if error.is_eof() => Err(BackupError::Truncated { line: error.line() }),
        Err(error) => {
            // A newer format may have fields of other types.
            if let Ok(header) = serde_json::from_str::<FileHeader>(text) {
                check_header(&header.kind, header.format)?;
            }
            Err(BackupError::Corrupt { line: error.line(), column: error.column() })
        }
    }
}

impl Backup {
    /// `pause` is awaited between chunks of events, so that a page can stay responsive.
    pub async fn parse(text: &str, pause: impl AsyncFn()) -> Result<Backup, BackupError> {
        if text.len() > MAX_BACKUP_SIZE {
            return Err(BackupError::TooLarge);
        }
        let text = text.trim_start_matches('\u{feff}');
        let record = parse_record(text)?;
        let mut backup = Backup { documents: record.documents, workspace: record.workspace, ..Backup::default() };
        for chunk in record.events.chunks(CHUNK_SIZE) {
            pause().await;
            for event_text in chunk.iter().map(|raw| raw.get()) {
                if let Some(event) = decode_event(event_text) {
                    backup.log.insert(event);
                } else if let Ok(EventEnvelope { id, damaged }) = serde_json::from_str(event_text) {
                    backup.unreadable_events.push((id, damaged.unwrap_or_else(|| event_text.to_owned())));
                } else {
                    let offset = event_text.as_ptr().addr() - text.as_ptr().addr();
                    return Err(BackupError::Corrupt { line: text[..offset].matches('\n').count() + 1, column: 1 });
                }
            }
        }
        Ok(backup)
    }
}
