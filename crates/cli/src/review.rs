//! `tabiya review`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tabiya_chess::{Color, pgn::Entry};
use tabiya_coach::review::{DEFAULT_NODE_BUDGET, GameReview, MoveJudgement, ReviewReport};

use crate::{
    engine::{EngineOptions, SharedEngines},
    games,
};

#[derive(clap::Args)]
pub struct ReviewOptions {
    /// PGN, or - for standard input
    file: PathBuf,
    /// The engine's nodes for each move. A doubtful one gets many times more
    #[arg(long, default_value_t = DEFAULT_NODE_BUDGET, value_parser = clap::value_parser!(u64).range(1_000..))]
    nodes: u64,
    #[command(flatten)]
    engine: EngineOptions,
}

fn encode_judgement((ply, judgement): (usize, &MoveJudgement)) -> Value {
    let MoveJudgement { played, better, class, score, reason, .. } = judgement;
    let mut object = json!({ "ply": ply + 1, "move": played, "class": class, "best": better.first(), "score": score });
    if let Some(reason) = reason {
        object["reason"] = json!(reason);
    }
    object
}

fn encode_report(report: &ReviewReport) -> Value {
    let moves: Vec<_> = report.iter_judgements().map(encode_judgement).collect();
    let [white, black] = [Color::White, Color::Black].map(|color| report.compute_accuracy(color));
    json!({ "moves": moves, "accuracy": { "white": white, "black": black } })
}

/// Returns `false` if a game of the input is invalid.
pub fn run_review(options: &ReviewOptions, json: bool) -> Result<bool> {
    options.engine.configure_threads();
    let engines = SharedEngines::start(options.engine.command.as_deref())?;
    let review_game = |Entry { game, .. }: &Entry| {
        let mut review = GameReview::new(&game.tree, options.nodes);
        engines.with_engine(|engine| {
            while let Some(request) = review.get_next_request() {
                let lines = engine.search(request)?.lines;
                review.handle_line(lines.into_iter().next().context("the engine gave no score")?);
            }
            Ok(())
        })?;
        let report = review.build_report();
        if json {
            return anyhow::Ok(encode_report(&report).to_string());
        }
        let mut game = game.clone();
        report.annotate_tree(&mut game.tree);
        Ok(game.to_pgn())
    };
    games::process_games(&options.file, review_game, |number, text| {
        Ok(writeln!(io::stdout(), "{}", text.with_context(|| format!("game {number}"))?)?)
    })
}
