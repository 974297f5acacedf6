//! Lichess's puzzle file, read as a stream and written row by row.

use std::io::{self, Read};

use tabiya_chess::create_excerpt;

use crate::{error::PuzzleError, puzzle::Puzzle};

pub const HEADER: &str = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags";
const COLUMNS: [&str; 5] = ["PuzzleId", "FEN", "Moves", "Rating", "Themes"];
pub const MAX_RATING: u32 = 4_000;

pub struct PuzzleRow {
    pub line_number: u64,
    /// Its FEN and moves have not been validated.
    pub puzzle: Result<Puzzle, PuzzleError>,
}

/// The separator and the columns of a file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CsvLayout {
    separator: u8,
    /// The index of each of `COLUMNS`.
    columns: [Option<usize>; 5],
    column_count: usize,
}

/// The layout of [`HEADER`].
impl Default for CsvLayout {
    fn default() -> CsvLayout {
        CsvLayout { separator: b',', columns: [0, 1, 2, 3, 7].map(Some), column_count: 10 }
    }
}

impl CsvLayout {
    /// Returns the name of the first field of a puzzle that this layout has no column for.
    pub fn find_missing_column(&self) -> Option<&'static str> {
        let is_missing = |index: Option<usize>| index.is_none_or(|index| index >= self.column_count);
        COLUMNS.into_iter().zip(self.columns).find(|(_, index)| is_missing(*index)).map(|(name, _)| name)
    }

    /// Returns a row without its line ending. No field is quoted, since a mined puzzle contains no separator.
    pub fn format_row(&self, puzzle: &Puzzle) -> String {
        let values = [&puzzle.id, &puzzle.fen, &puzzle.moves, &puzzle.rating.to_string(), &puzzle.themes];
        let get_field = |index| {
            self.columns.iter().zip(values).find(|(column, _)| **column == Some(index)).map_or("", |(_, value)| value)
        };
        (0..self.column_count).map(get_field).collect::<Vec<_>>().join(&char::from(self.separator).to_string())
    }
}

/// "Puzzle ID" names the same column as "PuzzleId".
fn normalize_column_name(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase())
}

/// Accepts a thousands separator. "1.206" is 1206, since no rating is below 10 and has three decimals.
fn parse_rating(text: &str) -> Option<f64> {
    match text.split_once(['.', ',', '\'', ' ', '\u{a0}', '\u{202f}']) {
        Some((thousands, rest)) if thousands.len() == 1 && rest.len() == 3 => format!("{thousands}{rest}").parse().ok(),
        _ => text.parse().ok(),
    }
}

fn parse_row(
    row: &csv::StringRecord,
    [id, fen, moves, rating, themes]: [Option<usize>; 5],
    requires_rating: bool,
) -> Result<Puzzle, PuzzleError> {
    if row.as_slice().contains(['\n', '\r']) {
        return Err(PuzzleError::UnclosedQuote);
    }
    let get_field = |column: Option<usize>| column.and_then(|column| row.get(column)).unwrap_or_default();
    if [id, fen, moves].map(get_field).contains(&"") {
        return Err(PuzzleError::MissingField);
    }
    let number = parse_rating(get_field(rating)).filter(|number| (1.0..=f64::from(MAX_RATING)).contains(number));
    if requires_rating && number.is_none() {
        return Err(PuzzleError::InvalidRating { text: create_excerpt(get_field(rating)), max_rating: MAX_RATING });
    }
    let [id, fen, moves, themes] =
        [id, fen, moves, themes].map(|column| get_field(column).split_whitespace().collect::<Vec<_>>().join(" "));
    Ok(Puzzle { id, fen, moves, rating: number.unwrap_or(0.0).round() as u32, themes, human: true })
}

/// An iterator over the rows of a file.
pub struct PuzzleRowReader<R> {
    records: csv::ByteRecordsIntoIter<R>,
    terminator: u8,
    layout: CsvLayout,
    has_header: bool,
    requires_rating: bool,
}

/// The header may be missing, or have the columns in another order.
pub fn read_rows(source: impl Read, requires_rating: bool) -> io::Result<PuzzleRowReader<impl Read>> {
    let mut text = encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(source);
    let mut prefix = Vec::new();
    text.by_ref().take(1 << 10).read_to_end(&mut prefix)?;
    // A spreadsheet's separator depends on its locale.
    let separator = prefix.iter().copied().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
    // A row's line number is computed from its end, which is exact only if every row has the same one-byte terminator.
    let terminator = if prefix.contains(&b'\r') && !prefix.contains(&b'\n') { b'\r' } else { b'\n' };
    let text = io::Cursor::new(prefix).chain(text).chain(io::Cursor::new([terminator]));
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).terminator(csv::Terminator::Any(terminator)).has_headers(false).flexible(true);
    Ok(PuzzleRowReader {
        records: builder.from_reader(text).into_byte_records(),
        terminator,
        layout: CsvLayout { separator, ..CsvLayout::default() },
        has_header: false,
        requires_rating,
    })
}

impl<R> PuzzleRowReader<R> {
    /// Returns the layout of the last header read, or with no header that of the last row.
    pub fn get_layout(&self) -> CsvLayout {
        self.layout
    }
}

impl<R: Read> Iterator for PuzzleRowReader<R> {
    type Item = io::Result<PuzzleRow>;

    fn next(&mut self) -> Option<io::Result<PuzzleRow>> {
        loop {
            let record = match self.records.next()? {
                Ok(record) => record,
                Err(error) => return Some(Err(error.into())),
            };
            let end = self.records.reader().position();
            let newline_count = record.as_slice().iter().filter(|byte| **byte == b'\n').count() as u64;
            let line_number = if self.terminator == b'\n' { end.line() - newline_count.max(1) } else { end.record() };
            let mut row = csv::StringRecord::from_byte_record_lossy(record);
            row.trim();
            match COLUMNS
                .map(|name| row.iter().position(|field| normalize_column_name(field).eq(normalize_column_name(name))))
            {
                columns @ [Some(_), Some(_), Some(_), ..] => {
                    self.layout = CsvLayout { columns, column_count: row.len(), ..self.layout };
                    self.has_header = true;
                }
                columns if columns.iter().flatten().count() > 1 => {
                    let missing = CsvLayout { columns, column_count: row.len(), ..self.layout }.find_missing_column();
                    let puzzle = Err(PuzzleError::MissingColumn { name: missing.unwrap_or_default() });
                    return Some(Ok(PuzzleRow { line_number, puzzle }));
                }
                _ if row.iter().all(str::is_empty) => {}
                _ => {
                    if !self.has_header {
                        self.layout.column_count = row.len();
                    }
                    let puzzle = parse_row(&row, self.layout.columns, self.requires_rating);
                    return Some(Ok(PuzzleRow { line_number, puzzle }));
                }
            }
        }
    }
}
