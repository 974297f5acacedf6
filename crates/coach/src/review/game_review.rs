//! The review state machine. It issues one engine request at a time, and does no I/O.
//!
//! A shallow pass runs backwards through the game, so that the engine's hash table holds the later positions. Only
//! doubtful moves are searched deeper.

use tabiya_chess::{Move, Position, Tree, prelude::*};
use tabiya_engines::{Limit, Line, Request, Score};
use tabiya_patterns::Library;

use super::report::{MoveClass, MoveJudgement, ReviewReport};
use crate::explanation::{
    BLUNDER_THRESHOLD, Explanation, ExplanationKind, INACCURACY_THRESHOLD, MISTAKE_THRESHOLD, PrincipalVariation,
    Reason, explain_move,
};

/// The nodes of a shallow search.
pub const DEFAULT_NODE_BUDGET: u64 = 3_000;
/// The maximum number of plies reviewed. The longest tournament game had 538.
const MAX_PLIES: usize = 1_200;
/// The nodes of a search that extends a line, as a multiple of the budget.
const EXTENSION_MULTIPLIER: u64 = 2;
/// A move that loses fewer points of win% is not searched again.
const RECHECK_THRESHOLD: f64 = 6.0;
/// A loss within this many points of `BLUNDER_THRESHOLD` gets a deep search.
const BLUNDER_MARGIN: f64 = 3.0;
/// The number of plies of a search's line that are reliable.
const RELIABLE_PLIES: usize = 3;
/// The number of reliable plies that each extension adds.
const EXTENSION_PLIES: usize = 2;
/// A line whose score changes by more points of win% when it is extended contains a bad move.
const MAX_SCORE_DRIFT: f64 = 9.0;
/// The number of plies to which lines are extended for a blunder that has no cause yet.
const MAX_EXTENDED_PLIES: usize = 9;
/// The minimum number of plies of the better line that an error's judgement has.
const MIN_BETTER_PLIES: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SearchEffort {
    Shallow,
    /// For any doubtful move.
    Medium,
    /// For a move near the blunder threshold, or whose cause is missing or unreliable.
    Deep,
}

impl SearchEffort {
    fn get_node_multiplier(self) -> u64 {
        match self {
            SearchEffort::Shallow => 1,
            SearchEffort::Medium => 6,
            SearchEffort::Deep => 36,
        }
    }
}

struct PositionAnalysis {
    variation: PrincipalVariation,
    effort: SearchEffort,
    reliable_plies: usize,
    /// An extension changed the score by more than `MAX_SCORE_DRIFT`.
    has_drifted: bool,
}

#[derive(Clone, Copy)]
enum PendingSearch {
    /// Searches the game's position before `ply`.
    Position { ply: usize, effort: SearchEffort },
    /// Searches the end of the reliable part of that position's line.
    Extension { ply: usize },
}

pub struct GameReview {
    positions: Vec<Position>,
    moves: Vec<Move>,
    /// One for each of `positions`.
    analyses: Vec<Option<PositionAnalysis>>,
    /// One for each of `moves`.
    judgements: Vec<Option<MoveJudgement>>,
    /// The plies whose analyses have changed since they were last judged.
    stale_plies: Vec<usize>,
    pending_search: Option<PendingSearch>,
    is_first_search: bool,
    node_budget: u64,
}

impl GameReview {
    /// The review ends before a null move, or a position that is not standard chess.
    pub fn new(tree: &Tree, node_budget: u64) -> GameReview {
        let nodes = tree.line_after(Tree::ROOT).take(MAX_PLIES).map(|id| &tree[id]);
        let (moves, later_positions): (Vec<Move>, Vec<Position>) =
            nodes.map_while(|node| Some((node.position.as_chess().and(node.played)?, node.position.clone()))).unzip();
        let positions = [vec![tree.start().clone()], later_positions].concat();
        let analyze_terminal_position = |position: &Position| {
            position.legal_moves().is_empty().then_some(PositionAnalysis {
                variation: PrincipalVariation { moves: Vec::new(), score: Score::Cp(0) },
                effort: SearchEffort::Deep,
                reliable_plies: 0,
                has_drifted: false,
            })
        };
        let mut review = GameReview {
            analyses: positions.iter().map(analyze_terminal_position).collect(),
            judgements: vec![None; moves.len()],
            positions,
            moves,
            stale_plies: Vec::new(),
            pending_search: None,
            is_first_search: true,
            node_budget,
        };
        review.pending_search = review.select_next_search().filter(|_| !review.moves.is_empty());
        review
    }

    /// Returns the pending engine request, or `None` if the review is complete.
    pub fn get_next_request(&self) -> Option<Request> {
        let (moves, multiplier) = match self.pending_search? {
            PendingSearch::Position { ply, effort } => (self.moves[..ply].to_vec(), effort.get_node_multiplier()),
            PendingSearch::Extension { ply } => {
                let analysis = self.analyses[ply].as_ref()?;
                let reliable_moves = &analysis.variation.moves[..analysis.reliable_plies];
                ([&self.moves[..ply], reliable_moves].concat(), EXTENSION_MULTIPLIER)
            }
        };
        let limit = Limit::Nodes(self.node_budget.saturating_mul(multiplier));
        let mut request = Request::new(0, &self.positions[0], &moves, limit).ok()?;
        // Clearing the hash table makes a review independent of earlier games.
        request.fresh = self.is_first_search;
        Some(request)
    }

    /// Takes the engine's best line for the pending request.
    pub fn handle_line(&mut self, line: Line) {
        match self.pending_search {
            Some(PendingSearch::Position { ply, effort }) => {
                let reliable_plies = line.moves.len().min(RELIABLE_PLIES);
                let score = line.score.for_side(self.positions[ply].turn());
                let variation = PrincipalVariation { score, moves: line.moves };
                self.analyses[ply] = Some(PositionAnalysis { variation, effort, reliable_plies, has_drifted: false });
                self.stale_plies.extend(ply.checked_sub(1).into_iter().chain([ply]));
            }
            Some(PendingSearch::Extension { ply }) => {
                if let Some(analysis) = &mut self.analyses[ply] {
                    let score = line.score.for_side(self.positions[ply].turn());
                    let drift = score.win_percent() - analysis.variation.score.win_percent();
                    analysis.has_drifted |= drift.abs() > MAX_SCORE_DRIFT;
                    analysis.variation.moves.splice(analysis.reliable_plies.., line.moves.iter().copied());
                    analysis.reliable_plies += line.moves.len().min(EXTENSION_PLIES);
                }
            }
            None => return,
        }
        self.is_first_search = false;
        self.pending_search = self.select_next_search();
    }

    /// Returns the judgements so far. The last ply is judged first.
    pub fn build_report(&self) -> ReviewReport {
        let mut moves = self.judgements.clone();
        for ply in 1..moves.len() {
            let punishes_mistake = self.moves[ply].to() != self.moves[ply - 1].to()
                && moves[ply - 1].as_ref().is_some_and(|previous| previous.class >= MoveClass::Mistake);
            if let Some(judgement) = &mut moves[ply]
                && punishes_mistake
                && judgement.class == MoveClass::Best
            {
                judgement.class = MoveClass::Find;
            }
        }
        ReviewReport { white_first: self.positions[0].turn().is_white(), moves }
    }

    fn select_next_search(&mut self) -> Option<PendingSearch> {
        while let Some(&ply) = self.stale_plies.last() {
            if let Some(search) = self.find_recheck(ply).or_else(|| self.judge_move(ply)) {
                return Some(search);
            }
            self.stale_plies.pop();
        }
        let ply = self.analyses.iter().rposition(Option::is_none)?;
        Some(PendingSearch::Position { ply, effort: SearchEffort::Shallow })
    }

    /// Returns the played and the best variation at `ply`, or `None` if either position is not analysed yet.
    fn get_variations(&self, ply: usize) -> Option<(PrincipalVariation, &PrincipalVariation)> {
        let best = &self.analyses[ply].as_ref()?.variation;
        let reply = &self.analyses.get(ply + 1)?.as_ref()?.variation;
        let mut played = PrincipalVariation::from_reply(self.moves[ply], reply);
        if self.positions[ply + 1].is_checkmate() {
            played.score = Score::Mate(1);
        }
        Some((played, best))
    }

    /// Returns the deeper search that the move at `ply` needs before it is judged.
    fn find_recheck(&self, ply: usize) -> Option<PendingSearch> {
        let (played, best) = self.get_variations(ply)?;
        let loss = played.compute_win_percent_loss(best);
        let loses_mate = matches!(best.score, Score::Mate(1..)) && !matches!(played.score, Score::Mate(1..));
        let is_doubtful = loss >= RECHECK_THRESHOLD || (loses_mate && loss >= INACCURACY_THRESHOLD);
        let is_borderline = (loss - BLUNDER_THRESHOLD).abs() < BLUNDER_MARGIN;
        let medium_search = self.find_deeper_search(ply, SearchEffort::Medium).filter(|_| is_doubtful);
        medium_search.or_else(|| self.find_deeper_search(ply, SearchEffort::Deep).filter(|_| is_borderline))
    }

    /// Returns a search of the position after `ply` or before it, unless both were searched with `effort`.
    fn find_deeper_search(&self, ply: usize, effort: SearchEffort) -> Option<PendingSearch> {
        let is_shallower = |ply: &usize| self.analyses[*ply].as_ref().is_some_and(|analysis| analysis.effort < effort);
        [ply + 1, ply].into_iter().find(is_shallower).map(|ply| PendingSearch::Position { ply, effort })
    }

    /// Returns the next search needed until `required_plies` of the line at `ply` are reliable.
    fn find_extension(&self, ply: usize, required_plies: usize) -> Option<PendingSearch> {
        let analysis = self.analyses[ply].as_ref()?;
        if analysis.has_drifted && analysis.effort < SearchEffort::Deep {
            return Some(PendingSearch::Position { ply, effort: SearchEffort::Deep });
        }
        let reliable_moves = &analysis.variation.moves[..analysis.reliable_plies];
        let end = reliable_moves.iter().fold(self.positions[ply].clone(), |position, m| position.after(*m));
        (analysis.reliable_plies < required_plies && !end.legal_moves().is_empty())
            .then_some(PendingSearch::Extension { ply })
    }

    /// Returns a search that verifies the unreliable part of `reason`, or that may find a cause for a blunder.
    fn find_verification(&self, ply: usize, class: MoveClass, reason: &Reason<'_>) -> Option<PendingSearch> {
        match (reason.mate, reason.material, class) {
            // The line is verified past the gain, and further for a pawn, which is often regained.
            (None, Some(material), MoveClass::Mistake | MoveClass::Blunder) => {
                let required_plies = reason.line.len() + EXTENSION_PLIES * if material == 1 { 2 } else { 1 };
                self.find_extension(ply + usize::from(reason.kind == ExplanationKind::Allows), required_plies)
            }
            (None, None, MoveClass::Blunder) => self
                .find_extension(ply + 1, MAX_EXTENDED_PLIES)
                .or_else(|| self.find_extension(ply, MAX_EXTENDED_PLIES))
                .or_else(|| self.find_deeper_search(ply, SearchEffort::Deep)),
            _ => None,
        }
    }

    /// Stores the judgement of the move at `ply`, and returns the search needed to verify its explanation.
    fn judge_move(&mut self, ply: usize) -> Option<PendingSearch> {
        let (mut played, best) = self.get_variations(ply)?;
        let position = &self.positions[ply];
        let next_position = &self.positions[ply + 1];
        let is_best = best.moves.first() == Some(&self.moves[ply]) || next_position.is_checkmate();
        let win_percent_loss = if is_best { 0.0 } else { played.compute_win_percent_loss(best).max(0.0) };
        let class = match win_percent_loss {
            _ if position.legal_moves().len() == 1 => MoveClass::Forced,
            _ if is_best => MoveClass::Best,
            BLUNDER_THRESHOLD.. => MoveClass::Blunder,
            MISTAKE_THRESHOLD.. => MoveClass::Mistake,
            INACCURACY_THRESHOLD.. => MoveClass::Inaccuracy,
            _ if matches!(best.score, Score::Mate(1..=2)) && played.score != best.score => MoveClass::MissedMate,
            _ => MoveClass::Good,
        };
        let next_analysis = self.analyses[ply + 1].as_ref().filter(|_| !next_position.legal_moves().is_empty());
        let score = next_analysis.map(|analysis| analysis.variation.score.for_side(next_position.turn()));
        // A slower mate has the same win%, so it is converted to centipawns for the missed mate to be explained.
        if class == MoveClass::MissedMate {
            played.score = Score::Cp(played.score.bounded());
        }
        let reason = class.is_error().then(|| explain_move(Library::shipped(), position, &played, best)).flatten();
        let verification = reason.as_ref().and_then(|reason| self.find_verification(ply, class, reason));
        let better_plies = reason.as_ref().map_or(1, |reason| reason.line.len().max(MIN_BETTER_PLIES));
        self.judgements[ply] = Some(MoveJudgement {
            played: position.uci(self.moves[ply]),
            better: best.moves.iter().take(better_plies).map(|m| position.uci(*m)).collect(),
            class,
            win_percent_loss,
            score,
            win_percent: played.score.for_side(position.turn()).win_percent(),
            reason: reason.map(|reason| Explanation::from_reason(position, &reason)),
        });
        verification
    }
}
