//! `tabiya selfplay`: seeded games between Tabiya's own engines, as input for puzzle mining.

use std::io::{self, Write};

use anyhow::{Context, Result};
use rayon::prelude::*;
use tabiya_chess::{
    Color, Position, Status, Tree,
    pgn::{Game, get_player_tag},
    prelude::*,
};
use tabiya_engines::{Limit, Request};
use tabiya_search::evaluation::material;

use crate::engine::built_in::create_engine;

#[derive(clap::Args)]
pub struct SelfPlayOptions {
    /// Two of Tabiya's own engines, such as human-800. They take White in turn
    #[arg(num_args = 2, required = true, value_name = "NAME")]
    names: Vec<String>,
    #[arg(long, default_value_t = 2)]
    games: u64,
    /// The budget of each move, for a search
    #[arg(long, default_value_t = 10_000)]
    nodes: u64,
    /// A side resigns once it has been this many pawns behind for three moves
    #[arg(long, value_name = "PAWNS")]
    resign: Option<u8>,
    /// The same seed gives the same games
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// Returns the game, and White's half-points.
fn play_game(options: &SelfPlayOptions, round: u64) -> Result<(Game, u64)> {
    let mut game = Game::new(Position::default());
    let mut node = Tree::ROOT;
    let get_name = |color: Color| &options.names[(round as usize + usize::from(color.is_black())) % 2];
    let seed = options.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ round << 32;
    let white = create_engine(get_name(Color::White), seed)?;
    let black = create_engine(get_name(Color::Black), seed)?;
    let is_lost = |tree: &Tree, node| {
        let is_behind =
            |id| options.resign.is_some_and(|pawns| material(&tree[id].position) <= -100 * i32::from(pawns));
        tree.ancestry(node).step_by(2).take(3).filter(|id| is_behind(*id)).count() == 3
    };
    while game.tree.status(node) == Status::Ongoing && !is_lost(&game.tree, node) {
        let (start, moves) = game.tree.history(node);
        let request = Request::new(0, start, &moves, Limit::Infinite)?;
        let outcome = request.position().turn().fold_wb(&white, &black).search(&request, options.nodes);
        node = game
            .tree
            .play(node, outcome.and_then(|outcome| outcome.line.first().copied()).context("the engine found no move")?);
    }
    let points = if game.tree.status(node).is_draw() { 1 } else { game.tree[node].position.turn().fold_wb(0, 2) };
    game.tags.set("Event", "Tabiya self-play");
    game.tags.set("Round", round + 1);
    Color::ALL.into_iter().for_each(|color| game.tags.set(get_player_tag(color), get_name(color)));
    game.tags.set("Result", ["0-1", "1/2-1/2", "1-0"][points as usize]);
    Ok((game, points))
}

pub fn run_self_play(options: &SelfPlayOptions) -> Result<()> {
    let mut half_points = 0;
    for first in (0..options.games).step_by(64) {
        let rounds = first..options.games.min(first + 64);
        let played: Vec<_> =
            rounds.clone().into_par_iter().map(|round| play_game(options, round)).collect::<Result<_>>()?;
        for (round, (game, points)) in rounds.zip(played) {
            half_points += if round % 2 == 0 { points } else { 2 - points };
            writeln!(io::stdout(), "{}", game.to_pgn())?;
        }
    }
    print_diagnostic!(
        "{} scored {} of {} against {}",
        options.names[0],
        half_points as f64 / 2.0,
        options.games,
        options.names[1]
    );
    Ok(())
}
