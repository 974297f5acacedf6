//! The `.mined` file, which lists the games that have been mined into the puzzle file beside it.
//!
//! Format 2 is the line `tabiya-mined 2`, and then a line for each game: its key, and the ids of its puzzles.
//! Format 1 has no header, and a 16-digit key a line. Its lines stay above the header until a run has converted them.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail, ensure};
use tabiya_chess::create_excerpt;
use tabiya_puzzles::Puzzle;

use crate::output::{append::RecordFile, replace::replace_file, target::check_plain_text};

const HEADER_PREFIX: &str = "tabiya-mined ";
const HEADER: &str = "tabiya-mined 2";
const LEGACY_KEY_LENGTH: usize = 16;

/// The games to skip.
#[derive(Default)]
pub struct MinedGames {
    pub keys: HashSet<String>,
    pub legacy_keys: HashSet<String>,
}

pub struct ProgressFile {
    file: RecordFile,
    path: PathBuf,
    text: String,
}

impl ProgressFile {
    /// Locks and validates the file, and does not change it.
    pub fn open(path: &Path) -> Result<ProgressFile> {
        let mut file = RecordFile::open(path)?;
        let content = file.read_content()?;
        check_plain_text(path, &content)?;
        let text = String::from_utf8_lossy(&content).trim_start_matches('\u{feff}').to_owned();
        for (index, line) in split_lines(&text).enumerate() {
            // A prefix of a line is what SIGKILL can leave. It matches no game.
            if HEADER.starts_with(line) {
                continue;
            }
            if let Some(version) = line.strip_prefix(HEADER_PREFIX) {
                bail!(
                    "{} has format {}, and this Tabiya reads formats 1 and 2: upgrade Tabiya, or use another output path",
                    path.display(),
                    create_excerpt(version)
                );
            }
            ensure!(
                line.bytes().take_while(|byte| *byte != b' ').all(|byte| byte.is_ascii_hexdigit()),
                "{}: line {}: \"{}\" is not the key of a game: delete the file to mine every game again",
                path.display(),
                index + 1,
                create_excerpt(line)
            );
        }
        Ok(ProgressFile { file, path: path.to_owned(), text })
    }

    /// Returns true if a listed game had puzzles, or may have had some because it is in format 1.
    pub fn expects_puzzles(&self) -> bool {
        split_lines(&self.text)
            .any(|line| !HEADER.starts_with(line) && (line.contains(' ') || line.len() == LEGACY_KEY_LENGTH))
    }

    pub fn clear(&mut self) -> Result<()> {
        self.text.clear();
        self.file.truncate(0)
    }

    /// Returns the listed games, except those with a puzzle that is not in `puzzle_ids`.
    pub fn get_mined_games(&self, puzzle_ids: &HashSet<String>) -> MinedGames {
        let mut games = MinedGames::default();
        for line in split_lines(&self.text) {
            let (key, ids) = line.split_once(' ').unwrap_or((line, ""));
            if key.len() == LEGACY_KEY_LENGTH {
                games.legacy_keys.insert(key.to_owned());
            } else if ids.split_whitespace().all(|id| puzzle_ids.contains(id)) {
                games.keys.insert(key.to_owned());
            }
        }
        games
    }

    pub fn append_game(&mut self, key: &str, puzzles: &[Puzzle]) -> Result<()> {
        let mut record = String::new();
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            record.push('\n');
        }
        if !split_lines(&self.text).any(|line| line == HEADER) {
            record.extend([HEADER, "\n"]);
        }
        record.push_str(key);
        record.extend(puzzles.iter().flat_map(|puzzle| [" ", &puzzle.id]));
        record.push('\n');
        self.file.append_record(record.as_bytes())?;
        self.text.push_str(&record);
        Ok(())
    }

    /// Removes the format 1 lines whose games now have a format 2 line.
    pub fn remove_legacy_keys(self, keys: &HashSet<String>) -> Result<()> {
        let retained = split_lines(&self.text).filter(|line| !line.is_empty() && !keys.contains(*line));
        replace_file(&self.path, retained.flat_map(|line| [line, "\n"]).collect::<String>().as_bytes())
    }
}

fn split_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r')).map(str::trim)
}
