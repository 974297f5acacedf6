//! Syzygy tables, as an oracle for the lesson checker.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use shakmaty::Chess;
use shakmaty_syzygy::{Tablebase, Wdl};
use tabiya_chess::prelude::*;
use tabiya_engines::Score;
use tabiya_tutor::judge::{EngineQuery, MoveEvaluation};

pub struct SyzygyTables(Tablebase<Chess>);

impl SyzygyTables {
    pub fn open(directory: &Path) -> Result<SyzygyTables> {
        let mut tables = Tablebase::new();
        let table_count =
            tables.add_directory(directory).with_context(|| format!("cannot read {}", directory.display()))?;
        ensure!(table_count > 0, "there are no Syzygy tables in {}", directory.display());
        Ok(SyzygyTables(tables))
    }

    /// Returns the best move and its result, or `None` if the tables do not cover the position.
    pub fn evaluate_query(&self, query: &EngineQuery) -> Option<MoveEvaluation> {
        let request = query.to_request(1)?;
        let position =
            Some(request.position()).filter(|position| position.board().occupied().count() <= self.0.max_pieces())?;
        let score_move = |m| {
            let score = match self.0.probe_wdl_after_zeroing(position.after(m).as_chess()?).ok()? {
                Wdl::Loss => 1000,
                Wdl::Win => -1000,
                _ => 0,
            };
            Some((score, m))
        };
        let moves = position.legal_moves().into_iter().filter(|m| request.only.is_empty() || request.only.contains(m));
        let (score, m) =
            moves.map(score_move).collect::<Option<Vec<_>>>()?.into_iter().max_by_key(|(score, _)| *score)?;
        Some(MoveEvaluation { score: Score::Cp(score), moves: vec![position.uci(m)], reason: None })
    }
}
