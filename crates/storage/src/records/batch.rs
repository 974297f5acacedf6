//! A batch of library games: their text as it was imported, and a header followed by one searchable row for each.

use std::fmt::Write;

use serde::{Deserialize, Serialize};
use tabiya_chess::pgn::{Chunk, GameError};

use super::{check_format, decode_json, encode_json};
use crate::Result;

const FORMAT: u32 = 1;

/// The first line of a batch's rows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct BatchHeader {
    format: u32,
    /// The collection's display name.
    pub collection: String,
    /// A record of [`super::game`] or [`super::review`], which has its own version.
    pub state: Option<String>,
}

impl BatchHeader {
    pub fn new(collection_name: &str, state: Option<String>) -> BatchHeader {
        BatchHeader { format: FORMAT, collection: collection_name.to_owned(), state }
    }

    pub fn encode_with_rows(&self, rows: &str) -> String {
        format!("{}\n{rows}", encode_json(self))
    }

    pub fn decode_with_rows<'a>(item: &str, text: &'a str) -> Result<(BatchHeader, &'a str)> {
        let (header, rows) = text.split_once('\n').unwrap_or((text, ""));
        check_format(item, header, FORMAT)?;
        Ok((decode_json(item, header)?, rows))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Batch {
    pub text: String,
    /// One line for each game: see [`Row`].
    pub rows: String,
    pub game_count: usize,
    /// Each with the index of its game in this batch, if it belongs to one.
    pub problems: Vec<(Option<usize>, GameError)>,
}

impl Batch {
    /// Empties the batch, and keeps its memory for the next.
    pub fn clear(&mut self) {
        self.text.clear();
        self.rows.clear();
        self.problems.clear();
        self.game_count = 0;
    }

    /// Checks every move of a chunk's games, and adds them.
    pub fn add_chunk(&mut self, chunk: &Chunk) {
        let (games, warnings) = chunk.scan();
        self.problems.extend(warnings.into_iter().map(|warning| (None, warning)));
        for game in games {
            let start = self.text.len();
            self.text.push_str(chunk.text[game.span].trim_end());
            _ = write!(self.rows, "{start}\t{}\t{}\t{}", self.text.len(), game.plies, u8::from(game.error.is_some()));
            for name in ["White", "Black", "Result", "Date", "Event", "ECO", "Opening"] {
                self.rows.push('\t');
                let value = game.tags.known(name).unwrap_or_default();
                if value.as_bytes().contains(&b'\t') {
                    self.rows.push_str(&value.replace('\t', " "))
                } else {
                    self.rows.push_str(value)
                }
            }
            self.rows.push('\n');
            self.text.push_str("\n\n");
            self.problems.extend(game.error.map(|error| (Some(self.game_count), error)));
            self.game_count += 1;
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// The byte range of the game in its batch's text.
    pub span: std::ops::Range<usize>,
    pub plies: usize,
    pub has_error: bool,
    pub white: String,
    pub black: String,
    pub result: String,
    pub date: String,
    pub event: String,
    pub opening: String,
}

impl Row {
    pub fn parse(line: &str) -> Option<Row> {
        let fields: Vec<&str> = line.split('\t').map(str::trim).collect();
        let [start, end, plies, error, white, black, result, date, event, eco, opening] = fields[..] else {
            return None;
        };
        Some(Row {
            span: start.parse().ok()?..end.parse().ok()?,
            plies: plies.parse().ok()?,
            has_error: error == "1",
            white: white.to_owned(),
            black: black.to_owned(),
            result: result.to_owned(),
            date: date.to_owned(),
            event: event.to_owned(),
            opening: format!("{eco} {opening}").trim().to_owned(),
        })
    }

    /// Returns the indexes of the rows whose tags contain every word of `query`, ignoring case.
    pub fn find_matches(rows: &str, query: &str) -> Vec<usize> {
        let query = query.to_lowercase();
        let rows = if query.is_empty() { rows.to_owned() } else { rows.to_lowercase() };
        let words: Vec<&str> = query.split([' ', ',']).filter(|word| !word.is_empty()).collect();
        let matches =
            |line: &str| line.splitn(5, '\t').last().is_some_and(|tags| words.iter().all(|word| tags.contains(word)));
        rows.lines().enumerate().filter(|(_, line)| matches(line)).map(|(index, _)| index).collect()
    }
}
