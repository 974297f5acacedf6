//! Reads the games in a chunk of text.

use std::ops::Range;

use shakmaty::{Bitboard, Board, Move};

use super::{
    chunks::{Chunk, is_position, is_tag},
    error::{GameError, PgnProblem},
    game::Game,
    tags::Tags,
};
use crate::{
    Position, Tree, create_excerpt, epd,
    fen::{self, Castling},
    movetext::{MovetextLexer, MovetextToken, MovetextVisitor, TreeBuilder, replay},
    notation,
};

/// A parsed game. If `error` is set, `game` has the moves before the error.
#[derive(Clone, Debug)]
pub struct Entry {
    pub game: Game,
    pub error: Option<GameError>,
}

/// A game whose moves were validated and discarded.
#[derive(Clone, Debug)]
pub struct Scanned {
    pub tags: Tags,
    pub plies: usize,
    pub error: Option<GameError>,
    /// The byte range of the game in its chunk.
    pub span: Range<usize>,
}

/// The games of a chunk, and the warnings about skipped text and inconsistent results.
pub type Scan<T> = (Vec<T>, Vec<GameError>);

struct PlyCounter(usize);

impl MovetextVisitor for PlyCounter {
    fn play(&mut self, _: Option<Move>, _: &Position, _: usize, in_main_line: bool) {
        self.0 += usize::from(in_main_line);
    }
}

/// Each position of a main line, with the move that led to it.
pub type MainLine = Vec<(Position, Option<Move>)>;

impl MovetextVisitor for MainLine {
    fn play(&mut self, played: Option<Move>, after: &Position, _: usize, in_main_line: bool) {
        if in_main_line {
            self.push((after.clone(), played));
        }
    }
}

struct ParsedGame<V> {
    tags: Tags,
    visitor: V,
    error: Option<GameError>,
    span: Range<usize>,
}

impl Chunk {
    pub fn games(&self) -> Scan<Entry> {
        let (games, warnings) = self.read_games(TreeBuilder::new);
        let entry = |read: ParsedGame<TreeBuilder>| Entry {
            game: Game { tags: read.tags, tree: read.visitor.tree },
            error: read.error,
        };
        (games.into_iter().map(entry).collect(), warnings)
    }

    pub fn scan(&self) -> Scan<Scanned> {
        let (games, warnings) = self.read_games(|_| PlyCounter(0));
        let scanned =
            |ParsedGame::<PlyCounter> { tags, visitor, error, span }| Scanned { tags, plies: visitor.0, error, span };
        (games.into_iter().map(scanned).collect(), warnings)
    }

    pub fn main_lines(&self) -> Scan<(MainLine, Option<GameError>)> {
        let (games, warnings) = self.read_games(|start| vec![(start, None)]);
        // A game that fails before its first move may not even have a position of its own.
        let line = |read: ParsedGame<MainLine>| {
            (if read.error.is_some() && read.visitor.len() == 1 { vec![] } else { read.visitor }, read.error)
        };
        (games.into_iter().map(line).collect(), warnings)
    }

    fn read_games<V: MovetextVisitor>(&self, visitor: impl Fn(Position) -> V) -> Scan<ParsedGame<V>> {
        let mut reader =
            ChunkReader { text: &self.text, offset: 0, line_checkpoint: (0, self.line), warnings: Vec::new() };
        let mut games = Vec::new();
        while reader.skip_space() {
            games.extend(if is_position(reader.get_remaining_text().as_bytes()) {
                Some(reader.read_record(&visitor))
            } else {
                reader.read_game(&visitor)
            });
        }
        (games, reader.warnings)
    }
}

struct ChunkReader<'a> {
    text: &'a str,
    offset: usize,
    /// The offset and line number of the last error, so that each line break is counted once.
    line_checkpoint: (usize, usize),
    warnings: Vec<GameError>,
}

impl<'a> ChunkReader<'a> {
    fn get_remaining_text(&self) -> &'a str {
        &self.text[self.offset..]
    }

    /// Returns whether there is more text.
    fn skip_space(&mut self) -> bool {
        self.offset = self.text.len()
            - self
                .get_remaining_text()
                .trim_start_matches(|c: char| c.is_whitespace() || "\u{feff}\u{1a}\0".contains(c))
                .len();
        self.offset < self.text.len()
    }

    fn create_error(&mut self, offset: usize, cause: PgnProblem) -> GameError {
        let skipped_text = self.text.get(self.line_checkpoint.0..offset).unwrap_or_default();
        let line_breaks =
            if skipped_text.contains('\n') { skipped_text.matches('\n') } else { skipped_text.matches('\r') };
        self.line_checkpoint = (offset.max(self.line_checkpoint.0), self.line_checkpoint.1 + line_breaks.count());
        GameError { line: self.line_checkpoint.1, cause }
    }

    /// One line of FEN or EPD, as a game whose moves are the record's best moves.
    fn read_record<V: MovetextVisitor>(&mut self, visitor: impl Fn(Position) -> V) -> ParsedGame<V> {
        let (start, line) = (self.offset, self.get_remaining_text().split(['\n', '\r']).next().unwrap_or_default());
        self.offset += line.len();
        let mut tags = Tags::default();
        let (position, moves, mut problem) = match epd::Record::read(line) {
            Ok(record) => {
                record.get("id").into_iter().for_each(|id| tags.set("Event", id));
                tags.set("FEN", record.position.fen());
                if !record.operations.is_empty() {
                    tags.set(epd::TAG, record.operations_text());
                }
                let best = record.get("bm").unwrap_or_default().split([' ', ',']).filter(|word| !word.is_empty());
                let moves = best
                    .enumerate()
                    .map(|(index, word)| if index == 0 { word.to_owned() } else { format!(" ({word})") });
                (record.position.clone(), moves.collect(), None)
            }
            Err(error) => (Position::default(), String::new(), Some(PgnProblem::InvalidRecord(error))),
        };
        let mut visitor = visitor(position.clone());
        problem = problem.or(replay(position, &mut MovetextLexer::new(&moves), &mut visitor)
            .err()
            .map(|error| PgnProblem::InvalidMovetext(error.cause)));
        ParsedGame {
            tags,
            visitor,
            error: problem.map(|cause| self.create_error(start, cause)),
            span: start..self.offset,
        }
    }

    fn read_game<V: MovetextVisitor>(&mut self, visitor: impl Fn(Position) -> V) -> Option<ParsedGame<V>> {
        let (start, mut tags, mut comments, mut error) = (self.offset, Tags::default(), Vec::new(), None);
        while self.skip_space() {
            let mut lookahead = MovetextLexer::new(self.get_remaining_text());
            if let Some(length) = tags.read_one(self.get_remaining_text()) {
                self.offset += length;
            } else if self.get_remaining_text().starts_with('[') {
                let line = self.get_remaining_text().split(['\n', '\r']).next().unwrap_or_default();
                let cause = PgnProblem::MalformedTag { text: create_excerpt(line) };
                error = error.or_else(|| Some(self.create_error(self.offset, cause)));
                self.offset += line.len();
            } else if self.get_remaining_text().starts_with(['%', ';', '{'])
                && let Some(comment) = lookahead.comment()
            {
                comments.extend(comment);
                self.offset += lookahead.offset();
            } else {
                break;
            }
        }
        let (movetext_offset, mut tokens) = (self.offset, MovetextLexer::new(self.get_remaining_text()));
        let position = parse_start_position(&tags).map_err(|cause| self.create_error(start, cause));
        let mut visitor = visitor(position.clone().unwrap_or_default());
        comments.iter().for_each(|comment| visitor.comment(comment));
        let first = tokens.clone().next().map(|(_, token)| token);
        let played = position.and_then(|position| {
            replay(position, &mut tokens, &mut visitor).map_err(|error| {
                self.create_error(movetext_offset + error.offset, PgnProblem::InvalidMovetext(error.cause))
            })
        });
        let result = played.clone().unwrap_or_else(|_| {
            // What is left of a bad game ends at its result, or where tags begin again.
            let rest = &self.get_remaining_text()[tokens.offset()..];
            let end = rest
                .match_indices("\n[")
                .map(|(at, _)| at)
                .find(|at| is_tag(&rest.as_bytes()[at + 1..]))
                .unwrap_or(rest.len());
            self.offset += tokens.offset();
            tokens = MovetextLexer::new(&rest[..end]);
            tokens.find_map(|(_, token)| token.result())
        });
        while let Some(comment) = tokens.comment() {
            comment.into_iter().for_each(|comment| visitor.comment(comment));
        }
        self.offset += tokens.offset();

        if tags.is_empty() && error.is_none() {
            let text = self.text[movetext_offset..self.offset].trim();
            match first {
                None | Some(MovetextToken::Result(_)) if comments.is_empty() => return None,
                _ if played.is_err() && result.is_none() && !starts_like_moves(text) => {
                    let warning = self.create_error(start, PgnProblem::SkippedText { text: create_excerpt(text) });
                    self.warnings.push(warning);
                    return None;
                }
                _ if let Some((number, _)) = text.split_once('.')
                    && let Ok(move_number @ 2..) = number.parse::<u32>() =>
                {
                    error = Some(self.create_error(start, PgnProblem::MissingStart { move_number }));
                }
                _ => {}
            }
        }
        self.reconcile_result(&mut tags, result);
        Some(ParsedGame { tags, visitor, error: error.or(played.err()), span: start..self.offset })
    }

    fn reconcile_result(&mut self, tags: &mut Tags, movetext_result: Option<&'static str>) {
        let tag_result =
            tags.known("Result").map(|value| MovetextLexer::new(value).next().and_then(|(_, token)| token.result()));
        match (tag_result, movetext_result.filter(|result| *result != "*")) {
            (Some(Some(tag_result)), Some(movetext_result)) if tag_result != movetext_result => {
                let cause = PgnProblem::ResultMismatch { movetext_result, tag_result };
                let warning = self.create_error(self.text[..self.offset].trim_end().len(), cause);
                self.warnings.push(warning);
            }
            (Some(Some(result)), _) | (None, Some(result)) if tags.get("Result") != Some(result) => {
                tags.set("Result", result)
            }
            _ => {}
        }
    }
}

fn starts_like_moves(text: &str) -> bool {
    let first = MovetextLexer::new(text).next();
    text.starts_with("1.") || matches!(first, Some((_, MovetextToken::Word(word))) if notation::target(word).is_some())
}

fn parse_start_position(tags: &Tags) -> Result<Position, PgnProblem> {
    let variant = tags.known("Variant").unwrap_or("standard");
    let is_chess960 = match variant.to_lowercase().replace([' ', '-'], "").as_str() {
        "standard" | "chess" | "normal" | "regular" | "classical" | "fromposition" | "odds" | "oddschess" => false,
        "chess960" | "960" | "fischerandom" | "fischerrandom" | "fischerrandomchess" | "frc" | "freestyle"
        | "wild/fr" => true,
        _ => return Err(PgnProblem::UnsupportedVariant { variant: create_excerpt(variant) }),
    };
    let Some(text) = tags.known("FEN") else { return Ok(Position::default()) };
    let read = || {
        let (setup, _) = fen::read_setup(text, Castling::Outermost)?;
        let is_chess960_setup =
            setup.board.pawns() == Board::new().pawns() && Bitboard::BACKRANKS.is_subset(setup.board.occupied());
        fen::validate_leniently(if is_chess960 || is_chess960_setup {
            setup
        } else {
            fen::read_setup(text, Castling::Corners)?.0
        })
    };
    read().map(Position::from).map_err(|error| PgnProblem::InvalidFenTag { error })
}

impl Entry {
    /// The length of the main line, and the node that ends it.
    pub fn end(&self) -> (usize, crate::NodeId) {
        (self.game.tree.line_after(Tree::ROOT).count(), self.game.tree.end_of(Tree::ROOT))
    }
}
