//! Proves a mate, and prints every defence with its answer.

use tabiya_chess::{fen, movetext};
use tabiya_search::mate::MateSearch;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let position = fen::read("kbK5/pp6/1P6/8/8/8/8/R7 w")?;
    let proof = MateSearch::new(1_000_000).proof(&position, 2).map_err(|_| "it ran out of nodes")?;
    println!("{}", movetext::write(&proof));
    assert!(movetext::write(&proof).starts_with("1. Ra6"));
    Ok(())
}
