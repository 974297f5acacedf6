//! A board as text.

use tabiya_chess::{Color, File, Piece, Position, Rank, Square, prelude::*};

fn get_figurine(piece: Piece) -> char {
    let figurines = piece.color.fold_wb(['♙', '♘', '♗', '♖', '♕', '♔'], ['♟', '♞', '♝', '♜', '♛', '♚']);
    figurines[usize::from(piece.role) - 1]
}

/// Draws `position` with `orientation` at the bottom. Without figurines, White's pieces are capital letters.
pub fn format_diagram(position: &Position, orientation: Color, uses_figurines: bool) -> String {
    let mut files = File::ALL;
    let mut ranks = Rank::ALL;
    if orientation.is_white() {
        ranks.reverse();
    } else {
        files.reverse();
    }
    let mut text = String::new();
    for rank in ranks {
        text.extend([rank.char(), ' ']);
        for file in files {
            let piece = position.board().piece_at(Square::from_coords(file, rank));
            text.extend([' ', piece.map_or('.', if uses_figurines { get_figurine } else { Piece::char })]);
        }
        text.push('\n');
    }
    text.push_str("  ");
    text.extend(files.into_iter().flat_map(|file| [' ', file.char()]));
    text
}
