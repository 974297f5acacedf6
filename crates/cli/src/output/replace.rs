//! Atomic replacement of whole files: the content goes to a temporary file, which is then renamed.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use tempfile::TempPath;

use super::interrupt::{defer_signals, lock_temporary_paths};

const TEMPORARY_PREFIX: &str = ".tabiya-";
const TEMPORARY_SUFFIX: &str = ".tmp";

/// A temporary file that is removed on drop, SIGINT or SIGTERM.
struct TemporaryFile(Option<TempPath>);

impl Drop for TemporaryFile {
    fn drop(&mut self) {
        if let Some(path) = self.0.take() {
            let mut paths = lock_temporary_paths();
            paths.remove(&*path);
            drop(path);
        }
    }
}

/// Complete content that [`commit_files`] moves to its destination. It holds no file descriptor.
pub struct StagedFile {
    destination: PathBuf,
    /// Empty if `destination` is a device or a pipe, which is written directly.
    temporary: TemporaryFile,
}

/// The new content of a file. The destination is unchanged until the content is committed.
pub struct Replacement {
    writer: BufWriter<File>,
    staged: StagedFile,
}

fn describe_failure(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

impl Replacement {
    /// Keeps the permissions of an existing file, and follows a symbolic link.
    pub fn create(path: &Path) -> Result<Replacement> {
        Self::open(path).with_context(|| describe_failure(path))
    }

    fn open(path: &Path) -> io::Result<Replacement> {
        let mut staged = StagedFile { destination: path.to_owned(), temporary: TemporaryFile(None) };
        // Renaming would bypass the permissions of a read-only file, so it is opened for writing first.
        let permissions = match File::options().write(true).open(path) {
            Ok(file) if !file.metadata()?.is_file() => return Ok(Replacement { writer: BufWriter::new(file), staged }),
            Ok(file) => Some(file.metadata()?.permissions()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        if path.is_symlink() {
            staged.destination =
                fs::canonicalize(path).or_else(|_| path.read_link().map(|it| path.with_file_name(it)))?;
        }
        let directory = std::path::absolute(&staged.destination)?.with_file_name("");
        let file = {
            let mut paths = defer_signals()?;
            // `File::create_new` applies the umask, where tempfile's default mode is 0600.
            let (file, temporary_path) = tempfile::Builder::new()
                .prefix(TEMPORARY_PREFIX)
                .suffix(TEMPORARY_SUFFIX)
                .make_in(directory, |path| File::create_new(path))?
                .into_parts();
            paths.insert(temporary_path.to_path_buf());
            staged.temporary.0 = Some(temporary_path);
            file
        };
        if let Some(permissions) = permissions {
            file.set_permissions(permissions)?;
        }
        Ok(Replacement { writer: BufWriter::new(file), staged })
    }

    pub fn write_bytes(&mut self, bytes: &[u8]) -> Result<()> {
        self.writer.write_all(bytes).with_context(|| describe_failure(&self.staged.destination))
    }

    /// Flushes the content to the disk and closes the file.
    pub fn finish(mut self) -> Result<StagedFile> {
        let is_regular = self.staged.temporary.0.is_some();
        self.writer
            .flush()
            .and_then(|()| if is_regular { self.writer.get_ref().sync_all() } else { Ok(()) })
            .with_context(|| describe_failure(&self.staged.destination))?;
        Ok(self.staged)
    }
}

pub fn stage_file(path: &Path, content: &[u8]) -> Result<StagedFile> {
    let mut replacement = Replacement::create(path)?;
    replacement.write_bytes(content)?;
    replacement.finish()
}

/// Renames `files` in order. SIGINT and SIGTERM take effect before the first or after the last.
pub fn commit_files(mut files: Vec<StagedFile>) -> Result<()> {
    let mut paths = defer_signals()?;
    for file in &mut files {
        if let Some(path) = file.temporary.0.take() {
            paths.remove(&*path);
            path.persist(&file.destination)
                .map_err(|failure| failure.error)
                .with_context(|| describe_failure(&file.destination))?;
        }
    }
    Ok(())
}

/// Removes the temporary files that SIGKILL left in `directory`, if it exists. No other process may be writing there.
pub fn remove_orphaned_files(directory: &Path) -> Result<()> {
    for entry in fs::read_dir(directory).into_iter().flatten().flatten() {
        let name = entry.file_name();
        if name.to_str().is_some_and(|name| name.starts_with(TEMPORARY_PREFIX) && name.ends_with(TEMPORARY_SUFFIX)) {
            fs::remove_file(entry.path()).with_context(|| format!("cannot remove {}", entry.path().display()))?;
        }
    }
    Ok(())
}

pub fn replace_file(path: &Path, content: &[u8]) -> Result<()> {
    commit_files(vec![stage_file(path, content)?])
}
