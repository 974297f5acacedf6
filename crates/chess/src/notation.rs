//! Parses one move in any common notation: `Nf3`, `Ng1-f3`, `g1f3`, `♘f3`, `0-0`, `e8Q`, `exd6ep`.

use shakmaty::{Bitboard, CastlingSide, File, Move, Position as _, Rank, Role, Square};
use tabiya_messages::List;

pub use crate::move_error::{MoveError, MoveRejection};
use crate::{
    Position,
    illegal::{IllegalMove, explain_illegal_castling, explain_illegal_move},
};

/// Maps typographic punctuation to ASCII. Returns `None` for an invisible character.
pub fn normalize_character(character: char) -> Option<char> {
    match character {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{ad}' | '\u{fe0e}' | '\u{fe0f}' => None,
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '“' | '”' | '„' => Some('"'),
        '‘' | '’' => Some('\''),
        '×' => Some('x'),
        '†' => Some('+'),
        '‡' => Some('#'),
        character if character.is_whitespace() && !character.is_ascii() => Some(' '),
        character => Some(character),
    }
}

fn normalize_move_text(text: &str) -> String {
    let replace_figurine = |character| match character {
        '♔' | '♚' => 'K',
        '♕' | '♛' => 'Q',
        '♖' | '♜' => 'R',
        '♗' | '♝' => 'B',
        '♘' | '♞' => 'N',
        '♙' | '♟' => 'P',
        character => character,
    };
    text.chars()
        .filter_map(normalize_character)
        .filter(|character| !character.is_whitespace())
        .map(replace_figurine)
        .collect()
}

/// The syntax of a move, not yet resolved against a position.
enum MoveSyntax {
    Castle(CastlingSide),
    Normal { role: Option<Role>, file: Option<File>, rank: Option<Rank>, to: Square, promotion: Option<Role> },
}

fn parse_move_text(mut text: &[u8]) -> Option<MoveSyntax> {
    while let [rest @ .., b'+' | b'#' | b'!' | b'?'] = text {
        text = rest;
    }
    if let [b'O' | b'o' | b'0', ..] = text {
        let zero_count = text.iter().filter(|byte| b"Oo0".contains(byte)).count();
        let is_castling_syntax = text.iter().all(|byte| b"Oo0-".contains(byte));
        return (is_castling_syntax && matches!(zero_count, 2 | 3))
            .then(|| MoveSyntax::Castle(CastlingSide::from_king_side(zero_count == 2)));
    }
    let mut promotion = None;
    if !text.last()?.is_ascii_digit() {
        match text {
            [rest @ .., b'e', b'p'] | [rest @ .., b'e', b'.', b'p'] | [rest @ .., b'e', b'.', b'p', b'.'] => {
                text = rest
            }
            [rest @ .., b'(', letter, b')'] | [rest @ .., b'=' | b'/', letter] | [rest @ .., letter] => {
                promotion = Some(Role::from_char(char::from(*letter))?);
                text = rest;
            }
            [] => return None,
        }
    }
    let (mut text, to) = text.split_last_chunk::<2>()?;
    let to = Square::from_ascii(to).ok()?;
    if let [rest @ .., b'x' | b'X' | b'-' | b':'] = text {
        text = rest;
    }
    let rank = text.last().and_then(|byte| Rank::from_char(char::from(*byte)));
    text = &text[..text.len() - usize::from(rank.is_some())];
    let file = text.last().and_then(|byte| File::from_char(char::from(*byte)));
    let role = match &text[..text.len() - usize::from(file.is_some())] {
        [] => None,
        [letter] if letter.is_ascii_uppercase() || b"nrqk".contains(letter) => {
            Some(Role::from_char(char::from(*letter))?)
        }
        _ => return None,
    };
    Some(MoveSyntax::Normal { role, file, rank, to, promotion })
}

/// Returns the destination in `text`, or `None` if `text` is castling or is not a move.
pub fn target(text: &str) -> Option<Square> {
    match parse_move_text(text.as_bytes())? {
        MoveSyntax::Normal { to, .. } => Some(to),
        MoveSyntax::Castle(_) => None,
    }
}

/// Reads a move from a file, where letter case tells a bishop from the b-pawn.
pub fn read(position: &Position, text: &str) -> Result<Move, MoveError> {
    let syntax = parse_move_text(text.as_bytes()).or_else(|| parse_move_text(normalize_move_text(text).as_bytes()));
    match syntax.ok_or(MoveError::InvalidSyntax)? {
        MoveSyntax::Castle(side) => {
            let castle = position.castling_moves(side).first().copied();
            castle.ok_or_else(|| MoveError::Illegal(explain_illegal_castling(position, side)))
        }
        MoveSyntax::Normal { role, file, rank, to, promotion } => {
            let origins = file.map_or(Bitboard::FULL, Bitboard::from) & rank.map_or(Bitboard::FULL, Bitboard::from);
            find_move(position, role, origins, to, promotion)
        }
    }
}

fn find_move(
    position: &Position,
    role: Option<Role>,
    mut origins: Bitboard,
    to: Square,
    promotion: Option<Role>,
) -> Result<Move, MoveError> {
    let from = origins.single_square();
    let role = role.or_else(|| position.board().role_at(from?)).unwrap_or(Role::Pawn);
    // A bare square is a pawn's step, never its capture.
    if role == Role::Pawn && origins == Bitboard::FULL {
        origins = to.file().into();
    }
    if let Some(chess_move) = position.find_simple_move(role, origins, to).filter(|_| promotion.is_none()) {
        return Ok(chess_move);
    }
    search_legal_moves(position, role, origins, to, promotion)
}

/// The slow path: generates the legal moves, and explains why none or several match.
#[cold]
fn search_legal_moves(
    position: &Position,
    role: Role,
    origins: Bitboard,
    to: Square,
    promotion: Option<Role>,
) -> Result<Move, MoveError> {
    let from = origins.single_square();
    let mut last_match = None;
    let mut match_count = 0;
    let mut candidates = position.san_candidates(role, to);
    // A king's move to its castling square, or onto its rook, is castling.
    if let Some(king) = position.our(Role::King).first().filter(|_| role == Role::King && candidates.is_empty()) {
        candidates = position.moves_between(king, to);
    }
    let is_matching =
        |chess_move: &&Move| chess_move.role() == role && chess_move.from().is_some_and(|from| origins.contains(from));
    for chess_move in candidates.iter().filter(is_matching).filter(|chess_move| chess_move.promotion() == promotion) {
        last_match = Some(*chess_move);
        match_count += 1;
    }
    match (last_match, candidates.iter().find(is_matching).and_then(|chess_move| chess_move.from())) {
        (Some(chess_move), _) if match_count == 1 => Ok(chess_move),
        (Some(_), _) => {
            let moves = candidates.iter().filter(is_matching).filter(|chess_move| chess_move.promotion() == promotion);
            Err(MoveError::Ambiguous { candidates: List::or(moves.map(|chess_move| position.san(*chess_move))) })
        }
        (None, Some(from)) if promotion.is_none() => Err(MoveError::NeedsPromotion { from, to }),
        (None, Some(_)) => Err(MoveError::Illegal(IllegalMove::InvalidPromotion)),
        (None, None) => {
            let origins =
                from.filter(|from| !position.us().contains(*from)).map_or(origins & position.our(role), Bitboard::from);
            let reasons = origins.into_iter().map(|from| explain_illegal_move(position, from, to));
            let most_plausible = reasons.max_by_key(|reason| reason.get_plausibility());
            Err(MoveError::Illegal(
                most_plausible.unwrap_or(IllegalMove::NoMatchingPiece { color: position.turn(), role }),
            ))
        }
    }
}

/// Reads a move as typed, in any letter case. `bc4` is the pawn's capture if there is one, else the bishop's move.
pub fn read_typed(position: &Position, text: &str) -> Result<Move, MoveError> {
    let text = normalize_move_text(text);
    let without_digits = text.trim_start_matches(|character: char| character.is_ascii_digit());
    let text = if without_digits.starts_with('.') { without_digits.trim_start_matches('.') } else { &text };
    let lower = text.to_ascii_lowercase();
    let mut capitalized = lower.clone();
    if let Some(first) = capitalized.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    // "Bxc4" with a pinned bishop must not turn into the pawn's capture.
    let starts_with_square = lower.get(..2).is_some_and(|start| start.parse::<Square>().is_ok());
    let spellings = if text.starts_with('B') && !starts_with_square {
        [text, &capitalized, text]
    } else {
        [text, &lower, &capitalized]
    };
    let get_priority = |result: &Result<Move, MoveError>| match result {
        Ok(_) => 0,
        Err(MoveError::Ambiguous { .. } | MoveError::NeedsPromotion { .. }) => 1,
        Err(MoveError::Illegal(reason)) => 5 - reason.get_plausibility(),
        Err(MoveError::InvalidSyntax) => 6,
    };
    spellings
        .into_iter()
        .map(|spelling| read(position, spelling))
        .min_by_key(get_priority)
        .unwrap_or(Err(MoveError::InvalidSyntax))
}

/// Parses `moves` from `start`. Returns the final position and the moves, or `None` if any move is invalid.
pub fn replay(start: &Position, moves: impl IntoIterator<Item = impl AsRef<str>>) -> Option<(Position, Vec<Move>)> {
    let mut position = start.clone();
    let moves = moves
        .into_iter()
        .map(|text| read(&position, text.as_ref()).ok().inspect(|chess_move| position.play_unchecked(*chess_move)));
    let moves = moves.collect::<Option<_>>()?;
    Some((position, moves))
}
