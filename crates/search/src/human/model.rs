//! A small network that predicts human moves, trained on Lichess games by `training/human.py`.

use tabiya_chess::Move;

use super::features::{self, OF_MOVE, OF_POSITION, PLACES, POSTS, Situation};
use crate::weights::{self, BadWeights, Matrix, relu};

const VIEW: usize = 128;
const HIDDEN: usize = 64;
const TOP: usize = 32;

/// A view of the whole position feeds the scoring of each move.
pub struct Model {
    places: Matrix,
    context: Matrix,
    view: Matrix,
    /// The view's own liking for leaving, and for reaching, each post.
    likings: Matrix,
    posts: Matrix,
    numbers: Matrix,
    top: Matrix,
    /// The top layer's biases, and the weights of its outputs.
    last: Matrix,
}

/// Features are stored in eighths.
pub fn eighths(numbers: &[i8]) -> impl Iterator<Item = f32> {
    numbers.iter().map(|number| f32::from(*number) / 8.0)
}

fn dot(values: impl Iterator<Item = f32>, weights: &[f32]) -> f32 {
    values.zip(weights).map(|(value, weight)| value * weight).sum()
}

impl Model {
    pub fn read(bytes: &[u8]) -> Result<Model, BadWeights> {
        let shapes = [
            (PLACES, VIEW),
            (OF_POSITION, VIEW),
            (VIEW + OF_POSITION, HIDDEN),
            (2 * POSTS, VIEW),
            (2 * POSTS, HIDDEN),
            (OF_MOVE, HIDDEN),
            (HIDDEN, TOP),
            (2, TOP),
        ];
        let [places, context, view, likings, posts, numbers, top, last] = weights::read(bytes, shapes)?;
        Ok(Model { places, context, view, likings, posts, numbers, top, last })
    }

    /// Each legal move and its probability, the likeliest first.
    pub fn predict(&self, situation: &Situation<'_>) -> Vec<(Move, f32)> {
        let described = situation.moves();
        let mut moves: Vec<(Move, f32)> =
            described.iter().map(|described| described.m).zip(self.chances(situation, &described)).collect();
        moves.sort_by(|one, other| other.1.total_cmp(&one.1));
        moves
    }

    /// The probability of each of the situation's moves.
    pub fn chances(&self, situation: &Situation<'_>, moves: &[features::Described]) -> Vec<f32> {
        let (mut view, mut shared, context) = ([0.0; VIEW], [0.0; HIDDEN], situation.numbers());
        situation.places().into_iter().for_each(|place| self.places.add_row(place, 1.0, &mut view));
        self.context.add_product(eighths(&context), &mut view);
        self.view.add_product(relu(&view).chain(eighths(&context)), &mut shared);
        let score = |described: &features::Described| {
            let (mut hidden, mut top) = (shared, [0.0; TOP]);
            let posts = [described.posts[0], POSTS + described.posts[1]];
            posts.into_iter().for_each(|post| self.posts.add_row(post, 1.0, &mut hidden));
            self.numbers.add_product(eighths(&described.numbers), &mut hidden);
            self.last.add_row(0, 1.0, &mut top);
            self.top.add_product(relu(&hidden), &mut top);
            let liking: f32 = posts.into_iter().map(|post| dot(relu(&view), self.likings.row(post))).sum();
            dot(relu(&top), self.last.row(1)) + liking
        };
        let scores: Vec<f32> = moves.iter().map(score).collect();
        let most = scores.iter().copied().fold(f32::MIN, f32::max);
        let total: f32 = scores.iter().map(|score| (score - most).exp()).sum();
        scores.into_iter().map(|score| (score - most).exp() / total).collect()
    }
}
