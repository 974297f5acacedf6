//! Defines a pattern on top of the shipped ones, and looks for it along a game.

use tabiya_chess::{Position, notation};
use tabiya_patterns::{Library, PositionLine};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut library = Library::shipped().clone();
    library.read(
        r#"pattern knight-fork on move when let jumper = to & knight: jumper and fork says "The {jumper} forks.""#,
    )?;
    let start = Position::default();
    let (_, moves) = notation::replay(&start, "e4 e5 Nc3 Nc6 Nd5 Qh4 Nxc7+".split(' ')).ok_or("a move is illegal")?;
    let (pattern, mut line) =
        (library.get("knight-fork").ok_or("it is not defined")?, PositionLine::new(&start, &moves));
    let found = pattern.first_in(&mut line)?.ok_or("it does not match")?;
    println!("ply {}: {}", found.ply, pattern.describe_match(&line, &found));
    assert_eq!(found.ply, 7);
    Ok(())
}
