//! The `--out` file of mining. It is replaced atomically, so that not even SIGKILL leaves a partial row.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, ensure};
use tabiya_puzzles::{
    Puzzle,
    file::{self, CsvLayout, HEADER, PuzzleRow},
};

use crate::output::{
    replace::replace_file,
    target::{check_plain_text, detect_line_ending},
};

pub struct CsvFile {
    path: PathBuf,
    layout: CsvLayout,
    /// The file was absent or blank when it was opened.
    pub is_new: bool,
}

/// Returns no bytes if the file is absent or blank.
fn read_content(path: &Path) -> Result<Vec<u8>> {
    match fs::read(path) {
        Ok(content) if content.trim_ascii().is_empty() || content == "\u{feff}".as_bytes() => Ok(Vec::new()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        result => result.with_context(|| format!("cannot read {}", path.display())),
    }
}

impl CsvFile {
    /// Passes each existing puzzle to `visit`. Fails if rows cannot be added in the file's layout. Writes nothing.
    pub fn read(path: &Path, mut visit: impl FnMut(&Puzzle)) -> Result<CsvFile> {
        ensure!(path.is_file() || !path.exists(), "cannot append to {}: it is not a regular file", path.display());
        let content = read_content(path)?;
        check_plain_text(path, &content)?;
        let describe_failure = || format!("cannot append to {}", path.display());
        let mut rows = file::read_rows(&content[..], true)?;
        for row in &mut rows {
            let PuzzleRow { line_number, puzzle } = row?;
            let puzzle = puzzle.and_then(|puzzle| puzzle.parse_moves().map(|_| puzzle));
            visit(&puzzle.map_err(|cause| anyhow!("line {line_number}: {cause}")).with_context(describe_failure)?);
        }
        let layout = rows.get_layout();
        if let Some(column) = layout.find_missing_column() {
            return Err(anyhow!("it has no {column} column, so add one or use another output path"))
                .with_context(describe_failure);
        }
        Ok(CsvFile { path: path.to_owned(), layout, is_new: content.is_empty() })
    }

    /// Creates the file with a header if it is absent or blank.
    pub fn append_puzzles(&self, puzzles: &[Puzzle]) -> Result<()> {
        let mut content = read_content(&self.path)?;
        let line_ending = detect_line_ending(&content).as_bytes();
        let layout = if content.is_empty() { CsvLayout::default() } else { self.layout };
        if content.is_empty() {
            content.extend(HEADER.as_bytes());
        }
        if !content.ends_with(&line_ending[line_ending.len() - 1..]) {
            content.extend(line_ending);
        }
        for puzzle in puzzles {
            content.extend(layout.format_row(puzzle).as_bytes());
            content.extend(line_ending);
        }
        replace_file(&self.path, &content)
    }
}
