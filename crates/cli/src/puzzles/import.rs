//! `tabiya puzzles import`.
//!
//! The index is renamed last, and a pack's puzzles beyond the index's count are ignored. An addition keeps the order of
//! the existing puzzles, so one that is killed between two renames leaves the earlier bank intact.

use std::{
    collections::{HashMap, HashSet, hash_map::Entry},
    fs::{self, File, TryLockError},
    hash::{BuildHasher, RandomState},
    io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use tabiya_chess::create_excerpt;
use tabiya_puzzles::{
    Puzzle,
    bank::{PackBuilder, PuzzlePack, RatingBand, SHIPPED_SOURCE},
    themes,
};
use tabiya_storage::records::puzzle::{decode_index, decode_pack, encode_index, encode_pack};

use super::{
    file::{ParsedPuzzle, process_puzzles},
    models::load_tagger,
    plural::format_count,
};
use crate::{
    exit_status::ExitStatus,
    output::replace::{StagedFile, commit_files, remove_orphaned_files, stage_file},
};

const INDEX_FILE: &str = "index.json";
/// The source of puzzles that people have rated.
const IMPORTED: &str = "imported";

#[derive(clap::Args)]
pub struct PuzzleImportOptions {
    /// CSV, packed with zstd or not, or - for standard input
    file: PathBuf,
    /// The site's directory of puzzles
    #[arg(long, value_name = "DIR", default_value = "www/puzzles")]
    out: PathBuf,
    /// Add to the site's own bank: the ratings are the model's, as `mine` gives them
    #[arg(long)]
    own: bool,
    /// Discard the earlier imports, or with --own the site's own bank
    #[arg(long)]
    replace: bool,
}

enum IdStatus {
    New,
    Duplicate,
    /// The id belongs to a puzzle with another position or solution.
    Conflict,
}

/// Maps the hash of each id to the hash of its position and moves. Hashes keep millions of rows small.
#[derive(Default)]
struct IdRegistry {
    hasher: RandomState,
    content_hashes: HashMap<u64, u64>,
}

impl IdRegistry {
    fn register_puzzle(&mut self, puzzle: &Puzzle) -> IdStatus {
        let content_hash = self.hasher.hash_one((puzzle.fen.split(' ').next(), &puzzle.moves));
        match self.content_hashes.entry(self.hasher.hash_one(&puzzle.id)) {
            Entry::Occupied(entry) if *entry.get() == content_hash => IdStatus::Duplicate,
            Entry::Occupied(_) => IdStatus::Conflict,
            Entry::Vacant(entry) => {
                entry.insert(content_hash);
                IdStatus::New
            }
        }
    }
}

/// Stages the packs of one source.
struct PackWriter<'a> {
    directory: &'a Path,
    staged_files: Vec<StagedFile>,
}

impl PackWriter<'_> {
    fn stage_pack(&mut self, (name, puzzles): PuzzlePack) -> Result<()> {
        self.stage_text(&name, &encode_pack(puzzles))
    }

    /// Skips a file that already has this content.
    fn stage_text(&mut self, name: &str, text: &str) -> Result<()> {
        let path = self.directory.join(name);
        if !fs::read(&path).is_ok_and(|content| content == text.as_bytes()) {
            let parent = path.parent().unwrap_or(self.directory);
            fs::create_dir_all(parent).with_context(|| format!("cannot create {}", parent.display()))?;
            self.staged_files.push(stage_file(&path, text.as_bytes())?);
        }
        Ok(())
    }
}

/// Returns `None` on a platform that cannot lock a directory.
fn lock_directory(directory: &Path) -> Result<Option<File>> {
    let Ok(file) = File::open(directory) else { return Ok(None) };
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => bail!("another process is importing into {}", directory.display()),
        result => Ok(result.ok().map(|()| file)),
    }
}

fn read_bands(path: &Path) -> Result<Vec<RatingBand>> {
    match fs::read_to_string(path) {
        Ok(text) => Ok(decode_index(&path.display().to_string(), &text)?),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        Err(error) => Err(error).with_context(|| format!("cannot read {}", path.display())),
    }
}

fn visit_band(directory: &Path, band: &RatingBand, mut visit: impl FnMut(Puzzle) -> Result<()>) -> Result<()> {
    let mut remaining_count = band.puzzle_count;
    for path in band.list_pack_paths().map(|name| directory.join(name)) {
        let text = fs::read_to_string(&path).with_context(|| format!("cannot read the pack {}", path.display()))?;
        let mut puzzles = decode_pack(&path.display().to_string(), &text)?;
        puzzles.truncate(remaining_count);
        remaining_count -= puzzles.len();
        puzzles.into_iter().try_for_each(&mut visit)?;
    }
    ensure!(
        remaining_count == 0,
        "the packs {}-*.json lack {} that {INDEX_FILE} lists",
        directory.join(&band.source).join(band.min_rating.to_string()).display(),
        format_count(remaining_count, "puzzle")
    );
    Ok(())
}

/// Removes the packs of `old_bands` that `new_bands` do not list.
fn remove_stale_packs(directory: &Path, old_bands: &[RatingBand], new_bands: &[RatingBand]) -> Result<()> {
    let current_names: HashSet<String> = new_bands.iter().flat_map(RatingBand::list_pack_paths).collect();
    for name in old_bands.iter().flat_map(RatingBand::list_pack_paths).filter(|name| !current_names.contains(name)) {
        let path = directory.join(name);
        if path.exists() {
            fs::remove_file(&path).with_context(|| format!("cannot remove the replaced pack {}", path.display()))?;
        }
    }
    Ok(())
}

pub fn import_puzzles(PuzzleImportOptions { file, out, own, replace }: &PuzzleImportOptions) -> Result<ExitStatus> {
    let source = if *own { SHIPPED_SOURCE } else { IMPORTED };
    fs::create_dir_all(out).with_context(|| format!("cannot create {}", out.display()))?;
    let _lock = lock_directory(out)?;
    let (old_bands, other_bands): (Vec<_>, Vec<_>) =
        read_bands(&out.join(INDEX_FILE))?.into_iter().partition(|band| band.source == source);
    remove_orphaned_files(out)?;
    remove_orphaned_files(&out.join(source))?;
    let mut ids = IdRegistry::default();
    let mut builder = PackBuilder::new(source);
    let mut writer = PackWriter { directory: out, staged_files: Vec::new() };
    for band in other_bands.iter().chain(old_bands.iter().filter(|_| !replace)) {
        visit_band(out, band, |puzzle| {
            ids.register_puzzle(&puzzle);
            let pack = if band.source == source { builder.add_puzzle(puzzle) } else { None };
            pack.map_or(Ok(()), |pack| writer.stage_pack(pack))
        })?;
    }

    let tagger = load_tagger()?;
    let concepts = crate::lessons::load_concepts()?;
    // A concept that Lichess has no theme for names its puzzles by its pattern.
    let pattern_names: Vec<&str> = concepts
        .iter()
        .filter_map(|concept| Some(concept.puzzles.as_ref()?.0.as_str()))
        .filter(|name| *own && themes::get_theme_title(name).is_none())
        .collect();
    let tag_puzzle = |ParsedPuzzle { mut puzzle, start, moves }| {
        for name in &pattern_names {
            if !puzzle.has_theme(name)
                && !puzzle.has_theme(themes::DEFENCE)
                && tagger.matches_pattern(name, &start, &moves)
            {
                puzzle.themes = format!("{} {name}", puzzle.themes).trim().to_owned();
            }
        }
        Ok(puzzle)
    };
    let mut added_count = 0;
    let mut duplicate_count = 0;
    let mut has_conflict = false;
    let status = process_puzzles(file, true, tag_puzzle, |puzzle| {
        match ids.register_puzzle(&puzzle) {
            IdStatus::New => {
                added_count += 1;
                builder.add_puzzle(puzzle).map_or(Ok(()), |pack| writer.stage_pack(pack))?;
            }
            IdStatus::Duplicate => duplicate_count += 1,
            IdStatus::Conflict => {
                has_conflict = true;
                print_diagnostic!(
                    "{}: the PuzzleId \"{}\" already belongs to a different puzzle, so this row is skipped",
                    file.display(),
                    create_excerpt(&puzzle.id)
                );
            }
        }
        Ok(())
    })?;

    let (packs, mut bands) = builder.finish();
    packs.into_iter().try_for_each(|pack| writer.stage_pack(pack))?;
    let total_count = bands.iter().map(|band| band.puzzle_count).sum();
    bands.extend(other_bands);
    writer.stage_text(INDEX_FILE, &encode_index(bands.clone()))?;
    commit_files(writer.staged_files)?;
    remove_stale_packs(out, &old_bands, &bands)?;
    print_diagnostic!(
        "{} in {}: {added_count} added, {duplicate_count} already present",
        format_count(total_count, "puzzle"),
        out.join(source).display()
    );
    Ok(if has_conflict { ExitStatus::Failure } else { status })
}
