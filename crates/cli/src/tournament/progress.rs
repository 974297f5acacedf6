//! What a match prints on standard error while it runs.

use std::time::{Duration, Instant};

use tabiya_chess::pgn::Game;
use tabiya_engines::tournament::{Standings, Tournament, TournamentGameResult};

const STANDINGS_INTERVAL: Duration = Duration::from_secs(10);

pub struct ProgressPrinter<'a> {
    tournament: &'a Tournament,
    last_standings_time: Instant,
}

pub fn format_game_count(count: usize) -> String {
    format!("{count} {}", if count == 1 { "game" } else { "games" })
}

impl<'a> ProgressPrinter<'a> {
    pub fn new(tournament: &'a Tournament) -> ProgressPrinter<'a> {
        ProgressPrinter { tournament, last_standings_time: Instant::now() }
    }

    /// Prints a finished game, preceded by the standings if they are due.
    pub fn print_game(&mut self, game_index: u32, game: &Game, result: &TournamentGameResult) {
        if self.last_standings_time.elapsed() > STANDINGS_INTERVAL {
            self.last_standings_time = Instant::now();
            print_diagnostic!("\n{}\n", self.tournament.compute_standings());
        }
        let plan = &self.tournament.plan;
        let pairing = plan.get_pairing(game_index);
        print_diagnostic!(
            "Game {} of {}: {} – {}, {}. {}",
            game_index + 1,
            plan.count_games(),
            plan.participants[pairing.white].name,
            plan.participants[pairing.black].name,
            game.result(),
            result.final_comment
        );
    }
}

/// The counts include the games of earlier runs.
pub fn print_forfeits(standings: &Standings) {
    for row in standings.rows.iter().filter(|row| row.forfeits > 0) {
        print_diagnostic!("{} lost {} by failing, or on time.", row.name, format_game_count(row.forfeits as usize));
    }
}
