//! The start positions of a tournament's games.

use tabiya_chess::{
    Move, Position, Role, Tree, epd,
    fen::{self, Castling},
    notation,
    pgn::{Chunk, Game, GameError},
    prelude::*,
};
use tabiya_search::exchange;
use thiserror::Error;

/// The number of plies that are taken from a game in an opening book.
const MAX_PLY_COUNT: usize = 16;
/// From each of these round indexes on, a default opening is extended by one random quiet move for each side.
const EXTENSION_THRESHOLDS: [u32; 3] = [20, 100, 1000];
const DEFAULT_BOOK: [&str; 20] = [
    "e4 e5 Nf3 Nc6 Bb5 a6",
    "d4 d5 c4 e6 Nc3 Nf6",
    "e4 c5 Nf3 d6 Nc3 Nf6",
    "d4 Nf6 c4 g6 Nc3 Bg7",
    "c4 e5 Nc3 Nf6 Nf3 Nc6",
    "e4 e6 d4 d5 Nc3 Nf6",
    "e4 c6 d4 d5 e5 Bf5",
    "d4 d5 c4 c6 Nf3 Nf6",
    "e4 e5 Nf3 Nc6 Bc4 Bc5",
    "d4 Nf6 c4 e6 Nc3 Bb4",
    "Nf3 d5 g3 Nf6 Bg2 c6",
    "e4 c5 Nc3 Nc6 g3 g6",
    "d4 d5 Bf4 Nf6 e3 e6",
    "e4 d6 d4 Nf6 Nc3 g6",
    "c4 c5 Nf3 Nf6 g3 b6",
    "e4 e5 Nf3 Nf6 Nc3 Nc6",
    "d4 f5 g3 Nf6 Bg2 e6",
    "e4 d5 exd5 Qxd5 Nc3 Qa5",
    "d4 Nf6 c4 e6 Nf3 b6",
    "e4 c5 Nf3 e6 d3 Nc6",
];

#[derive(Clone, Debug, PartialEq)]
pub struct Opening {
    pub fen: String,
    /// In UCI notation.
    pub moves: Vec<String>,
}

/// `game_number` counts from 1.
#[derive(Clone, Debug, Error, PartialEq)]
pub enum OpeningError {
    #[error("game {game_number}, {cause}")]
    Malformed { game_number: usize, cause: GameError },
    /// The start position is illegal, or the game is over in it.
    #[error("game {game_number} cannot be played on")]
    Unplayable { game_number: usize },
}

/// Appends the opening of each PGN game or EPD record in `chunk` to `openings`.
pub fn append_openings(openings: &mut Vec<Opening>, chunk: &Chunk) -> Result<(), OpeningError> {
    for (entry, scanned) in chunk.games().0.into_iter().zip(chunk.scan().0) {
        let game_number = openings.len() + 1;
        if let Some(cause) = entry.error {
            return Err(OpeningError::Malformed { game_number, cause });
        }
        let game = parse_xfen_record(&chunk.text[scanned.span]).map_or(entry.game, Game::new);
        openings.push(Opening::from_game(&game).ok_or(OpeningError::Unplayable { game_number })?);
    }
    Ok(())
}

/// Reads a FEN or EPD record in which `KQkq` denotes the outermost rooks, as Chess960 books write it.
/// Returns `None` if `text` is not a record, or if a castling right in it has no such rook.
fn parse_xfen_record(text: &str) -> Option<Position> {
    let mut fields = text.split_whitespace();
    fields.next().filter(|board| board.matches('/').count() == 7)?;
    let right_count = fields.nth(1)?.chars().filter(char::is_ascii_alphabetic).count();
    let position = fen::validate(fen::read_setup(text, Castling::Outermost).ok()?.0).ok()?;
    (position.castles().castling_rights().count() == right_count).then_some(position)
}

impl Opening {
    /// Returns the first plies of a game, or the position of an EPD record.
    fn from_game(game: &Game) -> Option<Opening> {
        let tree = &game.tree;
        let ply_count = if game.tags.get(epd::TAG).is_some() { 0 } else { MAX_PLY_COUNT };
        let start = fen::read(&tree.start().fen()).ok().filter(|start| !start.is_game_over())?;
        let nodes = tree.line_after(Tree::ROOT).take(ply_count).take_while(|id| !tree[*id].position.is_game_over());
        Some(Opening { fen: start.fen(), moves: nodes.map_while(|id| Some(start.uci(tree[id].played?))).collect() })
    }

    /// Returns `None` if `fen` is not a legal position or a move is illegal.
    pub(super) fn build_tree(&self) -> Option<Tree> {
        let start = fen::read(&self.fen).ok()?;
        let (_, moves) = notation::replay(&start, self.moves.iter().map(String::as_str))?;
        Some(Tree::of_line(&start, &moves))
    }
}

fn list_quiet_moves(position: &Position) -> Vec<Move> {
    let is_quiet = |candidate: &Move| {
        let next_position = position.after(*candidate);
        candidate.role() < Role::Rook
            && !candidate.is_capture()
            && !next_position.is_check()
            && exchange::best_capture(&next_position).is_none()
    };
    position.legal_moves().into_iter().filter(is_quiet).collect()
}

/// Returns the default opening for `round_index`, which is the same on every call.
pub(super) fn build_default_tree(round_index: u32) -> Tree {
    let start = Position::default();
    let line = DEFAULT_BOOK[round_index as usize % DEFAULT_BOOK.len()];
    let (mut position, mut moves) = notation::replay(&start, line.split(' ')).unwrap_or((start.clone(), Vec::new()));
    let mut random = fastrand::Rng::with_seed(round_index.into());
    let extra_ply_count = 2 * EXTENSION_THRESHOLDS.iter().filter(|threshold| round_index >= **threshold).count();
    for _ in 0..extra_ply_count {
        let Some(quiet_move) = random.choice(list_quiet_moves(&position)) else { break };
        position.play_unchecked(quiet_move);
        moves.push(quiet_move);
    }
    Tree::of_line(&start, &moves)
}
