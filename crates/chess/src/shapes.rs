//! Arrows and circles, as PGN comments write them: `[%cal Ge2e4]`, `[%csl Rd5]`.

use std::fmt;

use shakmaty::Square;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    Green,
    Red,
    Blue,
    Yellow,
    /// An engine's first choice, and its others. These two are never written to a file.
    Best,
    Other,
}

impl Brush {
    const ALL: [Brush; 4] = [Brush::Green, Brush::Red, Brush::Blue, Brush::Yellow];

    pub const fn name(self) -> &'static str {
        match self {
            Brush::Green => "green",
            Brush::Red => "red",
            Brush::Blue => "blue",
            Brush::Yellow => "yellow",
            Brush::Best => "best-move",
            Brush::Other => "other-move",
        }
    }

    const fn letter(self) -> u8 {
        self.name().as_bytes()[0].to_ascii_uppercase()
    }
}

/// An arrow, or a circle when both ends are one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub brush: Brush,
    pub from: Square,
    pub to: Square,
}

impl Shape {
    pub const fn arrow(brush: Brush, from: Square, to: Square) -> Shape {
        Shape { brush, from, to }
    }

    pub const fn circle(brush: Brush, square: Square) -> Shape {
        Shape { brush, from: square, to: square }
    }

    pub fn is_circle(self) -> bool {
        self.from == self.to
    }

    /// Reads `Ge2e4` or `Rd5`.
    pub fn read(text: &str) -> Option<Shape> {
        let (letter, squares) = text.trim().as_bytes().split_first()?;
        let brush = Brush::ALL.into_iter().find(|brush| brush.letter() == *letter)?;
        let (from, to) = squares.split_at_checked(2)?;
        let from = Square::from_ascii(from).ok()?;
        Some(Shape { brush, from, to: if to.is_empty() { from } else { Square::from_ascii(to).ok()? } })
    }

    /// Drawing a shape again rubs it out; drawing it in another colour repaints it.
    pub fn toggle(self, shapes: &mut Vec<Shape>) {
        let drawn = shapes.contains(&self);
        shapes.retain(|other| (other.from, other.to) != (self.from, self.to));
        if !drawn {
            shapes.push(self);
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(self.brush.letter()), self.from)?;
        if self.is_circle() { Ok(()) } else { self.to.fmt(f) }
    }
}
