//! Appends whole records to a file. A failed write is rolled back.

use std::{
    fs::{File, TryLockError},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};

use super::interrupt::defer_signals;

/// A file that is locked exclusively until it is dropped.
pub struct RecordFile {
    file: File,
    path: PathBuf,
    /// False for a device or a pipe, which has no content and cannot be locked or truncated.
    is_regular: bool,
}

impl RecordFile {
    /// Creates the file if it is absent. Fails if another process holds its lock.
    pub fn open(path: &Path) -> Result<RecordFile> {
        let record_file = Self::open_unlocked(path)?;
        match record_file.is_regular.then(|| record_file.file.try_lock()) {
            Some(Err(TryLockError::WouldBlock)) => bail!("another process is writing to {}", path.display()),
            Some(Err(TryLockError::Error(error))) => bail!("cannot lock {}: {error}", path.display()),
            _ => Ok(record_file),
        }
    }

    /// Like [`RecordFile::open`], but waits for the lock.
    pub fn open_blocking(path: &Path) -> Result<RecordFile> {
        let record_file = Self::open_unlocked(path)?;
        record_file.file.lock().with_context(|| format!("cannot lock {}", path.display()))?;
        Ok(record_file)
    }

    fn open_unlocked(path: &Path) -> Result<RecordFile> {
        let is_regular = path.is_file() || !path.exists();
        // A pipe that is also open for reading never reports that its reader has exited.
        let file = File::options().read(is_regular).append(true).create(true).open(path);
        let file = file.with_context(|| format!("cannot write {}", path.display()))?;
        Ok(RecordFile { file, path: path.to_owned(), is_regular })
    }

    /// Returns the whole content. Call it once, before any write.
    pub fn read_content(&mut self) -> Result<Vec<u8>> {
        let mut content = Vec::new();
        if self.is_regular {
            self.file.read_to_end(&mut content).with_context(|| format!("cannot read {}", self.path.display()))?;
        }
        Ok(content)
    }

    pub fn truncate(&mut self, length: usize) -> Result<()> {
        self.file.set_len(length as u64).with_context(|| format!("cannot truncate {}", self.path.display()))
    }

    /// Appends all of `record`, or on an error none of it.
    pub fn append_record(&mut self, record: &[u8]) -> Result<()> {
        let result = if self.is_regular { self.append_or_roll_back(record) } else { self.file.write_all(record) };
        result.with_context(|| format!("cannot write {}", self.path.display()))
    }

    fn append_or_roll_back(&mut self, record: &[u8]) -> io::Result<()> {
        let _guard = defer_signals()?;
        let length = self.file.metadata()?.len();
        self.file.write_all(record).map_err(|error| match self.file.set_len(length) {
            Ok(()) => error,
            Err(cause) => io::Error::other(format!("{error}, and the partial record cannot be removed: {cause}")),
        })
    }
}
