//! `tabiya analyse`.

use std::{
    io::{self, Write},
    path::Path,
};

use anyhow::{Result, bail};
use rayon::prelude::*;
use serde_json::json;
use tabiya_chess::{Position, Status, StatusDescription, Tree, fen, movetext};
use tabiya_engines::{Limit, Request, SearchOutcome, SearchResult};

use crate::{
    engine::{BlockingEngine, EngineOptions, SharedEngines},
    exit_status::ExitStatus,
    input,
};

const DEFAULT_NODE_LIMIT: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct AnalyseOptions {
    /// A position, or - for one a line on standard input
    fen: String,
    /// Search this many positions [default: 1000000]
    #[arg(long, group = "limit")]
    nodes: Option<u64>,
    /// Search to this depth
    #[arg(long, group = "limit")]
    depth: Option<u32>,
    /// Search for this many milliseconds
    #[arg(long, group = "limit")]
    time: Option<u64>,
    /// How many of the best moves to show
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    lines: u8,
    #[command(flatten)]
    engine: EngineOptions,
}

pub fn analyse_positions(options: &AnalyseOptions, json: bool) -> Result<ExitStatus> {
    let text = if options.fen == "-" { input::read_text(Path::new("-"), 16 << 20)? } else { options.fen.clone() };
    let mut positions = Vec::new();
    for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
        match fen::read(line) {
            Ok(position) => positions.push(position),
            Err(error) => bail!("line {}: {error}", index + 1),
        }
    }
    let engines = SharedEngines::start(options.engine.command.as_deref())?;
    let chunk_size = positions.len().div_ceil(options.engine.configure_threads()).max(1);
    let analyse_position = |position| engines.with_engine(|engine| format_analysis(engine, position, options, json));
    let results: Vec<Vec<Result<String>>> =
        positions.par_chunks(chunk_size).map(|chunk| chunk.iter().map(analyse_position).collect()).collect();
    let mut is_success = true;
    for result in results.into_iter().flatten() {
        match result {
            Ok(text) => writeln!(io::stdout(), "{text}")?,
            Err(error) => {
                print_diagnostic!("tabiya: {error}");
                is_success = false;
            }
        }
    }
    Ok(is_success.into())
}

fn format_analysis(
    engine: &mut BlockingEngine,
    position: &Position,
    options: &AnalyseOptions,
    json: bool,
) -> Result<String> {
    let limit = options.depth.map(Limit::Depth).or(options.time.map(Limit::Millis));
    let mut request =
        Request::new(1, position, &[], limit.unwrap_or(Limit::Nodes(options.nodes.unwrap_or(DEFAULT_NODE_LIMIT))))?;
    request.lines = options.lines.into();
    request.fresh = true;
    let SearchResult { outcome, lines, .. } = engine.search(request)?;
    let best = if let SearchOutcome::Move(best) = outcome { Some(best) } else { None };
    if json {
        let uci = |moves: &[_]| moves.iter().map(|m| position.uci(*m)).collect::<Vec<_>>();
        let lines: Vec<_> = lines
            .iter()
            .map(|line| json!({ "score": line.score, "depth": line.depth, "moves": uci(&line.moves) }))
            .collect();
        return Ok(json!({ "fen": position.fen(), "best": best.map(|m| position.uci(m)), "lines": lines }).to_string());
    }
    let mut text = match outcome {
        SearchOutcome::Move(best) => format!("Best: {}", position.san(best)),
        SearchOutcome::NoLegalMove => StatusDescription::new(Status::of(position, [].iter()), position).to_string(),
        SearchOutcome::Resigned => "The engine resigns.".to_owned(),
        SearchOutcome::ResultClaimed { winner: None } => "The engine claims a draw.".to_owned(),
        SearchOutcome::ResultClaimed { winner: Some(_) } => "The engine claims a win.".to_owned(),
    };
    for line in lines {
        text += &format!(
            "\n{:>7}  depth {:<3} {}",
            line.score.to_string(),
            line.depth,
            movetext::write(&Tree::of_line(position, &line.moves))
        );
    }
    Ok(text)
}
