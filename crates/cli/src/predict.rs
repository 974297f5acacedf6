//! `tabiya predict`: the moves that people would play.

use std::{
    io::{self, Write},
    path::Path,
};

use anyhow::Result;
use serde_json::json;
use tabiya_chess::{
    Move, Tree,
    pgn::{Entry, Game, get_player_tag},
    prelude::*,
};
use tabiya_search::human::Situation;

use crate::{engine::built_in::load_human_model, exit_status::ExitStatus, games};

/// For a player whose game gives no rating.
const DEFAULT_RATING: u32 = 1500;
/// These plies are excluded from the accuracy.
const OPENING_PLY_COUNT: u32 = 10;

/// Returns each move of the main line, with the model's input for it.
pub fn list_situations(game: &Game) -> impl Iterator<Item = (Situation<'_>, Move)> {
    let tree = &game.tree;
    let mut last = [None; 2];
    let get_rating =
        |color| game.tags.get(&format!("{}Elo", get_player_tag(color))).and_then(|text| text.trim().parse().ok());
    tree.line_after(Tree::ROOT).map_while(move |id| {
        let (position, played) = (tree.before(id), tree[id].played?);
        let rating = get_rating(position.turn()).filter(|rating| *rating > 0).unwrap_or(DEFAULT_RATING);
        let situation = Situation { position, last, rating };
        last = [Some(played), last[0]];
        Some((situation, played))
    })
}

pub fn predict_moves(path: &Path, is_json: bool) -> Result<ExitStatus> {
    let model = load_human_model()?;
    let predict_game = |entry: &Entry| -> Vec<[String; 2]> {
        let predict_move = |(situation, played): (Situation<'_>, Move)| {
            let predicted = model.predict(&situation).first()?.0;
            Some(
                [played, predicted]
                    .map(|m| if is_json { situation.position.uci(m) } else { situation.position.san(m) }),
            )
        };
        list_situations(&entry.game).map_while(predict_move).collect()
    };
    let mut output = io::BufWriter::new(io::stdout().lock());
    let mut correct_count = 0;
    let mut scored_count = 0;
    let is_input_valid = games::process_games(path, predict_game, |game, predictions| {
        for ([played, predicted], ply) in predictions.into_iter().zip(1..) {
            if ply > OPENING_PLY_COUNT {
                scored_count += 1;
                correct_count += usize::from(played == predicted);
            }
            if is_json {
                writeln!(output, "{}", json!({ "game": game, "ply": ply, "played": played, "predicted": predicted }))?;
            } else {
                writeln!(output, "game {game}, ply {ply}: played {played}, predicted {predicted}")?;
            }
        }
        Ok(())
    })?;
    output.flush()?;
    print_diagnostic!("{correct_count} of {scored_count} moves after ply {OPENING_PLY_COUNT} were predicted");
    Ok(is_input_valid.into())
}
