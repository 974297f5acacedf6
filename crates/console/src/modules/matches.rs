//! Matches between engines, and their statistics.

use std::{cell::RefCell, convert::Infallible, ops::ControlFlow};

use tabiya_chess::pgn::Game;
use tabiya_engines::tournament::{
    Participant, Sprt, Standings, Tournament, TournamentGameResult, TournamentPlan, TournamentResults,
    statistics::ScoreHistogram,
};

use super::engine::resolve_address;
use crate::{
    error::{ConsoleError, Result},
    function,
    module::{Call, Component, Module, join_lines},
    syntax::split_items,
};

/// Parses the option at `index` as three counts of games, or five counts of pairs.
fn parse_counts(call: &Call<'_>, index: usize) -> Result<Vec<u32>> {
    let text = call.get_text(index);
    let counts: Option<Vec<u32>> =
        text.split([',', ' ']).filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect();
    counts.filter(|counts| matches!(counts.len(), 3 | 5)).ok_or(ConsoleError::InvalidCounts)
}

/// The games that finished remain available to `match.games` even if the match fails.
async fn play_match(call: Call<'_>) -> Result<Standings> {
    call.bench.last_match_pgn.clear();
    let games_per_pair = call.parse_number(0)?;
    let limit = call.get_text(1).parse()?;
    let mut participants = Vec::new();
    for name in split_items(&call.get_text(2), usize::MAX) {
        participants.push(Participant::register(call.host, &resolve_address(call.bench, name)?, Vec::new()).await?);
    }
    let is_gauntlet = call.component == "Gauntlet";
    let plan = TournamentPlan { is_gauntlet, ..TournamentPlan::new(participants, games_per_pair, limit) };
    plan.validate_counts()?;
    let tournament = Tournament::new(plan, TournamentResults::new());
    let games = RefCell::new(Vec::new());
    let save_game = async |_: u32, game: &Game, _: &TournamentGameResult| {
        games.borrow_mut().push(game.to_pgn());
        Ok::<_, Infallible>(())
    };
    let result = tournament.run_worker(call.host, |_| ControlFlow::Continue(()), save_game).await;
    call.bench.last_match_pgn = join_lines(games.take());
    result?;
    Ok(tournament.compute_standings())
}

pub static MATCHES: Module = Module {
    name: "MatchModule",
    alias: "match",
    summary: "Plays engines against each other, and weighs results",
    components: &[
        Component { name: "RoundRobin", summary: "Each plays each" },
        Component { name: "Gauntlet", summary: "The first plays each of the others" },
    ],
    functions: &[
        function!("play"("games", "limit", "engines") "Plays so many games for each pair, and gives the standings", |call| play_match(call).await?),
        function!("games"() "Gives the last match's games as PGN", |call| call.bench.last_match_pgn.clone()),
        function!("elo"("counts") "Gives Elo, its 95% error and the likelihood of superiority, from games lost, drawn and won, or from five numbers of pairs", |call| {
            let estimate = ScoreHistogram(&parse_counts(&call, 0)?).estimate_elo().ok_or(ConsoleError::UndefinedElo)?;
            format!(
                "Elo {:.2} ± {:.2}, nElo {:.2} ± {:.2}, LOS {:.2}%",
                estimate.elo, estimate.error, estimate.normalised, estimate.normalised_error, 100.0 * estimate.los
            )
        }),
        function!("sprt"("elo0", "elo1", "counts") "Gives the log-likelihood ratio for normalised bounds", |call| {
            let bounds: Sprt = format!("{},{}", call.get_text(0), call.get_text(1)).parse()?;
            format!("{:.2}", ScoreHistogram(&parse_counts(&call, 2)?).compute_llr(bounds))
        }),
    ],
};
