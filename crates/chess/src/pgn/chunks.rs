//! Cuts a stream into games before any move is read, so that a bad game cannot cost the next one.

use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use memchr::{memchr2, memrchr2};

use super::{error::GameSizeError, tags::is_name};

/// The most text that one game may have, in bytes.
pub const MAX_GAME_SIZE: usize = 16 << 20;
/// How far ahead to look for the end of a comment that seems to hold a tag.
const LOOKAHEAD: usize = 16 << 10;
const BLOCK: usize = 256 << 10;

/// The text of one game, or of a few that share a line.
#[derive(Clone, Debug)]
pub struct Chunk {
    pub text: String,
    /// The line of the file that it starts on, counted from 1.
    pub line: usize,
}

/// Holds one game in memory at a time.
pub struct Chunks<R> {
    source: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    start: usize,
    line: usize,
    ended: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Seen {
    Nothing,
    Tags,
    /// Tags and then a blank line.
    Gap,
    Moves,
    /// A result at the end of a line.
    Result,
    Position,
}

fn trim(mut line: &[u8]) -> &[u8] {
    loop {
        // Files joined end to end have byte-order marks in the middle.
        line = line.trim_ascii();
        match line.strip_prefix("\u{feff}".as_bytes()).or(line.strip_prefix("\u{a0}".as_bytes())) {
            Some(rest) => line = rest,
            None => return line,
        }
    }
}

pub(super) fn is_tag(line: &[u8]) -> bool {
    let Some(named) = line.strip_prefix(b"[").map(<[u8]>::trim_ascii_start) else { return false };
    let length = named.iter().take_while(|byte| is_name(**byte)).count();
    length > 0 && trim(&named[length..]).first().is_some_and(|byte| *byte == b'"' || !byte.is_ascii())
}

/// Whether a line starts with the board of a FEN or an EPD record.
pub(super) fn is_position(line: &[u8]) -> bool {
    let word = line.iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'/');
    word.filter(|byte| **byte == b'/').count() >= 5
}

impl<R: Read> Chunks<R> {
    pub fn new(source: R) -> Chunks<R> {
        let source = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Chunks { source, buffer: Vec::new(), start: 0, line: 1, ended: false }
    }

    pub fn lines_read(&self) -> usize {
        self.line - 1
    }

    /// Reads until `length` bytes from the chunk's start are at hand, or the file ends.
    fn fill(&mut self, length: usize) -> io::Result<()> {
        while !self.ended && self.buffer.len() - self.start < length {
            self.buffer.drain(..std::mem::take(&mut self.start));
            self.ended = self.source.by_ref().take(BLOCK as u64).read_to_end(&mut self.buffer)? == 0;
        }
        Ok(())
    }

    /// The end of the line at `at`, past its line break.
    fn line_end(&mut self, at: usize) -> io::Result<usize> {
        let mut searched = at;
        loop {
            self.fill(searched + LOOKAHEAD)?;
            let text = &self.buffer[self.start..];
            match memchr2(b'\n', b'\r', &text[searched..]).map(|offset| searched + offset) {
                Some(end) if end > MAX_GAME_SIZE => return Err(self.create_size_error()),
                Some(end) => {
                    self.fill(end + LOOKAHEAD)?;
                    let rest = &self.buffer[self.start + end..];
                    let ending = [&b"\r\n"[..], b"\r\r\n"].into_iter().find(|ending| rest.starts_with(ending));
                    return Ok(end + ending.map_or(1, <[u8]>::len));
                }
                None if self.ended => return Ok(text.len()),
                None if text.len() > MAX_GAME_SIZE => return Err(self.create_size_error()),
                None => searched = text.len(),
            }
        }
    }

    fn create_size_error(&self) -> io::Error {
        io::Error::new(io::ErrorKind::InvalidData, GameSizeError { line: self.line })
    }

    fn cut(&mut self) -> io::Result<Option<Chunk>> {
        let (mut at, mut lines, mut seen, mut brace_open) = (0, 0, Seen::Nothing, false);
        loop {
            let end = self.line_end(at)?;
            if end == at {
                break;
            }
            let text = &self.buffer[self.start..];
            let line = trim(&text[at..end]);
            let (tag, position) = (is_tag(line), is_position(line));
            let begins_game = match seen {
                Seen::Nothing => false,
                Seen::Tags => position,
                Seen::Gap => position || line.starts_with(b"[Event "),
                Seen::Moves => tag || position,
                Seen::Result => tag || position || line.starts_with(b"1."),
                Seen::Position => !line.is_empty(),
            };
            let in_comment = || {
                let ahead = &text[at..text.len().min(at + LOOKAHEAD)];
                brace_open && memchr2(b'{', b'}', ahead).is_some_and(|offset| ahead[offset] == b'}')
            };
            if begins_game && !in_comment() {
                break;
            }
            seen = match (line, seen) {
                ([], Seen::Tags) => Seen::Gap,
                ([] | [b';' | b'%', ..], _) | ([b'{', .., b'}'], Seen::Nothing) => seen,
                _ if position && !brace_open => Seen::Position,
                ([.., b']'], _) if tag && !brace_open && !line.ends_with(b"}]") => Seen::Tags,
                ([.., b'*'] | [.., b'1', b'-', b'0'] | [.., b'0', b'-', b'1'] | [.., b'1', b'/', b'2'], _) => {
                    Seen::Result
                }
                _ => Seen::Moves,
            };
            if let (Seen::Moves | Seen::Result, Some(offset)) = (seen, memrchr2(b'{', b'}', line)) {
                brace_open = line[offset] == b'{';
            }
            (at, lines) = (end, lines + 1);
        }
        let chunk = (at > 0).then(|| Chunk { text: decode(&self.buffer[self.start..][..at]), line: self.line });
        (self.start, self.line) = (self.start + at, self.line + lines);
        Ok(chunk)
    }
}

/// Game by game, since collections are joined from files of many origins.
fn decode(bytes: &[u8]) -> String {
    str::from_utf8(bytes).map(str::to_owned).unwrap_or_else(|_| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Deny).decode(bytes).0.into_owned()
    })
}

impl<R: Read> Iterator for Chunks<R> {
    type Item = io::Result<Chunk>;

    fn next(&mut self) -> Option<io::Result<Chunk>> {
        let chunk = self.cut().transpose();
        if let Some(Err(_)) = chunk {
            (self.ended, self.start) = (true, self.buffer.len());
        }
        chunk
    }
}
