//! An on-disk cache of an engine's answers to the lesson checker.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
    sync::{Mutex, OnceLock},
};

use anyhow::{Result, anyhow, bail};
use serde::{Deserialize, Serialize};
use tabiya_chess::{Move, prelude::*};
use tabiya_engines::{Limit, Request, Score};
use tabiya_tutor::judge::{EngineQuery, MoveEvaluation};

use crate::{
    engine::{SharedEngines, lock},
    output::append::RecordFile,
};

/// The number in the name is the version of [`CacheEntry`] and of its key.
const CACHE_FILE: &str = "tabiya/verdicts-3.ndjson";
/// An ending of five to this many pieces gets four times the nodes.
const MAX_ENDING_PIECES: usize = 8;

/// One line of the cache file.
#[derive(Serialize, Deserialize)]
struct CacheEntry {
    key: String,
    lines: Vec<LineRecord>,
}

#[derive(Clone, Serialize, Deserialize)]
struct LineRecord {
    score: CachedScore,
    moves: Vec<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum CachedScore {
    #[serde(rename = "cp")]
    Centipawns(i32),
    #[serde(rename = "mate")]
    Mate(i32),
}

impl LineRecord {
    fn from_evaluation(evaluation: &MoveEvaluation) -> LineRecord {
        let score = match evaluation.score {
            Score::Cp(centipawns) => CachedScore::Centipawns(centipawns),
            Score::Mate(moves) => CachedScore::Mate(moves),
        };
        LineRecord { score, moves: evaluation.moves.clone() }
    }

    fn to_evaluation(&self) -> MoveEvaluation {
        let score = match self.score {
            CachedScore::Centipawns(centipawns) => Score::Cp(centipawns),
            CachedScore::Mate(moves) => Score::Mate(moves),
        };
        MoveEvaluation { score, moves: self.moves.clone(), reason: None }
    }
}

fn format_cache_key(engine_name: &str, request: &Request) -> Result<String> {
    let Limit::Nodes(nodes) = request.limit else { bail!("the lesson checker's searches must have a node limit") };
    let format_moves = |moves: &[Move]| moves.iter().map(|m| request.start().uci(*m)).collect::<Vec<_>>().join(" ");
    Ok(format!(
        "engine={engine_name};nodes={nodes};lines={};fen={};moves={};only={}",
        request.lines,
        request.start().fen(),
        format_moves(request.moves()),
        format_moves(&request.only)
    ))
}

fn append_entry(path: &Path, entry: &CacheEntry) -> Result<()> {
    path.parent().map(fs::create_dir_all).transpose()?;
    RecordFile::open_blocking(path)?.append_record((serde_json::to_string(entry)? + "\n").as_bytes())
}

/// Shared by threads. No engine starts before the first query.
pub struct VerdictCache {
    command: Option<String>,
    /// The engine pool, and the name that its engines report.
    engines: OnceLock<Result<(SharedEngines, String)>>,
    entries: Mutex<HashMap<String, Vec<LineRecord>>>,
    /// `None` if there is no cache directory, or after a failed write.
    path: Mutex<Option<PathBuf>>,
}

impl VerdictCache {
    /// An unreadable file or line is a cache miss.
    pub fn open(command: Option<String>) -> VerdictCache {
        let path = dirs::cache_dir().map(|directory| directory.join(CACHE_FILE));
        let content = path.as_ref().and_then(|path| fs::read(path).ok()).unwrap_or_default();
        let entries = content
            .split(|byte| *byte == b'\n')
            .filter_map(|line| serde_json::from_slice(line).ok())
            .map(|CacheEntry { key, lines }| (key, lines))
            .collect();
        VerdictCache { command, engines: OnceLock::new(), entries: Mutex::new(entries), path: Mutex::new(path) }
    }

    pub fn evaluate_query(&self, query: &EngineQuery) -> Result<Vec<MoveEvaluation>> {
        let start_engines = || {
            let engines = SharedEngines::start(self.command.as_deref())?;
            engines.with_engine(|engine| Ok(engine.get_identity().name.clone())).map(|name| (engines, name))
        };
        let (engines, name) = self.engines.get_or_init(start_engines).as_ref().map_err(|error| anyhow!("{error:#}"))?;
        let Some(mut request) = query.to_request(1) else { return Ok(Vec::new()) };
        let piece_count = request.position().board().occupied().count();
        if let (Limit::Nodes(nodes), 5..=MAX_ENDING_PIECES) = (&mut request.limit, piece_count) {
            *nodes *= 4;
        }
        let key = format_cache_key(name, &request)?;
        if let Some(lines) = lock(&self.entries).get(&key) {
            return Ok(lines.iter().map(LineRecord::to_evaluation).collect());
        }
        let evaluations =
            MoveEvaluation::from_lines(&request, &engines.with_engine(|engine| engine.search(request.clone()))?.lines);
        self.insert_entry(CacheEntry { key, lines: evaluations.iter().map(LineRecord::from_evaluation).collect() });
        Ok(evaluations)
    }

    fn insert_entry(&self, entry: CacheEntry) {
        let mut path = lock(&self.path);
        if let Some(Err(error)) = path.as_deref().map(|path| append_entry(path, &entry)) {
            print_diagnostic!("tabiya: the engine's answers are not cached: {error:#}");
            *path = None;
        }
        lock(&self.entries).insert(entry.key, entry.lines);
    }
}
