//! The summary of one player's reviewed game. It is small enough to store in the event log.

use tabiya_chess::{
    Color, NodeId, Position, Tree, create_excerpt,
    pgn::{Game, Tags, get_player_tag},
    prelude::*,
};
use tabiya_messages::Localize;
use tabiya_puzzles::Puzzle;

use super::report::{MoveClass, MoveJudgement, ReviewReport};
use crate::explanation::ExplanationKind;

/// The maximum number of drills from one game.
const MAX_DRILLS: usize = 3;
/// The longest missed mate, in moves, whose whole line is a drill's solution.
const MAX_DRILL_MATE_MOVES: u32 = 3;

/// An index into [`ReviewSummary::phases`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "review-phase")]
pub enum GamePhase {
    Opening,
    Middlegame,
    Endgame,
}

impl GamePhase {
    pub const ALL: [GamePhase; 3] = [GamePhase::Opening, GamePhase::Middlegame, GamePhase::Endgame];
}

/// An index into [`ReviewSummary::clocks`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "review-clock")]
pub enum ClockBand {
    Over2Minutes,
    Under2Minutes,
    Under30Seconds,
}

impl ClockBand {
    pub const ALL: [ClockBand; 3] = [ClockBand::Over2Minutes, ClockBand::Under2Minutes, ClockBand::Under30Seconds];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ErrorCount {
    pub error_count: u32,
    /// The number of moves or chances in which an error was possible.
    pub opportunity_count: u32,
}

impl std::iter::Sum for ErrorCount {
    fn sum<I: Iterator<Item = ErrorCount>>(counts: I) -> ErrorCount {
        counts.fold(ErrorCount::default(), |total, count| ErrorCount {
            error_count: total.error_count + count.error_count,
            opportunity_count: total.opportunity_count + count.opportunity_count,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MotifOutcome {
    Found,
    Missed,
    Allowed,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MotifOccurrence {
    pub motif: String,
    pub outcome: MotifOutcome,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReviewSummary {
    /// See [`super::compute_game_id`].
    pub game: String,
    /// The rendered title, such as "Won as White against Ann". The stored event holds it as text.
    pub title: String,
    pub opening: String,
    pub accuracy: u32,
    /// The mistakes and blunders among the moves that were not forced, by [`GamePhase`].
    pub phases: [ErrorCount; GamePhase::ALL.len()],
    /// The same, by [`ClockBand`].
    pub clocks: [ErrorCount; ClockBand::ALL.len()],
    pub moments: Vec<MotifOccurrence>,
    /// The worst errors, each with the better move as its solution.
    pub drills: Vec<Puzzle>,
}

#[derive(Localize)]
#[localize(prefix = "review-title")]
enum ReviewTitle {
    Won { color: Color, opponent: String, has_opponent: bool },
    Lost { color: Color, opponent: String, has_opponent: bool },
    Drew { color: Color, opponent: String, has_opponent: bool },
    Played { color: Color, opponent: String, has_opponent: bool },
}

impl ReviewTitle {
    fn from_tags(tags: &Tags, color: Color) -> ReviewTitle {
        let opponent = tags.known(get_player_tag(!color)).map(create_excerpt);
        let has_opponent = opponent.is_some();
        let opponent = opponent.unwrap_or_default();
        match (tags.get("Result"), color) {
            (Some("1-0"), Color::White) | (Some("0-1"), Color::Black) => {
                ReviewTitle::Won { color, opponent, has_opponent }
            }
            (Some("1-0" | "0-1"), _) => ReviewTitle::Lost { color, opponent, has_opponent },
            (Some("1/2-1/2"), _) => ReviewTitle::Drew { color, opponent, has_opponent },
            _ => ReviewTitle::Played { color, opponent, has_opponent },
        }
    }
}

fn get_phase(position: &Position) -> GamePhase {
    let board = position.board();
    match (board.occupied() ^ board.pawns() ^ board.kings()).count() {
        ..=6 => GamePhase::Endgame,
        11.. if position.fullmoves().get() <= 12 => GamePhase::Opening,
        _ => GamePhase::Middlegame,
    }
}

/// Classifies the player's remaining time after their previous move.
fn get_clock_band(tree: &Tree, node: NodeId) -> Option<ClockBand> {
    let clock = tree[tree.ancestry(node).nth(2)?].notes.command("clk")?;
    let seconds = clock.split(':').try_fold(0.0, |sum, part| Some(60.0 * sum + part.parse::<f64>().ok()?))?;
    Some(match seconds {
        ..30.0 => ClockBand::Under30Seconds,
        30.0..120.0 => ClockBand::Under2Minutes,
        _ => ClockBand::Over2Minutes,
    })
}

/// Returns the motif of a serious error whose explanation has `kind`. Mates are grouped by length.
fn get_error_motif(judgement: &MoveJudgement, kind: ExplanationKind) -> Option<&str> {
    let explanation = judgement
        .reason
        .as_ref()
        .filter(|explanation| judgement.class.is_serious_error() && explanation.kind == kind)?;
    Some(match (explanation.motif.as_deref()?, explanation.mate) {
        (motif @ "back-rank-mate", _) | (motif, None) => motif,
        (_, Some(1)) => "mate-in-one",
        (_, Some(2)) => "mate-in-two",
        (_, Some(_)) => "long-mate",
    })
}

/// A chance is a motif that `judgement` missed, or that the opponent's `previous` move allowed.
fn list_occurrences(previous: Option<&MoveJudgement>, judgement: &MoveJudgement) -> Vec<MotifOccurrence> {
    let chance = get_error_motif(judgement, ExplanationKind::Misses)
        .or_else(|| get_error_motif(previous?, ExplanationKind::Allows));
    let outcome = if judgement.class.is_serious_error() { MotifOutcome::Missed } else { MotifOutcome::Found };
    [(chance, outcome), (get_error_motif(judgement, ExplanationKind::Allows), MotifOutcome::Allowed)]
        .into_iter()
        .filter_map(|(motif, outcome)| Some(MotifOccurrence { motif: motif?.to_owned(), outcome }))
        .collect()
}

fn format_drill_id(game_id: &str, ply: usize) -> String {
    format!("own-{game_id}-{ply}")
}

fn create_drills(game_id: &str, tree: &Tree, report: &ReviewReport, color: Color) -> Vec<Puzzle> {
    let nodes = report.find_nodes(tree);
    let create_drill = |ply: usize| {
        let judgement = report.moves[ply].as_ref()?;
        let explanation = judgement.reason.as_ref().filter(|reason| reason.is_concrete())?;
        let is_short_mate = explanation.kind == ExplanationKind::Misses
            && explanation.mate.is_some_and(|moves| moves <= MAX_DRILL_MATE_MOVES);
        let solution = if is_short_mate { &explanation.line } else { judgement.better.get(..1)? };
        let puzzle = Puzzle {
            id: format_drill_id(game_id, ply),
            moves: format!("{} {}", report.get_previous_judgement(ply)?.played, solution.join(" ")),
            fen: tree.before(*nodes.get(ply - 1)?).fen(),
            ..Puzzle::default()
        };
        Some((judgement.win_percent_loss, puzzle))
    };
    let mut drills: Vec<_> = report.select_key_moments(color).into_iter().filter_map(create_drill).collect();
    drills.sort_by(|(left_loss, _), (right_loss, _)| right_loss.total_cmp(left_loss));
    drills.into_iter().take(MAX_DRILLS).map(|(_, puzzle)| puzzle).collect()
}

impl ReviewSummary {
    pub fn new(game_id: String, game: &Game, report: &ReviewReport, color: Color, opening: String) -> ReviewSummary {
        let tree = &game.tree;
        let mut summary = ReviewSummary {
            drills: create_drills(&game_id, tree, report, color),
            game: game_id,
            title: ReviewTitle::from_tags(&game.tags, color).to_string(),
            opening,
            accuracy: report.compute_accuracy(color).unwrap_or(100),
            ..ReviewSummary::default()
        };
        let nodes = report.find_nodes(tree);
        for (ply, judgement) in report.iter_side_judgements(color) {
            let Some(&node) = nodes.get(ply).filter(|_| judgement.class != MoveClass::Forced) else { continue };
            let count_move = |count: &mut ErrorCount| {
                count.error_count += u32::from(judgement.class >= MoveClass::Mistake);
                count.opportunity_count += 1;
            };
            count_move(&mut summary.phases[get_phase(tree.before(node)) as usize]);
            if let Some(band) = get_clock_band(tree, node) {
                count_move(&mut summary.clocks[band as usize]);
            }
            summary.moments.extend(list_occurrences(report.get_previous_judgement(ply), judgement));
        }
        summary
    }

    /// Returns the number of mistakes and blunders, out of the moves that were not forced.
    pub fn count_errors(&self) -> ErrorCount {
        self.phases.into_iter().sum()
    }

    /// Returns the drill made from the error at `ply`.
    pub fn find_drill(&self, ply: usize) -> Option<&Puzzle> {
        let id = format_drill_id(&self.game, ply);
        self.drills.iter().find(|drill| drill.id == id)
    }

    /// Returns the known parts of the game's date, such as "2027-01-31" or "2027".
    pub fn format_date(&self) -> Option<String> {
        let parts = [self.game.get(..4)?, self.game.get(4..6)?, self.game.get(6..8)?];
        let known_parts: Vec<_> = parts.into_iter().take_while(|part| part.contains(|digit| digit != '0')).collect();
        (!known_parts.is_empty()).then(|| known_parts.join("-"))
    }
}
