//! How hard a puzzle is for people: a small network, trained on Lichess's ratings by `training/difficulty.py`.
//!
//! Its most informative inputs come from the model of human play: how likely each move of the solution is to be found.

use tabiya_chess::{Move, Position, prelude::*};
use tabiya_patterns::PositionLine;
use tabiya_search::{
    evaluation::material,
    human::{
        Model, Situation, eighths,
        features::{OF_MOVE, OF_POSITION},
    },
    weights::{self, BadWeights, Matrix, relu},
};

/// The model's root-mean-square error, as `./run bench` measures it.
pub const MODEL_RATING_ERROR: f64 = 220.0;
const SOLVER_RATINGS: [u32; 3] = [900, 1500, 2200];
/// A move's features, its role, its surprisal for each solver rating, its rank, and the position's features.
const STEP_FEATURE_COUNT: usize = OF_MOVE + 6 + SOLVER_RATINGS.len() + 3 + OF_POSITION;
const LINE_FEATURE_COUNT: usize = 3 * SOLVER_RATINGS.len() + 11;
pub const INPUT_COUNT: usize = 4 * STEP_FEATURE_COUNT + OF_MOVE + LINE_FEATURE_COUNT;
const HIDDEN_SIZE: usize = 128;
const TOP_SIZE: usize = 32;

struct SolutionStepFeatures {
    features: Vec<f32>,
    /// The features of the likeliest other move.
    alternative: Vec<f32>,
    surprisals: [f32; SOLVER_RATINGS.len()],
}

fn describe_step(human: &Model, line: &PositionLine, ply: usize) -> Option<SolutionStepFeatures> {
    let position = line.position(ply);
    let played = line.played(ply + 1)?;
    let situation = |rating| Situation { position, last: [line.played(ply), line.played(ply - 1)], rating };
    let moves = situation(0).moves();
    let solution_index = moves.iter().position(|described| described.m == played)?;
    let chances = SOLVER_RATINGS.map(|rating| human.chances(&situation(rating), &moves));
    let surprisals = chances.each_ref().map(|chances| -chances[solution_index].max(1e-5).ln() / 3.0);
    let median_probabilities = &chances[1];
    let alternative = (0..moves.len())
        .filter(|index| *index != solution_index)
        .max_by(|one, other| median_probabilities[*one].total_cmp(&median_probabilities[*other]));
    let rank =
        median_probabilities.iter().filter(|probability| **probability > median_probabilities[solution_index]).count();
    let mut features: Vec<f32> = eighths(&moves[solution_index].numbers).collect();
    features.extend((1..=6).map(|role| f32::from(played.role() as usize == role)));
    features.extend(surprisals);
    features.extend([
        (rank as f32).ln_1p(),
        alternative.map_or(0.0, |alternative| median_probabilities[alternative]),
        moves.len() as f32 / 30.0,
    ]);
    features.extend(eighths(&situation(SOLVER_RATINGS[1]).numbers()));
    Some(SolutionStepFeatures {
        features,
        alternative: alternative
            .map_or(vec![0.0; OF_MOVE], |alternative| eighths(&moves[alternative].numbers).collect()),
        surprisals,
    })
}

/// Returns the network's inputs: the first, second, last and hardest moves, the likeliest alternative to the first,
/// and features of the whole line.
pub fn compute_inputs(human: &Model, start: &Position, moves: &[Move]) -> Vec<f32> {
    let line = PositionLine::new(start, moves);
    let steps: Vec<SolutionStepFeatures> =
        (1..moves.len()).step_by(2).filter_map(|ply| describe_step(human, &line, ply)).collect();
    let hardest = steps.iter().max_by(|one, other| one.surprisals[1].total_cmp(&other.surprisals[1]));
    let selected_steps = [steps.first(), steps.get(1), steps.last(), hardest];
    let mut inputs: Vec<f32> = selected_steps
        .into_iter()
        .flat_map(|step| step.map_or(vec![0.0; STEP_FEATURE_COUNT], |step| step.features.clone()))
        .collect();
    inputs.extend(steps.first().map_or(vec![0.0; OF_MOVE], |step| step.alternative.clone()));
    for solver in 0..SOLVER_RATINGS.len() {
        let total: f32 = steps.iter().map(|step| step.surprisals[solver]).sum();
        inputs.extend([total.min(8.0), total.sqrt(), (-3.0 * total).exp()]);
    }
    let end = line.position(moves.len());
    let get_solver_material =
        |ply: usize| (material(line.position(ply)) * if ply % 2 == 1 { 1 } else { -1 }) as f32 / 500.0;
    let min_material = (1..=moves.len()).map(get_solver_material).fold(f32::MAX, f32::min);
    let check_count = (2..=moves.len()).step_by(2).filter(|ply| line.position(*ply).is_check()).count();
    inputs.extend((1..=6).map(|length| f32::from(steps.len() >= length)));
    inputs.extend([
        f32::from(end.is_checkmate()),
        get_solver_material(moves.len()) - get_solver_material(1),
        min_material - get_solver_material(1),
        get_solver_material(moves.len()),
    ]);
    inputs.push(steps.len().saturating_sub(check_count).min(6) as f32 / 2.0);
    inputs
}

pub struct DifficultyModel {
    hidden: Matrix,
    top: Matrix,
    /// The top layer's biases, and the weights of its outputs.
    last: Matrix,
}

impl DifficultyModel {
    pub fn from_bytes(bytes: &[u8]) -> Result<DifficultyModel, BadWeights> {
        let [hidden, top, last] =
            weights::read(bytes, [(INPUT_COUNT, HIDDEN_SIZE), (HIDDEN_SIZE, TOP_SIZE), (2, TOP_SIZE)])?;
        Ok(DifficultyModel { hidden, top, last })
    }

    pub fn predict_rating(&self, human: &Model, start: &Position, moves: &[Move]) -> u32 {
        let mut hidden = [0.0; HIDDEN_SIZE];
        let mut top = [0.0; TOP_SIZE];
        self.hidden.add_product(compute_inputs(human, start, moves), &mut hidden);
        self.last.add_row(0, 1.0, &mut top);
        self.top.add_product(relu(&hidden), &mut top);
        let output: f32 = relu(&top).zip(self.last.row(1)).map(|(value, weight)| value * weight).sum();
        // Lichess rates no puzzle below 400.
        (1400.0 + 500.0 * output).clamp(400.0, 3000.0).round() as u32
    }
}
