//! Checksums that identify one build of an engine.

use std::{
    collections::BTreeMap,
    fs::{self, Metadata},
    path::{Path, PathBuf},
    sync::Mutex,
    time::SystemTime,
};

use crc32fast::Hasher;

use super::{command::EngineCommand, mutex::lock};

/// The metadata that changes whenever a file's contents do.
#[derive(PartialEq)]
struct FileVersion {
    size: u64,
    modified_at: Option<SystemTime>,
    /// Unlike the modification time, a copy cannot preserve it.
    status_changed_at: Option<(i64, i64)>,
}

impl FileVersion {
    fn from_metadata(metadata: &Metadata) -> FileVersion {
        #[cfg(unix)]
        let status_changed_at = {
            use std::os::unix::fs::MetadataExt;
            Some((metadata.ctime(), metadata.ctime_nsec()))
        };
        #[cfg(not(unix))]
        let status_changed_at = None;
        FileVersion { size: metadata.len(), modified_at: metadata.modified().ok(), status_changed_at }
    }
}

/// A match compares checksums around every game, and a program with its network may exceed 100 MB.
static FILE_HASHES: Mutex<BTreeMap<PathBuf, (FileVersion, Hasher)>> = Mutex::new(BTreeMap::new());

fn hash_file(path: &Path) -> Option<Hasher> {
    let version = FileVersion::from_metadata(&fs::metadata(path).ok()?);
    let mut hashes = lock(&FILE_HASHES);
    if let Some((cached_version, hasher)) = hashes.get(path)
        && *cached_version == version
    {
        return Some(hasher.clone());
    }
    let mut hasher = Hasher::new();
    hasher.update(&fs::read(path).ok()?);
    hashes.insert(path.to_owned(), (version, hasher.clone()));
    Some(hasher)
}

/// Returns the CRC-32 of the program, the files among its arguments, and the files that `options` name.
///
/// An option with "log" in its name is skipped, since the engine writes to that file.
pub fn compute_checksum(command: &EngineCommand, options: &[(String, String)]) -> Option<u32> {
    let (program, arguments) = command.arguments.split_first()?;
    let option_values = options.iter().filter(|(name, _)| !name.to_lowercase().contains("log")).map(|(_, value)| value);
    let mut hasher = hash_file(&which::which(program).ok()?)?;
    for path in arguments.iter().chain(option_values).map(Path::new).filter(|path| path.is_file()) {
        hasher.combine(&hash_file(path)?);
    }
    Some(hasher.finalize())
}
