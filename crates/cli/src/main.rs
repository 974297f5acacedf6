//! The `tabiya` command.

// `eprintln!` panics if standard error is closed.
#![deny(clippy::print_stderr)]

#[macro_use]
mod diagnostic;

mod analyse;
mod author;
mod console;
mod engine;
mod exit_status;
mod games;
mod input;
mod learn;
mod lessons;
mod output;
mod patterns;
mod position;
mod predict;
mod puzzles;
mod quiz;
mod review;
mod selfplay;
mod serve;
mod solve;
mod tablebase;
mod tournament;
mod train;
mod verdicts;
mod why;

use std::{path::PathBuf, process::ExitCode};

use clap::{Parser, Subcommand};
use engine::EngineOptions;
use exit_status::ExitStatus;
use games::Format;

/// The Tabiya chess toolkit
#[derive(Parser)]
#[command(version)]
struct Cli {
    /// Print one JSON object per line
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print the normal form of a FEN, an EPD record or a link to a position
    Fen {
        /// The text, or - for one position a line on standard input
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Count the positions reached after DEPTH moves
    Perft {
        /// X-FEN or Shredder-FEN, or - for one position a line on standard input
        fen: String,
        #[arg(value_parser = clap::value_parser!(u32).range(0..=20))]
        depth: u32,
    },
    /// Print the games of PGN or EPD files in PGN export format
    Pgn {
        /// Files, packed with zstd or not, or - for standard input
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// Only check every move
        #[arg(long)]
        check: bool,
    },
    /// Print the records of EPD files, or the last position of each game, as EPD
    Epd {
        /// Files, or - for standard input
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// Ask an engine for the best moves
    Analyse(analyse::AnalyseOptions),
    /// Say what a move allows or misses
    Why {
        fen: String,
        #[arg(value_name = "MOVE")]
        played: String,
        #[command(flatten)]
        engine: EngineOptions,
    },
    /// Print games with each error marked and explained
    Review(review::ReviewOptions),
    /// Search the main lines of games for a pattern
    Find {
        /// A pattern's name, a condition, or a file whose last pattern is meant
        pattern: String,
        /// PGN or EPD, or - for standard input
        file: PathBuf,
    },
    /// List patterns, and test each on its examples and near misses
    Patterns {
        /// Pattern files; the shipped library by default
        files: Vec<PathBuf>,
    },
    /// Run an EPD suite with one of Tabiya's own engines, or any other
    Solve(solve::SolveOptions),
    /// Prove a mate: every key, each defence, and the answer to it
    Mate(solve::MateOptions),
    /// Be a UCI engine, for other chess programs
    Uci {
        /// A search such as planner, or an opponent such as human-1200
        #[arg(default_value = "human")]
        name: String,
        /// Makes an opponent's moves repeatable
        #[arg(long)]
        seed: Option<u64>,
    },
    /// Print games between two of Tabiya's own engines
    Selfplay(selfplay::SelfPlayOptions),
    /// Print the move that a human of the mover's rating would most likely play
    Predict {
        /// PGN, or - for standard input
        file: PathBuf,
    },
    /// Prepare the training of the models
    #[command(subcommand)]
    Train(train::TrainingCommand),
    /// Work with puzzle files
    #[command(subcommand)]
    Puzzles(puzzles::PuzzleCommand),
    /// Give an assessment to an engine, or to simulated learners
    Quiz(quiz::QuizOptions),
    /// Work with lesson and quiz files
    #[command(subcommand)]
    Lessons(Lessons),
    /// Take a lesson or a quiz on a board of text
    Learn(learn::LearnOptions),
    /// Play a match or a tournament between engines, and print the standings
    Match(tournament::MatchOptions),
    /// Call the modules' functions by name, or run a scenario
    Console(console::ConsoleOptions),
    /// Serve the site on this computer
    Serve(serve::ServeOptions),
}

#[derive(Subcommand)]
enum Lessons {
    /// Replay every line, prove every goal, and report faults by file and line
    Check(lessons::check::Options),
    /// Turn a Lichess study, annotated games or an EPD suite into lesson files
    Import(author::Import),
    /// Print a lesson as a study in PGN
    Export {
        /// A file, the id of a shipped lesson, or - for standard input
        file: PathBuf,
    },
    /// Teach simulated learners by the tutor's advice, beside the fixed order
    Simulate {
        #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=100_000))]
        learners: u32,
    },
}

impl Command {
    /// Returns true if the command's only product is its standard output, so that a reader may stop early.
    /// The others write files, or give a verdict in their exit code.
    fn is_filter(&self) -> bool {
        !matches!(
            self,
            Command::Console(_)
                | Command::Lessons(Lessons::Check(_) | Lessons::Import(_))
                | Command::Match(_)
                | Command::Patterns { .. }
                | Command::Puzzles(puzzles::PuzzleCommand::Import(_) | puzzles::PuzzleCommand::Mine(_))
                | Command::Serve(_)
                | Command::Train(_)
        )
    }
}

#[allow(clippy::useless_conversion)] // Commands return `()`, `bool` or `ExitStatus`.
fn run_command(command: Command, json: bool) -> anyhow::Result<ExitStatus> {
    Ok(match command {
        Command::Fen { text } => position::print_fen(&text.join(" "), json)?.into(),
        Command::Perft { fen, depth } => position::print_perft(&fen, depth, json)?.into(),
        Command::Pgn { files, .. } | Command::Epd { files } if json => {
            games::convert_files(&files, Format::Json)?.into()
        }
        Command::Pgn { files, check } => {
            games::convert_files(&files, if check { Format::Check } else { Format::Pgn })?.into()
        }
        Command::Epd { files } => games::convert_files(&files, Format::Epd)?.into(),
        Command::Analyse(options) => analyse::analyse_positions(&options, json)?.into(),
        Command::Lessons(Lessons::Check(options)) => lessons::check::check_lessons(options, json)?.into(),
        Command::Lessons(Lessons::Simulate { learners }) => lessons::simulate::run_simulation(learners, json)?.into(),
        Command::Lessons(Lessons::Import(options)) => author::import_lessons(&options, json)?.into(),
        Command::Lessons(Lessons::Export { file }) => author::export_lesson(&file)?.into(),
        Command::Why { fen, played, engine } => why::run_why(&fen, &played, engine.command, json)?.into(),
        Command::Review(options) => review::run_review(&options, json)?.into(),
        Command::Find { pattern, file } => patterns::find_matches(&pattern, &file, json)?.into(),
        Command::Patterns { files } => patterns::check_patterns(&files, json)?.into(),
        Command::Puzzles(command) => puzzles::run_puzzle_command(&command, json)?.into(),
        Command::Quiz(options) => quiz::run_quiz(&options, json)?.into(),
        Command::Solve(options) => solve::solve_suite(&options, json)?.into(),
        Command::Mate(options) => solve::prove_mate(&options, json)?.into(),
        Command::Uci { name, seed } => engine::built_in::run_uci_command(&name, seed)?.into(),
        Command::Selfplay(options) => selfplay::run_self_play(&options)?.into(),
        Command::Predict { file } => predict::predict_moves(&file, json)?.into(),
        Command::Train(command) => train::run_training_command(&command)?.into(),
        Command::Learn(options) => learn::run_learn(options)?.into(),
        Command::Match(options) => tournament::run_match(&options, json)?.into(),
        Command::Console(options) => console::run_console(&options, json)?.into(),
        Command::Serve(options) => serve::run_server(options)?.into(),
    })
}

fn main() -> ExitCode {
    let Cli { json, command } = Cli::parse();
    let is_filter = command.is_filter();
    let result = run_command(command, json);
    // A signal can end the input early, and that must not look like success.
    let result = if is_filter { result } else { output::interrupt::defer_signals().map_err(Into::into).and(result) };
    match result {
        Ok(ExitStatus::Success) => ExitCode::SUCCESS,
        Ok(ExitStatus::Failure) => ExitCode::FAILURE,
        Err(error) if output::stream::is_broken_pipe(&error) => {
            if is_filter {
                return ExitCode::SUCCESS;
            }
            print_diagnostic!("tabiya: the output was closed before the command finished: {error:#}");
            ExitCode::FAILURE
        }
        Err(error) => {
            print_diagnostic!("tabiya: {error:#}");
            ExitCode::FAILURE
        }
    }
}
