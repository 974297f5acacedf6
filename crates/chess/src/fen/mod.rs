//! Parses FEN leniently, including from links and pasted text.
//!
//! ```
//! let position = tabiya_chess::fen::read("r3k3/8/8/8/8/8/8/4K2R_w_KQkq")?;
//! assert_eq!(position.fen(), "r3k3/8/8/8/8/8/8/4K2R w Kq - 0 1");
//! # Ok::<(), tabiya_chess::fen::FenError>(())
//! ```

mod error;
mod fields;
mod paste;
pub(crate) mod writer;

pub use error::FenError;
pub use fields::Castling;
use shakmaty::{Bitboard, Board, CastlingMode, Chess, Color, PositionError, PositionErrorKinds, Setup};

use crate::{Position, epd_operation::EpdOperation, sandbox::Sandbox};

/// The longest text read as one position, in bytes.
pub const MAX_LENGTH: usize = 16_384;

/// On a board without kings, more pieces than this could overflow shakmaty's move list.
const MAX_PIECES_PER_SIDE: usize = 20;

/// Reads a legal position from a FEN, an EPD record or a link that holds one.
pub fn read(text: &str) -> Result<Position, FenError> {
    validate(read_setup(text, Castling::Corners)?.0)
}

/// Like [`read`], but either king may be missing.
pub fn read_teaching(text: &str) -> Result<Position, FenError> {
    let (setup, _) = read_setup(text, Castling::Corners)?;
    match validate(setup.clone()) {
        Err(FenError::NoKing { .. }) => {
            if let Some(color) =
                Color::ALL.into_iter().find(|color| setup.board.by_color(*color).count() > MAX_PIECES_PER_SIDE)
            {
                return Err(FenError::TooMuchMaterial { color });
            }
            let position = Position::from(Sandbox::new(setup.clone(), false));
            match position.with_turn(!setup.turn).checked_king() {
                Some(_) => Err(FenError::OppositeCheck { turn: setup.turn }),
                None => Ok(position),
            }
        }
        result => result,
    }
}

/// Reads X-FEN or Shredder-FEN for counting moves, tolerating impossible checks and material.
pub fn read_tolerant(text: &str) -> Result<Chess, FenError> {
    validate_leniently(read_setup(text, Castling::Outermost)?.0)
}

/// Like [`validate`], but a composed position may have impossible checks and material.
pub fn validate_leniently(setup: Setup) -> Result<Chess, FenError> {
    validate_pieces(&setup.board)?;
    convert_setup(&setup)
        .or_else(PositionError::ignore_impossible_check)
        .or_else(PositionError::ignore_too_much_material)
        .map_err(|_| FenError::OppositeCheck { turn: setup.turn })
}

/// Reads the fields and any EPD operations, without validating the position.
pub fn read_setup(text: &str, castling: Castling) -> Result<(Setup, Vec<EpdOperation>), FenError> {
    if text.len() > MAX_LENGTH {
        return Err(FenError::TooLong { max_length: MAX_LENGTH });
    }
    match paste::extract_fen(text).as_str() {
        "start" | "startpos" | "position startpos" => Ok((Setup::initial(), Vec::new())),
        text => fields::parse_fields(text, castling),
    }
}

/// Converts `setup` to a legal position. Invalid castling rights and an invalid en passant square are dropped.
pub fn validate(mut setup: Setup) -> Result<Position, FenError> {
    validate_pieces(&setup.board)?;
    match convert_setup(&setup) {
        Ok(chess) => Ok(chess.into()),
        Err(_) if setup.ep_square.take().is_some() => validate(setup),
        Err(error) if error.kinds().contains(PositionErrorKinds::OPPOSITE_CHECK) => {
            Err(FenError::OppositeCheck { turn: setup.turn })
        }
        Err(error) if error.kinds().contains(PositionErrorKinds::IMPOSSIBLE_CHECK) => {
            Err(FenError::ImpossibleCheck { color: setup.turn })
        }
        Err(_) => Err(FenError::TooMuchMaterial {
            color: Color::from_white(count_original_pawns(&setup.board, Color::White) > 8),
        }),
    }
}

/// Counts the pawns of `color`, plus its pieces that can only result from promotion.
fn count_original_pawns(board: &Board, color: Color) -> usize {
    let count_excess = |squares: Bitboard, initial_count: usize| {
        (squares & board.by_color(color)).count().saturating_sub(initial_count)
    };
    count_excess(board.pawns(), 0)
        + count_excess(board.queens(), 1)
        + count_excess(board.rooks(), 2)
        + count_excess(board.knights(), 2)
        + count_excess(board.bishops() & Bitboard::LIGHT_SQUARES, 1)
        + count_excess(board.bishops() & Bitboard::DARK_SQUARES, 1)
}

#[allow(clippy::result_large_err)] // shakmaty's error carries the position.
fn convert_setup(setup: &Setup) -> Result<Chess, PositionError<Chess>> {
    let create_position = |setup: Setup, mode| {
        setup
            .position::<Chess>(mode)
            .or_else(PositionError::ignore_invalid_castling_rights)
            .or_else(PositionError::ignore_invalid_ep_square)
    };
    let valid_rights =
        shakmaty::Castles::from_setup(setup, CastlingMode::Chess960).unwrap_or_else(|valid_rights| valid_rights);
    let setup = Setup { castling_rights: valid_rights.castling_rights(), ..setup.clone() };
    let mode = CastlingMode::detect(&setup);
    create_position(setup, mode)
}

/// `NoKing` is checked last, so that it implies that the other checks passed.
fn validate_pieces(board: &Board) -> Result<(), FenError> {
    if let Some(square) = (board.pawns() & Bitboard::BACKRANKS).first() {
        return Err(FenError::PawnOnBackRank { square });
    }
    let find_color =
        |predicate: &dyn Fn(Color) -> bool| [Color::White, Color::Black].into_iter().find(|color| predicate(*color));
    let count_kings = |color: Color| board.by_piece(color.king()).count();
    (find_color(&|color| count_kings(color) > 1).map(|color| FenError::ExtraKing { color }))
        .or(find_color(&|color| count_kings(color) == 0).map(|color| FenError::NoKing { color }))
        .map_or(Ok(()), Err)
}
