//! Files and standard input.

use std::{
    fs::File,
    io::{self, BufRead, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use include_dir::{Dir, include_dir};

/// The site's lessons, puzzles, scenarios and models, so that the program works anywhere.
pub static WWW: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../www");

pub fn get_shipped_text(path: &str) -> Option<&'static str> {
    WWW.get_file(path)?.contents_utf8()
}

pub fn list_shipped_files(directory: &str) -> impl Iterator<Item = &'static include_dir::File<'static>> + use<> {
    WWW.get_dir(directory).into_iter().flat_map(Dir::files)
}

/// Opens a file, or standard input for `-`.
pub fn open_file(path: &Path) -> Result<Box<dyn Read + Send>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
    let is_stdout = || io::Result::Ok(same_file::Handle::stdout()? == same_file::Handle::from_path(path)?);
    ensure!(
        !(path.is_file() && is_stdout().unwrap_or(false)),
        "cannot read {}: standard output is redirected to the same file",
        path.display()
    );
    Ok(Box::new(file))
}

/// Reads a text file, which may be compressed with zstd. The result is longer than `max_size` bytes if the file is.
pub fn read_text(path: &Path, max_size: usize) -> Result<String> {
    tabiya_input::read_text(open_file(path)?, max_size).with_context(|| format!("cannot read {}", path.display()))
}

/// Reads a file of `www/`: from the checkout if the program runs inside one, and otherwise the embedded copy.
pub fn read_site_text(path: &str) -> Result<(PathBuf, String)> {
    let checkout_path = Path::new("www").join(path);
    let text = if Path::new("www/courses.toml").is_file() {
        read_text(&checkout_path, 1 << 20)?
    } else {
        get_shipped_text(path).unwrap_or_default().to_owned()
    };
    Ok((checkout_path, text))
}

/// Like [`open_file`], but decompresses zstd data, and shows a progress bar for a large file on a terminal.
pub fn open_with_progress(path: &Path) -> Result<Box<dyn Read + Send>> {
    let size = path.metadata().map_or(0, |file| file.len());
    let bar = if size > 20 << 20 { indicatif::ProgressBar::new(size) } else { indicatif::ProgressBar::hidden() };
    let source = bar.with_finish(indicatif::ProgressFinish::AndClear).wrap_read(open_file(path)?);
    Ok(Box::new(tabiya_input::decompress(source)))
}

/// Returns the next line of standard input without trailing whitespace, or `None` at its end.
pub fn read_stdin_line() -> io::Result<Option<String>> {
    const MAX_LINE_SIZE: usize = 1 << 20;
    let mut line = Vec::new();
    match io::stdin().lock().take(MAX_LINE_SIZE as u64 + 1).read_until(b'\n', &mut line)? {
        0 => Ok(None),
        1..=MAX_LINE_SIZE => Ok(Some(String::from_utf8_lossy(&line).trim_end().to_owned())),
        _ => Err(io::Error::new(io::ErrorKind::InvalidData, "a line is larger than 1 MB, the limit")),
    }
}
