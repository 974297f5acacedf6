//! Puzzles in small packs by rating, and the selection of the next one.

use std::{collections::BTreeMap, mem};

use crate::puzzle::Puzzle;

/// The name of the source that ships with Tabiya.
pub const SHIPPED_SOURCE: &str = "own";
const BAND_WIDTH: u32 = 100;
const PACK_SIZE: usize = 500;
/// Lichess has under a hundred themes. The limit keeps the index small whatever a file contains.
const MAX_THEME_COUNT: usize = 200;
/// In rating points. A puzzle that people have rated is preferred to a shipped one that is up to this much nearer.
const SHIPPED_SOURCE_PENALTY: u32 = 150;
/// In rating points. A puzzle without a requested theme must be this much nearer.
const THEME_MISMATCH_PENALTY: u32 = 220;
/// A search for a rare theme loads at most this many packs of one band.
const MAX_SCANNED_PACK_COUNT: usize = 6;

/// The index entry for the puzzles of one source within 100 rating points.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RatingBand {
    pub source: String,
    pub min_rating: u32,
    pub puzzle_count: usize,
    pub theme_counts: BTreeMap<String, usize>,
}

impl RatingBand {
    fn get_pack_path(&self, index: usize) -> String {
        format!("{}/{}-{index}.json", self.source, self.min_rating)
    }

    fn count_packs(&self) -> usize {
        self.puzzle_count.div_ceil(PACK_SIZE)
    }

    /// The paths are relative to the directory of the index.
    pub fn list_pack_paths(&self) -> impl Iterator<Item = String> {
        (0..self.count_packs()).map(|index| self.get_pack_path(index))
    }

    fn take_last_pack(&self, puzzles: &mut Vec<Puzzle>) -> PuzzlePack {
        (self.get_pack_path(self.count_packs() - 1), mem::take(puzzles))
    }
}

/// A pack's path and puzzles.
pub type PuzzlePack = (String, Vec<Puzzle>);

/// Sorts a stream of puzzles into packs, and buffers at most one pack for each band.
pub struct PackBuilder {
    source: String,
    bands: BTreeMap<u32, (RatingBand, Vec<Puzzle>)>,
}

impl PackBuilder {
    pub fn new(source: &str) -> PackBuilder {
        PackBuilder { source: source.to_owned(), bands: BTreeMap::new() }
    }

    /// Returns a pack if `puzzle` fills it.
    pub fn add_puzzle(&mut self, puzzle: Puzzle) -> Option<PuzzlePack> {
        let min_rating = puzzle.rating / BAND_WIDTH * BAND_WIDTH;
        let create_band =
            || (RatingBand { source: self.source.clone(), min_rating, ..RatingBand::default() }, Vec::new());
        let (band, puzzles) = self.bands.entry(min_rating).or_insert_with(create_band);
        band.puzzle_count += 1;
        for theme in puzzle.themes.split_whitespace() {
            if let Some(count) = band.theme_counts.get_mut(theme) {
                *count += 1;
            } else if band.theme_counts.len() < MAX_THEME_COUNT {
                band.theme_counts.insert(theme.to_owned(), 1);
            }
        }
        puzzles.push(Puzzle { human: self.source != SHIPPED_SOURCE, ..puzzle });
        (puzzles.len() == PACK_SIZE).then(|| band.take_last_pack(puzzles))
    }

    /// Returns the partly filled packs, and every band.
    pub fn finish(mut self) -> (Vec<PuzzlePack>, Vec<RatingBand>) {
        let partial_packs = self.bands.values_mut().filter(|(_, puzzles)| !puzzles.is_empty());
        let packs = partial_packs.map(|(band, puzzles)| band.take_last_pack(puzzles)).collect();
        (packs, self.bands.into_values().map(|(band, _)| band).collect())
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PuzzleQuery {
    pub rating: u32,
    /// A puzzle must have one of these, unless the list is empty.
    pub themes: Vec<String>,
    /// Accepts a puzzle of another theme if its rating is much nearer.
    pub may_stray: bool,
    /// Its upper 32 bits select the pack, so queries that share them load the same packs.
    pub seed: u64,
}

impl PuzzleQuery {
    fn matches_themes(&self, has_theme: impl Fn(&str) -> bool) -> bool {
        self.themes.is_empty() || self.themes.iter().any(|theme| has_theme(theme))
    }
}

#[derive(Debug, PartialEq)]
pub enum BankLookup<'a> {
    Found(&'a Puzzle),
    /// Pass the pack with this path to [`PuzzleBank::insert_pack`], and repeat the query.
    Load(String),
    Nothing,
}

#[derive(Default)]
pub struct PuzzleBank {
    pub bands: Vec<RatingBand>,
    packs: BTreeMap<String, Vec<Puzzle>>,
}

impl PuzzleBank {
    pub fn insert_pack(&mut self, path: &str, puzzles: Vec<Puzzle>) {
        self.packs.insert(path.to_owned(), puzzles);
    }

    pub fn count_with_theme(&self, theme: &str) -> usize {
        self.bands.iter().filter_map(|band| band.theme_counts.get(theme)).sum()
    }

    /// Counts the puzzles of the sources whose names start with `source_prefix`.
    pub fn count_in_sources(&self, source_prefix: &str) -> usize {
        self.bands.iter().filter(|band| band.source.starts_with(source_prefix)).map(|band| band.puzzle_count).sum()
    }

    /// Selects a puzzle whose id is not excluded, from the nearest band that has one.
    pub fn pick_puzzle(&self, query: &PuzzleQuery, is_excluded: impl Fn(&str) -> bool) -> BankLookup<'_> {
        let themed_bands =
            self.bands.iter().filter(|band| query.matches_themes(|theme| band.theme_counts.contains_key(theme)));
        let fallback_bands = self.bands.iter().filter(|_| query.may_stray);
        let mut candidates: Vec<_> =
            themed_bands.map(|band| (band, false)).chain(fallback_bands.map(|band| (band, true))).collect();
        candidates.sort_by_key(|(band, ignores_themes)| {
            (band.min_rating + BAND_WIDTH / 2).abs_diff(query.rating)
                + SHIPPED_SOURCE_PENALTY * u32::from(band.source == SHIPPED_SOURCE)
                + THEME_MISMATCH_PENALTY * u32::from(*ignores_themes)
        });
        for (band, ignores_themes) in candidates {
            let pack_count = band.count_packs();
            for offset in 0..pack_count.min(MAX_SCANNED_PACK_COUNT) {
                let path = band.get_pack_path(((query.seed >> 32) as usize % pack_count + offset) % pack_count);
                let Some(puzzles) = self.packs.get(&path) else { return BankLookup::Load(path) };
                let is_eligible = |puzzle: &&Puzzle| {
                    (ignores_themes || query.matches_themes(|theme| puzzle.has_theme(theme)))
                        && !is_excluded(&puzzle.id)
                };
                let eligible_puzzles: Vec<&Puzzle> = puzzles.iter().filter(is_eligible).collect();
                if let Some(puzzle) = fastrand::Rng::with_seed(query.seed).choice(eligible_puzzles) {
                    return BankLookup::Found(puzzle);
                }
            }
        }
        BankLookup::Nothing
    }
}
