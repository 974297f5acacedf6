//! `tabiya train`: exports training data, and fits plan weights. `./run train` runs the whole pipeline.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use tabiya_chess::{
    Color, Move,
    pgn::{Entry, get_player_tag},
    prelude::*,
};
use tabiya_patterns::{
    PositionLine,
    plans::{ActivePlan, Playbook},
};
use tabiya_search::human::Situation;

use crate::{
    engine::built_in::load_human_model,
    exit_status::ExitStatus,
    games,
    output::{
        replace::{Replacement, commit_files, replace_file},
        target::check_output_path,
    },
    patterns,
    puzzles::file::{ParsedPuzzle, process_puzzles},
};
use tabiya_puzzles::difficulty;

#[derive(clap::Subcommand)]
pub enum TrainingCommand {
    /// Write each move of rated games as numbers, for training/human.py
    Moves { file: PathBuf, folder: PathBuf },
    /// Write each puzzle's rating and what the model is told of it, for training/difficulty.py
    Puzzles { file: PathBuf, out: PathBuf },
    /// Fit the promises of www/plans/tactics.plan to a Lichess puzzle file, in place
    Plans { file: PathBuf },
}

/// One name in ten is excluded from all training, as the test set of the benchmarks.
pub fn is_held_out(name: &str) -> bool {
    crc32fast::hash(name.as_bytes()) % 10 == 9
}

pub fn run_training_command(command: &TrainingCommand) -> Result<ExitStatus> {
    match command {
        TrainingCommand::Moves { file, folder } => export_move_features(file, folder),
        TrainingCommand::Puzzles { file, out } => export_puzzle_features(file, out),
        TrainingCommand::Plans { file } => fit_plan_weights(file),
    }
}

/// The maximum number of active features of a position: 32 pieces, and the four squares of the last two moves.
const MAX_ACTIVE_FEATURE_COUNT: usize = 36;

fn encode_move_features(situation: &Situation<'_>, played: Move, [positions, moves]: &mut [Vec<u8>; 2]) {
    let (described, mut places) = (situation.moves(), situation.places());
    let played_index = described.iter().position(|described| described.m == played).unwrap_or(0);
    places.resize(MAX_ACTIVE_FEATURE_COUNT, tabiya_search::human::features::PLACES);
    let encode_u16 =
        |numbers: &[usize]| numbers.iter().flat_map(|number| (*number as u16).to_le_bytes()).collect::<Vec<_>>();
    positions.extend(encode_u16(&[&[described.len(), played_index], &places[..]].concat()));
    positions.extend(situation.numbers().map(i8::cast_unsigned));
    for described in described {
        moves.extend(encode_u16(&described.posts));
        moves.extend(described.numbers.map(i8::cast_unsigned));
    }
}

fn export_move_features(path: &Path, output_directory: &Path) -> Result<ExitStatus> {
    let transform = |Entry { game, .. }: &Entry| {
        let mut bytes = [Vec::new(), Vec::new()];
        let is_usable = |color| {
            game.tags.known(&format!("{}Elo", get_player_tag(color))).is_some()
                && !is_held_out(game.tags.get(get_player_tag(color)).unwrap_or_default())
        };
        if Color::ALL.into_iter().all(is_usable) {
            crate::predict::list_situations(game)
                .for_each(|(situation, played)| encode_move_features(&situation, played, &mut bytes));
        }
        bytes
    };
    let create_file = |name| {
        let output_path = output_directory.join(name);
        check_output_path(&output_path, [path]).and_then(|()| Replacement::create(&output_path))
    };
    let mut files = [create_file("positions")?, create_file("moves")?];
    let status = games::process_games(path, transform, |_, bytes| {
        files.iter_mut().zip(bytes).try_for_each(|(file, bytes)| file.write_bytes(&bytes))
    })?;
    commit_files(files.into_iter().map(Replacement::finish).collect::<Result<_>>()?)?;
    Ok(status.into())
}

fn export_puzzle_features(path: &Path, output_path: &Path) -> Result<ExitStatus> {
    check_output_path(output_path, [path])?;
    let human = load_human_model()?;
    let mut file = Replacement::create(output_path)?;
    let transform = |ParsedPuzzle { puzzle, start, moves }| {
        let numbers = (!is_held_out(&puzzle.id))
            .then(|| [vec![puzzle.rating as f32], difficulty::compute_inputs(&human, &start, &moves)].concat());
        Ok(numbers.into_iter().flatten().flat_map(f32::to_le_bytes).collect::<Vec<_>>())
    };
    let status = process_puzzles(path, true, transform, |bytes| file.write_bytes(&bytes))?;
    commit_files(vec![file.finish()?])?;
    Ok(status)
}

/// The rules that each legal move matched, with the played move first, and 1 if the defender was to move.
type TrainingExample = (Vec<Vec<u16>>, usize);

fn list_decisions(book: &Playbook, puzzle: &PositionLine) -> Result<Vec<TrainingExample>> {
    let mut decisions = Vec::new();
    let mut active_plans: [Vec<ActivePlan>; 2] = Default::default();
    for ply in 1..puzzle.plies() {
        // As in the search, the first position comes with no last move.
        let create_entry = |index: usize| (puzzle.position(index).clone(), puzzle.played(index).filter(|_| index > 1));
        let mut line = PositionLine::from_entries((1.max(ply - 1)..=ply).map(create_entry).collect());
        let side = (ply + 1) % 2;
        let mut evaluator = book.create_evaluator(&mut line)?;
        let mut moves = puzzle.position(ply).legal_moves();
        moves.sort_by_key(|m| Some(*m) == puzzle.played(ply + 1));
        let mut matched_rules =
            moves.iter().map(|m| evaluator.consider(*m, &active_plans[side])).collect::<Result<Vec<_>, _>>()?;
        matched_rules.reverse();
        active_plans[0] =
            if side == 0 { evaluator.intents(&matched_rules[0]) } else { std::mem::take(&mut active_plans[0]) };
        decisions.push((
            matched_rules.into_iter().map(|rules| rules.into_iter().map(|rule| rule as u16).collect()).collect(),
            side,
        ));
    }
    Ok(decisions)
}

/// Maximises the likelihood of the moves that were played, under a softmax of each move's summed weights.
fn fit_weights(decisions: &[TrainingExample], rules: usize) -> Vec<[f32; 2]> {
    let (mut weights, mut squared_gradients) = (vec![[0.0_f32; 2]; rules], vec![[1.0_f32; 2]; rules]);
    for _ in 0..4 {
        let (mut losses, mut counts) = ([0.0; 2], [0.0_f64; 2]);
        for batch in decisions.chunks(64) {
            let mut gradients = vec![[0.0_f32; 2]; rules];
            for (moves, side) in batch {
                let odds: Vec<f32> = moves
                    .iter()
                    .map(|matched_rules| {
                        matched_rules.iter().map(|rule| weights[usize::from(*rule)][*side]).sum::<f32>().exp()
                    })
                    .collect();
                let total: f32 = odds.iter().sum();
                (losses[*side], counts[*side]) = (losses[*side] - f64::from(odds[0] / total).ln(), counts[*side] + 1.0);
                for (index, matched_rules) in moves.iter().enumerate() {
                    matched_rules.iter().for_each(|rule| {
                        gradients[usize::from(*rule)][*side] += f32::from(index == 0) - odds[index] / total
                    });
                }
            }
            for ((weight, squared_gradient), gradient) in weights
                .as_flattened_mut()
                .iter_mut()
                .zip(squared_gradients.as_flattened_mut())
                .zip(gradients.as_flattened())
            {
                *squared_gradient += gradient * gradient;
                *weight += 0.2 * gradient / squared_gradient.sqrt();
            }
        }
        print_diagnostic!("cross-entropy: attack {:.3}, defence {:.3}", losses[0] / counts[0], losses[1] / counts[1]);
    }
    weights
}

fn fit_plan_weights(path: &Path) -> Result<ExitStatus> {
    const FILE: &str = "www/plans/tactics.plan";
    /// Easier puzzles need no plan.
    const MIN_RATING: u32 = 1500;
    ensure!(Path::new(FILE).is_file(), "run this in a checkout: there is no {FILE} here");
    let book = patterns::load_playbook(&[])?;
    let mut examples = Vec::new();
    let transform = |ParsedPuzzle { puzzle, start, moves }| {
        if puzzle.rating < MIN_RATING || is_held_out(&puzzle.id) {
            Ok(Vec::new())
        } else {
            list_decisions(&book, &PositionLine::new(&start, &moves))
        }
    };
    let status = process_puzzles(path, true, transform, |decisions| {
        examples.extend(decisions);
        Ok(())
    })?;
    let mut lines: Vec<String> = fs::read_to_string(FILE)?.lines().map(str::to_owned).collect();
    for (rule, weights) in book.rules.iter().zip(fit_weights(&examples, book.rules.len())) {
        let [attack, defence] = weights.map(|weight| (10.0 * weight).round() as i32);
        if let Some(line) = lines.get_mut(rule.line - 1)
            && let Some((before, after)) = line.split_once("promise ")
        {
            let rest = after.trim_start_matches(|c: char| c.is_ascii_digit() || "-, ".contains(c));
            let defence = if defence == 0 { String::new() } else { format!(", {defence}") };
            *line = format!("{before}promise {attack}{defence} {rest}").trim_end().to_owned();
        }
    }
    replace_file(Path::new(FILE), (lines.join("\n") + "\n").as_bytes())?;
    Ok(status)
}
