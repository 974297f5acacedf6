//! The result of a review, as serializable data with moves in UCI.

use serde::{Deserialize, Serialize};
use tabiya_chess::{Color, NodeId, Position, Tree, movetext::glyph, notation};
use tabiya_engines::Score;
use tabiya_messages::{Localize, Message, message};

use crate::explanation::{Explanation, ExplanationCause};

const MAX_KEY_MOMENTS: usize = 5;
/// The maximum number of key moments of the class `Find`.
const MAX_KEY_FINDS: usize = 1;
/// The points of win% added to the priority of an error that has a concrete explanation.
const EXPLANATION_BONUS: f64 = 15.0;
/// Errors within this many plies that have the same better move are one key moment.
const DUPLICATE_DISTANCE: usize = 4;

/// Ordered by severity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Localize)]
#[serde(rename_all = "kebab-case")]
#[localize(prefix = "review-class")]
pub enum MoveClass {
    Forced,
    /// The best move after the opponent's mistake, other than a capture of the piece that moved.
    Find,
    Best,
    Good,
    /// The game is still won, but there was a mate in one or two.
    MissedMate,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl MoveClass {
    pub fn is_error(self) -> bool {
        self > MoveClass::Good
    }

    /// Returns whether it is an error other than an inaccuracy.
    pub fn is_serious_error(self) -> bool {
        self.is_error() && self != MoveClass::Inaccuracy
    }

    /// Returns the stable identifier, as in the CLI's JSON output.
    pub fn get_id(self) -> &'static str {
        match self {
            MoveClass::Forced => "forced",
            MoveClass::Find => "find",
            MoveClass::Best => "best",
            MoveClass::Good => "good",
            MoveClass::MissedMate => "missed-mate",
            MoveClass::Inaccuracy => "inaccuracy",
            MoveClass::Mistake => "mistake",
            MoveClass::Blunder => "blunder",
        }
    }

    fn get_glyph(self) -> Option<u8> {
        match self {
            MoveClass::Find => Some(glyph::GOOD),
            MoveClass::Inaccuracy => Some(glyph::DUBIOUS),
            MoveClass::Mistake => Some(glyph::MISTAKE),
            MoveClass::Blunder => Some(glyph::BLUNDER),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveClassCount {
    pub class: MoveClass,
    pub count: usize,
}

impl Localize for MoveClassCount {
    fn to_message(&self) -> Message {
        message!("review-class-count", class = self.class.get_id(), count = self.count)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MoveJudgement {
    pub played: String,
    /// The engine's move, followed by its line if `class` is an error.
    pub better: Vec<String>,
    pub class: MoveClass,
    pub win_percent_loss: f64,
    /// White's score after the move, or `None` if the game is over.
    pub score: Option<Score>,
    /// White's win% after the move.
    pub win_percent: f64,
    pub reason: Option<Explanation>,
}

impl MoveJudgement {
    fn compute_priority(&self) -> f64 {
        let is_explained = self.reason.as_ref().is_some_and(Explanation::is_concrete);
        self.win_percent_loss + if is_explained { EXPLANATION_BONUS } else { 0.0 }
    }

    /// Returns the explanation as a PGN comment. `position` precedes the move.
    fn format_comment(&self, position: &Position) -> Option<String> {
        let explanation = self.reason.as_ref()?;
        if explanation.is_concrete() {
            return Some(explanation.text.clone());
        }
        let better_move = self.better.first().and_then(|uci| notation::read(position, uci).ok());
        Some(ExplanationCause::Unexplained { better_move: better_move.map(|m| position.san(m)) }.to_string())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ReviewReport {
    pub white_first: bool,
    /// One for each ply; `None` until it is judged.
    pub moves: Vec<Option<MoveJudgement>>,
}

impl ReviewReport {
    /// Returns each judged move with its zero-based ply.
    pub fn iter_judgements(&self) -> impl Iterator<Item = (usize, &MoveJudgement)> {
        self.moves.iter().enumerate().filter_map(|(ply, judgement)| Some((ply, judgement.as_ref()?)))
    }

    pub fn iter_side_judgements(&self, color: Color) -> impl Iterator<Item = (usize, &MoveJudgement)> {
        let moves_first = color == Color::from_white(self.white_first);
        self.iter_judgements().filter(move |(ply, _)| ply.is_multiple_of(2) == moves_first)
    }

    /// Returns the judgement of the move before `ply`.
    pub(super) fn get_previous_judgement(&self, ply: usize) -> Option<&MoveJudgement> {
        self.moves.get(ply.checked_sub(1)?)?.as_ref()
    }

    /// Returns 0 to 100: the midpoint of the arithmetic and harmonic means of Lichess's accuracy for each move.
    /// Returns `None` if `color` has no judged move.
    pub fn compute_accuracy(&self, color: Color) -> Option<u32> {
        let accuracies: Vec<f64> = self
            .iter_side_judgements(color)
            .map(|(_, judgement)| (103.1668 * (-0.04354 * judgement.win_percent_loss).exp() - 3.1668).clamp(1.0, 100.0))
            .collect();
        let move_count = accuracies.len() as f64;
        let arithmetic_mean = accuracies.iter().sum::<f64>() / move_count;
        let harmonic_mean = move_count / accuracies.iter().map(|accuracy| 1.0 / accuracy).sum::<f64>();
        (!accuracies.is_empty()).then(|| ((arithmetic_mean + harmonic_mean) / 2.0).round() as u32)
    }

    /// Returns the nonzero counts of the errors and finds of `color`, in display order.
    pub fn count_notable_moves(&self, color: Color) -> Vec<MoveClassCount> {
        let count_class = |class| MoveClassCount {
            class,
            count: self.iter_side_judgements(color).filter(|(_, judgement)| judgement.class == class).count(),
        };
        [MoveClass::Blunder, MoveClass::Mistake, MoveClass::MissedMate, MoveClass::Inaccuracy, MoveClass::Find]
            .into_iter()
            .map(count_class)
            .filter(|moves| moves.count > 0)
            .collect()
    }

    /// Returns the plies of the worst errors and the best find of `color`, in ascending order.
    pub fn select_key_moments(&self, color: Color) -> Vec<usize> {
        let finds = self.iter_side_judgements(color).filter(|(_, judgement)| judgement.class == MoveClass::Find);
        let mut plies: Vec<usize> = finds.map(|(ply, _)| ply).collect();
        plies.sort_by_key(|ply| self.get_previous_judgement(*ply).map(|mistake| -mistake.compute_priority() as i32));
        plies.truncate(MAX_KEY_FINDS);

        let mut errors: Vec<_> =
            self.iter_side_judgements(color).filter(|(_, judgement)| judgement.class.is_serious_error()).collect();
        errors.sort_by(|(_, left), (_, right)| right.compute_priority().total_cmp(&left.compute_priority()));
        for (ply, error) in errors {
            let is_duplicate = |selected_ply: &usize| {
                selected_ply.abs_diff(ply) <= DUPLICATE_DISTANCE
                    && self.moves[*selected_ply].as_ref().is_some_and(|selected| {
                        selected.class.is_error() && selected.better.first() == error.better.first()
                    })
            };
            if plies.len() < MAX_KEY_MOMENTS && !plies.iter().any(is_duplicate) {
                plies.push(ply);
            }
        }
        plies.sort_unstable();
        plies
    }

    /// Returns the node of each reviewed move, up to the first that `tree` no longer has.
    pub fn find_nodes(&self, tree: &Tree) -> Vec<NodeId> {
        let find_child = |node: &mut NodeId, judgement: &Option<MoveJudgement>| {
            *node = match judgement {
                Some(judgement) => tree.child(*node, notation::read(&tree[*node].position, &judgement.played).ok()?)?,
                None => tree[*node].next()?,
            };
            Some(*node)
        };
        self.moves.iter().scan(Tree::ROOT, find_child).collect()
    }

    /// Adds an evaluation to each move, and a glyph, a comment and the better line to each error. Idempotent.
    pub fn annotate_tree(&self, tree: &mut Tree) {
        for (node, judgement) in self.find_nodes(tree).into_iter().zip(&self.moves) {
            let (Some(judgement), Some(parent)) = (judgement, tree[node].parent()) else { continue };
            if let Some(score) = judgement.score {
                tree[node].notes.set_command("eval", score.in_pgn());
            }
            // An existing move assessment takes precedence.
            if tree[node].glyphs.iter().all(|glyph| *glyph > glyph::DUBIOUS) {
                tree[node].glyphs.extend(judgement.class.get_glyph());
            }
            if let Some(comment) = judgement.format_comment(&tree[parent].position) {
                append_comment_once(tree, node, &comment);
                let (_, line) = notation::replay(&tree[parent].position, &judgement.better).unwrap_or_default();
                line.into_iter().fold(parent, |id, m| tree.play(id, m));
            }
        }
    }
}

fn append_comment_once(tree: &mut Tree, node: NodeId, comment: &str) {
    if !tree[node].notes.text.contains(comment) {
        tree[node].notes.add(comment);
    }
}
