//! `tabiya match`. The PGN file is its only record, so a run that was killed resumes from it.

mod journal;
mod options;
mod progress;

use std::{ops::ControlFlow, sync::Mutex};

use anyhow::Result;
pub use options::MatchOptions;
use pollster::block_on;
use tabiya_chess::pgn::Game;
use tabiya_engines::{
    EngineLauncher,
    tournament::{Tournament, TournamentError, TournamentGameResult, TournamentPlan, TournamentResults},
};

use crate::{
    engine::{SystemLauncher, lock},
    output::{stream::print_summary, target::check_output_path},
};
use journal::Journal;
use progress::{ProgressPrinter, format_game_count, print_forfeits};

/// Returns `plan` as release 0.1.0 saw it, whose checksums omit option files and served engines.
fn create_legacy_plan(plan: &TournamentPlan, launcher: &dyn EngineLauncher) -> TournamentPlan {
    let mut legacy_plan = plan.clone();
    for participant in &mut legacy_plan.participants {
        participant.build = launcher.compute_checksum(&participant.spec.address, &[]);
    }
    legacy_plan
}

fn open_tournament(options: &MatchOptions, launcher: &dyn EngineLauncher) -> Result<(Tournament, Option<Journal>)> {
    let Some(path) = &options.pgn else {
        return Ok((Tournament::new(options.build_plan(launcher)?, TournamentResults::new()), None));
    };
    check_output_path(path, options.openings.as_deref())?;
    let plan = options.build_plan(launcher)?;
    let (journal, results) = Journal::open(path, &plan, &create_legacy_plan(&plan, launcher))?;
    if !results.is_empty() {
        print_diagnostic!("Resuming after {}.", format_game_count(results.len()));
    }
    let mut tournament = Tournament::new(plan, results);
    tournament.event_name.clone_from(&journal.event_name);
    Ok((tournament, Some(journal)))
}

/// Plays on `worker_count` threads. Returns the first worker's error, after every worker has exited.
fn run_workers(
    tournament: &Tournament,
    launcher: &SystemLauncher,
    journal: Option<Journal>,
    worker_count: usize,
) -> Result<(), TournamentError<anyhow::Error>> {
    let journal = journal.map(Mutex::new);
    let printer = Mutex::new(ProgressPrinter::new(tournament));
    let save_game = async |game_index: u32, game: &Game, result: &TournamentGameResult| {
        if let Some(journal) = &journal {
            lock(journal).append_game(game)?;
        }
        lock(&printer).print_game(game_index, game, result);
        Ok(())
    };
    let run_worker = || block_on(tournament.run_worker(launcher, |_| ControlFlow::Continue(()), &save_game));
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..worker_count).map(|_| scope.spawn(run_worker)).collect();
        threads
            .into_iter()
            .try_for_each(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

pub fn run_match(options: &MatchOptions, is_json: bool) -> Result<()> {
    let launcher = SystemLauncher::new();
    let (mut tournament, journal) = open_tournament(options, &launcher)?;
    tournament.date = Some(chrono::Utc::now().date_naive().to_string().replace('-', "."));
    tournament.tolerances = options.get_tolerances();
    let job_count = options.jobs.map_or_else(rayon::current_num_threads, usize::from);
    let outcome = run_workers(&tournament, &launcher, journal, job_count.min(tournament.plan.count_games() as usize));
    let standings = tournament.compute_standings();
    print_summary(&if is_json { serde_json::to_string(&standings)? } else { standings.to_string() })?;
    print_forfeits(&standings);
    if options.pgn.is_some() && matches!(outcome, Err(TournamentError::GameAborted { .. })) {
        print_diagnostic!(
            "The match has stopped. Its games are saved, and the same command resumes it with the same engines."
        );
    }
    Ok(outcome?)
}
