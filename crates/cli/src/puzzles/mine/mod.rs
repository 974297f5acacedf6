//! `tabiya puzzles mine`.

mod csv_file;
mod digest;
mod inventory;
mod options;
mod progress;

use std::{collections::HashSet, path::Path, sync::Mutex};

use anyhow::{Result, ensure};
use tabiya_chess::{Tree, pgn::Entry};
use tabiya_engines::{EngineLauncher, LOCAL};
use tabiya_puzzles::{Puzzle, mining::PuzzleMiner};

use super::{
    models::{load_difficulty_model, load_tagger},
    plural::format_count,
};
use crate::{
    engine::{SharedEngines, SystemLauncher, built_in::load_human_model, lock},
    exit_status::ExitStatus,
    games,
    output::target::check_output_path,
};
use csv_file::CsvFile;
use inventory::PuzzleInventory;
pub use options::MiningOptions;
use progress::ProgressFile;

enum GameOutcome {
    AlreadyMined,
    /// The game is listed in format 1.
    Legacy {
        key: String,
        legacy_key: String,
    },
    Mined {
        key: String,
        puzzles: Vec<Puzzle>,
    },
}

/// Returns the engine's command, its name, and the checksum of its files.
fn describe_engine(engines: &SharedEngines, command: Option<&str>) -> Result<String> {
    let checksum = SystemLauncher::new().compute_checksum(command.unwrap_or(LOCAL), &[]).unwrap_or(0);
    engines.with_engine(|engine| {
        Ok(format!("{} {} {checksum:08x}", engine.get_display_name(), engine.get_identity().name))
    })
}

/// Validates both output files before it changes either.
fn open_outputs(options: &MiningOptions, inventory: &mut PuzzleInventory) -> Result<(CsvFile, ProgressFile)> {
    let progress_path = options.out.with_added_extension("mined");
    for path in [&options.out, &progress_path] {
        check_output_path(path, options.only.iter().map(Path::new).chain([options.file.as_path()]))?;
    }
    // An existing list is locked first, so that no other run adds rows after they are read.
    let progress = progress_path.exists().then(|| ProgressFile::open(&progress_path)).transpose()?;
    let csv = CsvFile::read(&options.out, |puzzle| inventory.add_puzzle(puzzle))?;
    let mut progress = progress.map_or_else(|| ProgressFile::open(&progress_path), Ok)?;
    if csv.is_new || (inventory.ids.is_empty() && progress.expects_puzzles()) {
        progress.clear()?;
    }
    if csv.is_new {
        csv.append_puzzles(&[])?;
    }
    Ok((csv, progress))
}

pub fn mine_puzzles(options: &MiningOptions) -> Result<ExitStatus> {
    options.engine.configure_threads();
    let tagger = load_tagger()?;
    for theme in &options.exclude_theme {
        ensure!(tagger.has_theme(theme), "--exclude-theme: there is no theme \"{theme}\"; an example is mateIn1");
    }
    let only = options.only.as_deref().map(crate::patterns::resolve_pattern).transpose()?;
    let engines = SharedEngines::start(options.engine.command.as_deref())?;
    let settings = digest::describe_settings(options, &describe_engine(&engines, options.engine.command.as_deref())?)?;
    let mut inventory = PuzzleInventory::default();
    let (csv, mut progress) = open_outputs(options, &mut inventory)?;
    let mined_games = progress.get_mined_games(&inventory.ids);
    let inventory = Mutex::new(inventory);
    let miner = PuzzleMiner {
        required_pattern: only.as_ref(),
        tagger: &tagger,
        human_model: &*load_human_model()?,
        difficulty_model: &load_difficulty_model()?,
        screen_nodes: options.screen,
        branch_count: options.branches,
        engine_nodes: options.nodes,
        accepts_puzzle: &|puzzle| lock(&inventory).accepts_puzzle(puzzle, options),
    };
    // Format 1 predates these options.
    let is_legacy_command = !options.hard && options.min_rating == 0 && options.exclude_theme.is_empty();
    let mine_game = |Entry { game, .. }: &Entry| -> Result<GameOutcome> {
        let (start, moves) = game.tree.history(game.tree.end_of(Tree::ROOT));
        let key = digest::compute_game_key(&settings, start, &moves);
        if mined_games.keys.contains(&key) {
            return Ok(GameOutcome::AlreadyMined);
        }
        let legacy_key = digest::compute_legacy_key(options, start, &moves);
        if is_legacy_command && mined_games.legacy_keys.contains(&legacy_key) {
            return Ok(GameOutcome::Legacy { key, legacy_key });
        }
        let mut puzzles = engines.with_engine(|engine| {
            let search = &mut |request| engine.search(request).map(|result| result.lines);
            if options.hard {
                miner.mine_hard_puzzles(start, &moves, search)
            } else {
                miner.mine_puzzles(start, &moves, search)
            }
        })?;
        // Another thread may have filled a quota, or found the same puzzle, in the meantime.
        let mut inventory = lock(&inventory);
        puzzles.retain(|puzzle| {
            let is_accepted = inventory.accepts_puzzle(puzzle, options);
            if is_accepted {
                inventory.add_puzzle(puzzle);
            }
            is_accepted
        });
        Ok(GameOutcome::Mined { key, puzzles })
    };

    let mut game_count = 0;
    let mut puzzle_count = 0;
    let mut converted_keys = HashSet::new();
    let spinner = indicatif::ProgressBar::new_spinner();
    let is_input_valid = games::process_games(&options.file, mine_game, |_, outcome| {
        match outcome? {
            GameOutcome::AlreadyMined => {}
            GameOutcome::Legacy { key, legacy_key } => {
                progress.append_game(&key, &[])?;
                converted_keys.insert(legacy_key);
            }
            GameOutcome::Mined { key, puzzles } => {
                // The puzzles are saved first, so an interrupted run at worst mines this game again.
                if !puzzles.is_empty() {
                    csv.append_puzzles(&puzzles)?;
                }
                progress.append_game(&key, &puzzles)?;
                game_count += 1;
                puzzle_count += puzzles.len();
                spinner.set_message(format!(
                    "{} from {}",
                    format_count(puzzle_count, "puzzle"),
                    format_count(game_count, "game")
                ));
            }
        }
        Ok(())
    })?;
    spinner.finish_and_clear();
    let path = options.out.display();
    print_diagnostic!(
        "{} from {}; {path} has {}",
        format_count(puzzle_count, "new puzzle"),
        format_count(game_count, "new game"),
        lock(&inventory).ids.len()
    );
    if !converted_keys.is_empty() {
        progress.remove_legacy_keys(&converted_keys)?;
        print_diagnostic!(
            "Skipped {} that Tabiya 0.1.0 mined. It did not record --nodes, --engine, --per-band or --per-theme, so this \
             run's values are assumed. If they differ, delete {path}.mined and run this again.",
            format_count(converted_keys.len(), "game")
        );
    }
    Ok(is_input_valid.into())
}
