//! The options of `tabiya puzzles mine`.

use std::path::PathBuf;

use crate::engine::EngineOptions;

#[derive(clap::Args)]
pub struct MiningOptions {
    /// PGN, or - for standard input
    pub file: PathBuf,
    /// The puzzle file to add to. The games already mined are listed beside it
    #[arg(long, value_name = "FILE.csv", default_value = "puzzles.csv")]
    pub out: PathBuf,
    /// The cheap search's nodes. With 0 the engine looks at every position, which finds harder puzzles
    #[arg(long, value_name = "NODES", default_value_t = 400)]
    pub screen: u64,
    /// Screen with the engine, and keep only solutions that the model of human play is unlikely to find
    #[arg(long, conflicts_with_all = ["screen", "only"])]
    pub hard: bool,
    /// Also try this many other moves that people would play in each position
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub branches: usize,
    /// Look only where the position, or a move in it, matches a pattern: its name, a condition or a file. It is the fast way to rare motifs
    #[arg(long, value_name = "PATTERN")]
    pub only: Option<String>,
    /// The engine's nodes for each move of a solution
    #[arg(long, default_value_t = 60_000, value_parser = clap::value_parser!(u64).range(1_000..))]
    pub nodes: u64,
    /// Keep only puzzles with at least this rating
    #[arg(long, value_name = "RATING", default_value_t = 0)]
    pub min_rating: u32,
    /// Keep no puzzle with this theme, such as mateIn1. May be repeated
    #[arg(long, value_name = "THEME")]
    pub exclude_theme: Vec<String>,
    /// Keep at most this many puzzles in each band of 100 points
    #[arg(long, value_name = "N")]
    pub per_band: Option<usize>,
    /// Go past --per-band for a theme that has fewer puzzles than this
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub per_theme: usize,
    #[command(flatten)]
    pub engine: EngineOptions,
}
