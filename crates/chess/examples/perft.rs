//! Counts the ways to play a few moves from the start.

use tabiya_chess::{Position, prelude::*};

fn perft(position: &Position, depth: u32) -> usize {
    match depth {
        0 => 1,
        _ => position.legal_moves().into_iter().map(|m| perft(&position.after(m), depth - 1)).sum(),
    }
}

fn main() {
    for (depth, known) in [(1, 20), (2, 400), (3, 8_902), (4, 197_281)] {
        let counted = perft(&Position::default(), depth);
        println!("depth {depth}: {counted}");
        assert_eq!(counted, known);
    }
}
