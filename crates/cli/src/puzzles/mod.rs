//! `tabiya puzzles`.

pub mod file;
mod import;
mod mine;
mod models;
pub mod packs;
mod plural;

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::Result;
use serde_json::json;

use crate::{engine::built_in::load_human_model, exit_status::ExitStatus};
use file::ParsedPuzzle;

#[derive(clap::Subcommand)]
pub enum PuzzleCommand {
    /// Print the themes of each row of a Lichess puzzle file
    Tag {
        /// CSV, packed with zstd or not, or - for standard input
        file: PathBuf,
    },
    /// Print how hard each row is for people, judged from its FEN and moves alone
    Rate { file: PathBuf },
    /// Find puzzles in games. Run it again to go on where it stopped
    Mine(mine::MiningOptions),
    /// Add a Lichess puzzle file to a site's bank
    Import(import::PuzzleImportOptions),
    /// Print the shipped bank as a Lichess puzzle file
    Export,
}

fn print_rows(path: &Path, format_row: impl Fn(ParsedPuzzle) -> Result<String> + Sync) -> Result<ExitStatus> {
    let mut output = io::BufWriter::new(io::stdout().lock());
    let status = file::process_puzzles(path, false, format_row, |text| Ok(writeln!(output, "{text}")?))?;
    output.flush()?;
    Ok(status)
}

pub fn run_puzzle_command(command: &PuzzleCommand, json: bool) -> Result<ExitStatus> {
    match command {
        PuzzleCommand::Tag { file } => {
            let tagger = models::load_tagger()?;
            print_rows(file, |ParsedPuzzle { puzzle, start, moves }| {
                let id = puzzle.id;
                let themes = tagger.find_themes(&start, &moves)?;
                Ok(if json {
                    json!({ "id": id, "themes": themes }).to_string()
                } else {
                    format!("{id} {}", themes.join(" "))
                })
            })
        }
        PuzzleCommand::Rate { file } => {
            let difficulty_model = models::load_difficulty_model()?;
            let human_model = load_human_model()?;
            print_rows(file, |ParsedPuzzle { puzzle, start, moves }| {
                let id = puzzle.id;
                let rating = difficulty_model.predict_rating(&human_model, &start, &moves);
                Ok(if json { json!({ "id": id, "rating": rating }).to_string() } else { format!("{id} {rating}") })
            })
        }
        PuzzleCommand::Mine(options) => mine::mine_puzzles(options),
        PuzzleCommand::Import(options) => import::import_puzzles(options),
        PuzzleCommand::Export => packs::export_puzzles(json).map(ExitStatus::from),
    }
}
