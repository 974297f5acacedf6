//! `tabiya why`.

use std::io::{self, Write};

use anyhow::{Context, Result};
use serde_json::json;
use tabiya_chess::{Tree, fen, movetext, notation};
use tabiya_coach::explanation::{Explanation, ExplanationKind, explain_move};
use tabiya_patterns::Library;
use tabiya_tutor::judge::EngineQuery;

use crate::verdicts::VerdictCache;

pub fn run_why(fen: &str, move_text: &str, engine: Option<String>, json: bool) -> Result<()> {
    let position = fen::read(fen)?;
    let played = notation::read_typed(&position, move_text).with_context(|| format!("cannot play \"{move_text}\""))?;
    let verdicts = VerdictCache::open(engine);
    let search_line = |query| {
        let evaluation = verdicts.evaluate_query(&query)?.pop().context("the engine gave no line")?;
        anyhow::Ok(evaluation.to_principal_variation(&position))
    };
    let played_line = search_line(EngineQuery::for_move(&position, played))?;
    let best_line = search_line(EngineQuery::for_best_moves(&position, &[], 1))?;
    let reason = explain_move(Library::shipped(), &position, &played_line, &best_line);
    let output = match (reason, json) {
        (None, false) => format!("{} is a good move.", position.san(played)),
        (None, true) => json!({ "move": position.uci(played) }).to_string(),
        (Some(reason), false) => {
            let start = if reason.kind == ExplanationKind::Allows { position.after(played) } else { position };
            format!("{}\n{}", reason.cause, movetext::write(&Tree::of_line(&start, &reason.line)))
        }
        (Some(reason), true) => {
            json!({ "move": position.uci(played), "reason": Explanation::from_reason(&position, &reason) }).to_string()
        }
    };
    writeln!(io::stdout(), "{output}")?;
    Ok(())
}
