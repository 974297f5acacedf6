//! Screen coordinates, measured in squares from the board's top left corner.

use tabiya_chess::{Color, Square};

pub type Point = (f64, f64);

/// Maps a square to the cell that shows it, or the reverse. A cell is named after the square it shows to White.
pub fn orient_square(square: Square, orientation: Color) -> Square {
    orientation.fold_wb(square, square.rotate_180())
}

/// Returns `None` if `column` or `row` is outside 0..8.
pub fn get_square_in_cell(column: i32, row: i32, orientation: Color) -> Option<Square> {
    let is_inside = (0..8).contains(&column) && (0..8).contains(&row);
    is_inside.then(|| orient_square(Square::new(((7 - row) * 8 + column) as u32), orientation))
}

pub fn get_square_at((x, y): Point, orientation: Color) -> Option<Square> {
    get_square_in_cell(x.floor() as i32, y.floor() as i32, orientation)
}

/// Returns the top left corner of `square`.
pub fn get_corner(square: Square, orientation: Color) -> Point {
    let cell = orient_square(square, orientation);
    (cell.file().to_u32().into(), 7.0 - f64::from(cell.rank().to_u32()))
}

pub fn get_centre(square: Square, orientation: Color) -> Point {
    let (x, y) = get_corner(square, orientation);
    (x + 0.5, y + 0.5)
}

/// Formats the CSS `translate` value of an element that is one square in size.
pub fn format_translation((x, y): Point) -> String {
    format!("{}% {}%", (x * 100.0) as i32, (y * 100.0) as i32)
}
