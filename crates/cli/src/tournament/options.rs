//! The arguments of `tabiya match`, and the plan that they describe.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pollster::block_on;
use tabiya_chess::pgn::Chunks;
use tabiya_engines::{
    EngineLauncher,
    tournament::{Adjudication, Opening, Participant, SearchLimit, Sprt, Tolerances, TournamentPlan, append_openings},
};

use crate::input;

const DEFAULT_GAME_COUNT: u32 = 2;
const DEFAULT_SPRT_GAME_COUNT: u32 = 100_000;
const DEFAULT_NODE_LIMIT: u64 = 10_000;

#[derive(clap::Args)]
pub struct MatchOptions {
    /// Two or more programs, URLs, or Tabiya's own engines such as planner
    #[arg(num_args = 2.., required = true, value_name = "COMMAND")]
    engines: Vec<String>,
    /// For each pair of engines [default: 2, or with --sprt as many as it takes]
    #[arg(long)]
    games: Option<u32>,
    /// For each move [default: 10000]
    #[arg(long, group = "limit", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Plies for each move
    #[arg(long, group = "limit", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Milliseconds for each move
    #[arg(long, group = "limit", value_parser = clap::value_parser!(u64).range(1..))]
    time: Option<u64>,
    /// Seconds for each side, and added with each move
    #[arg(long, group = "limit", value_name = "10+0.1", value_parser = parse_clock)]
    clock: Option<SearchLimit>,
    /// Milliseconds by which each move may exceed --time, for an engine behind a slow connection
    #[arg(long, value_name = "MS", default_value_t = Tolerances::default().latency_ms)]
    latency: u64,
    /// Seconds for which a search under --nodes or --depth may report no progress before it forfeits
    #[arg(long, value_name = "SECONDS", default_value_t = Tolerances::default().stall_timeout_ms / 1000)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    stall_timeout: u64,
    /// Adds each game to this file at once. The same command again plays only what it lacks
    #[arg(long, value_name = "OUT")]
    pub(super) pgn: Option<PathBuf>,
    /// EPD, or PGN of which 16 plies count. Each is played with both colours
    #[arg(long, value_name = "FILE")]
    pub(super) openings: Option<PathBuf>,
    /// The first engine plays each of the others, in place of a round robin
    #[arg(long)]
    gauntlet: bool,
    /// Call a win when both engines give this score for three moves
    #[arg(long, value_name = "CENTIPAWNS")]
    resign: Option<u32>,
    /// Call a draw when both stay within this score for eight moves, after move 40
    #[arg(long, value_name = "CENTIPAWNS")]
    draw: Option<u32>,
    /// Stop once the first engine's lead is shown to be one of these, in normalised Elo
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Take those bounds as plain Elo
    #[arg(long, requires = "sprt")]
    logistic: bool,
    /// An option for the engine with that number, from 1. May be repeated
    #[arg(long = "option", value_name = "NUMBER:NAME=VALUE", value_parser = parse_option_assignment)]
    option_assignments: Vec<OptionAssignment>,
    /// How many games to play at once [default: one a core]
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..))]
    pub(super) jobs: Option<u8>,
}

#[derive(Clone)]
struct OptionAssignment {
    /// Counts from 1.
    engine_number: usize,
    name: String,
    value: String,
}

fn parse_clock(text: &str) -> Result<SearchLimit> {
    let limit = if text.contains('+') { text.parse() } else { format!("{text}+0").parse() };
    limit.ok().context("write seconds, and then those added with each move, as in 10+0.1")
}

fn parse_option_assignment(text: &str) -> Result<OptionAssignment> {
    let (number, (name, value)) = text
        .split_once(':')
        .and_then(|(number, assignment)| Some((number, assignment.split_once('=')?)))
        .context("write it as 1:Hash=64")?;
    Ok(OptionAssignment { engine_number: number.parse()?, name: name.to_owned(), value: value.to_owned() })
}

fn read_openings(path: &Path) -> Result<Vec<Opening>> {
    let mut openings = Vec::new();
    for chunk in Chunks::new(input::open_with_progress(path)?) {
        let chunk = chunk.with_context(|| format!("cannot read {}", path.display()))?;
        append_openings(&mut openings, &chunk).with_context(|| path.display().to_string())?;
    }
    ensure!(!openings.is_empty(), "there are no games in {}", path.display());
    Ok(openings)
}

impl MatchOptions {
    pub(super) fn get_tolerances(&self) -> Tolerances {
        Tolerances { latency_ms: self.latency, stall_timeout_ms: 1000 * self.stall_timeout }
    }

    fn get_search_limit(&self) -> SearchLimit {
        self.clock
            .or(self.depth.map(SearchLimit::Depth))
            .or(self.time.map(SearchLimit::Millis))
            .unwrap_or(SearchLimit::Nodes(self.nodes.unwrap_or(DEFAULT_NODE_LIMIT)))
    }

    fn list_engine_options(&self, engine_number: usize) -> Vec<(String, String)> {
        let assignments = self.option_assignments.iter().filter(|assignment| assignment.engine_number == engine_number);
        assignments.map(|assignment| (assignment.name.clone(), assignment.value.clone())).collect()
    }

    /// Reads the openings, and starts each engine once to validate it and its options.
    pub(super) fn build_plan(&self, launcher: &dyn EngineLauncher) -> Result<TournamentPlan> {
        let engine_count = self.engines.len();
        for OptionAssignment { engine_number, name, .. } in &self.option_assignments {
            ensure!(
                (1..=engine_count).contains(engine_number),
                "--option {engine_number}:{name} needs an engine number from 1 to {engine_count}"
            );
        }
        let openings = self.openings.as_deref().map(read_openings).transpose()?.unwrap_or_default();
        let mut participants = Vec::new();
        for (number, command) in (1..).zip(&self.engines) {
            participants.push(block_on(Participant::register(launcher, command, self.list_engine_options(number)))?);
        }
        let default_game_count = if self.sprt.is_some() { DEFAULT_SPRT_GAME_COUNT } else { DEFAULT_GAME_COUNT };
        let plan = TournamentPlan {
            is_gauntlet: self.gauntlet,
            openings,
            adjudication: Adjudication { resign: self.resign, draw: self.draw },
            sprt: self.sprt.map(|sprt| Sprt { is_logistic: self.logistic, ..sprt }),
            ..TournamentPlan::new(participants, self.games.unwrap_or(default_game_count), self.get_search_limit())
        };
        plan.validate_counts()?;
        Ok(plan)
    }
}
