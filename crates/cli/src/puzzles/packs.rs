//! The shipped bank, and `tabiya puzzles export`.

use std::io::{self, Write};

use anyhow::Result;
use tabiya_puzzles::{
    Puzzle,
    bank::{PackBuilder, PuzzleBank, PuzzlePack, SHIPPED_SOURCE},
    file::{CsvLayout, HEADER},
};
use tabiya_storage::records::puzzle::decode_pack;

fn load_shipped_puzzles() -> Result<Vec<Puzzle>> {
    let packs = crate::input::list_shipped_files("puzzles/own")
        .filter(|file| file.path().extension().is_some_and(|extension| extension == "json"))
        .map(|pack| decode_pack(&pack.path().display().to_string(), pack.contents_utf8().unwrap_or_default()));
    let mut puzzles = packs.collect::<Result<Vec<_>, _>>()?.concat();
    puzzles.sort_by(|one, other| one.id.cmp(&other.id));
    Ok(puzzles)
}

/// Returns the shipped bank, with every pack loaded.
pub fn load_shipped_bank() -> Result<PuzzleBank> {
    let mut builder = PackBuilder::new(SHIPPED_SOURCE);
    let mut bank = PuzzleBank::default();
    let full_packs: Vec<PuzzlePack> =
        load_shipped_puzzles()?.into_iter().filter_map(|puzzle| builder.add_puzzle(puzzle)).collect();
    let (partial_packs, bands) = builder.finish();
    for (path, puzzles) in full_packs.into_iter().chain(partial_packs) {
        bank.insert_pack(&path, puzzles);
    }
    bank.bands = bands;
    Ok(bank)
}

pub fn export_puzzles(json: bool) -> Result<()> {
    let mut output = io::BufWriter::new(io::stdout().lock());
    if !json {
        writeln!(output, "{HEADER}")?;
    }
    for puzzle in load_shipped_puzzles()? {
        writeln!(
            output,
            "{}",
            if json { serde_json::to_string(&puzzle)? } else { CsvLayout::default().format_row(&puzzle) }
        )?;
    }
    output.flush()?;
    Ok(())
}
