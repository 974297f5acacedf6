//! Reads a FEN field by field, so that an error can say which one is wrong.

use std::num::NonZeroU32;

use shakmaty::{Bitboard, Board, Color, File, Piece, Rank, Setup, Square};

use super::error::FenError;
use crate::{
    epd_operation::{EpdOperation, parse_operations},
    excerpt::create_excerpt,
};

/// What `KQkq` means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Castling {
    /// The corner rooks of standard chess. Chess960 needs file letters.
    Corners,
    /// The outermost rooks, as in X-FEN.
    Outermost,
}

/// Links write spaces as `_` or `+`.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == '_' || c == '+'
}

fn take_field<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let text = rest.trim_start_matches(is_separator);
    let (field, after) = text.split_at(text.find(|c| is_separator(c) || c == ';').unwrap_or(text.len()));
    *rest = after;
    Some(field).filter(|field| !field.is_empty())
}

pub(super) fn parse_fields(text: &str, castling: Castling) -> Result<(Setup, Vec<EpdOperation>), FenError> {
    let mut rest = text;
    let mut setup = Setup::empty();
    setup.board = parse_board(take_field(&mut rest).filter(|field| field.contains('/')).ok_or(FenError::Missing)?)?;
    setup.turn = match take_field(&mut rest) {
        None | Some("w" | "W") => Color::White,
        Some("b" | "B") => Color::Black,
        Some(other) => return Err(FenError::Turn { text: create_excerpt(other) }),
    };
    let rights = take_field(&mut rest).unwrap_or("-");
    // A word processor may join "- -" into "--".
    if rights != "--" {
        setup.castling_rights = parse_castling_rights(rights, &setup.board, castling)?;
        if let Some(field) = take_field(&mut rest).filter(|field| *field != "-") {
            let square = field.to_ascii_lowercase().parse::<Square>();
            setup.ep_square = Some(square.map_err(|_| FenError::EnPassant { text: create_excerpt(field) })?);
        }
    }

    let mut counters = [0, 1];
    for slot in &mut counters {
        let mut lookahead = rest;
        let Some(field) = take_field(&mut lookahead).filter(|field| !field.starts_with(char::is_alphabetic)) else {
            break;
        };
        *slot = parse_counter(field)?;
        rest = lookahead;
    }
    let operations = parse_operations(rest.trim_start_matches(is_separator));
    for operation in &operations {
        let is_identifier =
            operation.opcode.starts_with(|c: char| c.is_ascii_alphabetic()) && !operation.opcode.contains('/');
        match operation.opcode.as_str() {
            "hmvc" => counters[0] = parse_counter(operation.get_unquoted_operands())?,
            "fmvn" => counters[1] = parse_counter(operation.get_unquoted_operands())?,
            opcode if is_identifier && opcode != "moves" && (rest.contains(';') || is_common_opcode(opcode)) => {}
            _ => return Err(FenError::TrailingText { text: create_excerpt(rest.trim()) }),
        }
    }
    setup.halfmoves = counters[0];
    setup.fullmoves = NonZeroU32::new(counters[1]).unwrap_or(NonZeroU32::MIN);
    Ok((setup, operations))
}

/// These opcodes are recognized even if the closing semicolon is missing.
fn is_common_opcode(opcode: &str) -> bool {
    ["bm", "am", "dm", "id", "pv", "sm", "ce", "c0"].contains(&opcode)
}

fn parse_counter(field: &str) -> Result<u32, FenError> {
    field.trim_end_matches(['.', ',']).parse().map_err(|_| FenError::Counter { text: create_excerpt(field) })
}

fn parse_board(field: &str) -> Result<Board, FenError> {
    let ranks: Vec<&str> = field.trim_end_matches('/').split('/').collect();
    if ranks.len() != 8 {
        return Err(FenError::RankCount { rank_count: ranks.len() });
    }
    let mut board = Board::empty();
    for (text, rank) in ranks.into_iter().zip(Rank::ALL.into_iter().rev()) {
        let rank_number = usize::from(rank) + 1;
        let mut square_count = 0;
        for letter in text.chars() {
            if let Some(empty) = letter.to_digit(10) {
                square_count += empty;
                continue;
            }
            let piece = Piece::from_char(letter).ok_or(FenError::PieceLetter { rank: rank_number, letter })?;
            if let Ok(file) = File::try_from(square_count) {
                board.set_piece_at(Square::from_coords(file, rank), piece);
            }
            square_count += 1;
        }
        if square_count != 8 {
            return Err(FenError::RankLength { rank: rank_number, text: create_excerpt(text), square_count });
        }
    }
    Ok(board)
}

fn parse_castling_rights(field: &str, board: &Board, castling: Castling) -> Result<Bitboard, FenError> {
    let mut rights = Bitboard::EMPTY;
    for letter in field.chars().filter(|letter| *letter != '-') {
        let color = Color::from_white(letter.is_ascii_uppercase());
        let get_back_rank_square = |file| Square::from_coords(file, color.backrank());
        let back_rank_pieces = (board.rooks() | board.kings()) & board.by_color(color) & color.backrank();
        let is_king_on_e_file = board.king_of(color) == Some(get_back_rank_square(File::E));
        rights.extend(match (letter.to_ascii_lowercase(), castling) {
            ('k', Castling::Corners) => is_king_on_e_file.then(|| get_back_rank_square(File::H)),
            ('q', Castling::Corners) => is_king_on_e_file.then(|| get_back_rank_square(File::A)),
            ('k', Castling::Outermost) => back_rank_pieces.last(),
            ('q', Castling::Outermost) => back_rank_pieces.first(),
            (file, _) => Some(get_back_rank_square(
                File::from_char(file).ok_or_else(|| FenError::Castling { text: create_excerpt(field) })?,
            )),
        });
    }
    Ok(rights & board.rooks())
}
