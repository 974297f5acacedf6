//! A puzzle bank's index and packs, on the site and in the browser. The index has the version of both.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tabiya_puzzles::{Puzzle, bank::RatingBand};

use super::{check_format, decode_json, encode_json, is_default};
use crate::Result;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct PuzzleRecord {
    id: String,
    fen: String,
    moves: String,
    rating: u32,
    themes: String,
    #[serde(default, skip_serializing_if = "is_default")]
    human: bool,
}

#[derive(Serialize, Deserialize)]
struct BandRecord {
    source: String,
    rating: u32,
    puzzles: usize,
    themes: BTreeMap<String, usize>,
}

#[derive(Deserialize)]
struct IndexRecord {
    bands: Vec<BandRecord>,
}

impl From<Puzzle> for PuzzleRecord {
    fn from(Puzzle { id, fen, moves, rating, themes, human }: Puzzle) -> PuzzleRecord {
        PuzzleRecord { id, fen, moves, rating, themes, human }
    }
}

impl From<PuzzleRecord> for Puzzle {
    fn from(PuzzleRecord { id, fen, moves, rating, themes, human }: PuzzleRecord) -> Puzzle {
        Puzzle { id, fen, moves, rating, themes, human }
    }
}

/// A JSON array with one item on each line.
fn encode_lines(records: impl Iterator<Item = impl Serialize>) -> String {
    format!("[\n{}\n]", records.map(|record| encode_json(&record)).collect::<Vec<_>>().join(",\n"))
}

pub fn encode_pack(puzzles: Vec<Puzzle>) -> String {
    encode_lines(puzzles.into_iter().map(PuzzleRecord::from)) + "\n"
}

pub fn decode_pack(item: &str, text: &str) -> Result<Vec<Puzzle>> {
    Ok(decode_json::<Vec<PuzzleRecord>>(item, text)?.into_iter().map(Into::into).collect())
}

pub fn encode_index(bands: Vec<RatingBand>) -> String {
    let to_record = |RatingBand { source, min_rating: rating, puzzle_count: puzzles, theme_counts: themes }| {
        BandRecord { source, rating, puzzles, themes }
    };
    format!("{{\"format\":{FORMAT},\"bands\":{}}}\n", encode_lines(bands.into_iter().map(to_record)))
}

pub fn decode_index(item: &str, text: &str) -> Result<Vec<RatingBand>> {
    check_format(item, text, FORMAT)?;
    let to_band = |BandRecord { source, rating, puzzles, themes }| RatingBand {
        source,
        min_rating: rating,
        puzzle_count: puzzles,
        theme_counts: themes,
    };
    Ok(decode_json::<IndexRecord>(item, text)?.bands.into_iter().map(to_band).collect())
}
