//! Finds a mate, or a material gain and its method, in a line.

use tabiya_chess::{
    Color, Move, Position, Role, Square, get_destination,
    prelude::*,
    shapes::{Brush, Shape},
};
use tabiya_patterns::{Library, PositionLine};
use tabiya_search::exchange;

use super::{
    cause::{CaptureFlaw, ExplanationCause, GainClaim, GainMethod, MateClaim, MaterialGain, MoveSequence},
    material::{self, StableGain},
    motif,
    reason::{ExplanationKind, Reason},
};

/// The number of plies after the winner's first move within which the gain of one pawn is reported.
const PAWN_HORIZON_PLIES: usize = 4;

/// The part of a [`Reason`] that is derived from a line.
pub(super) struct LineEvidence<'a> {
    kind: ExplanationKind,
    pub(super) motif: Option<&'a str>,
    line: Vec<Move>,
    material: Option<i32>,
    mate: Option<u32>,
    shapes: (usize, Vec<Shape>),
}

impl<'a> LineEvidence<'a> {
    pub(super) fn into_reason(self, cause: ExplanationCause) -> Reason<'a> {
        let LineEvidence { kind, motif, line, material, mate, shapes } = self;
        Reason { kind, motif, cause, line, material, mate, shapes }
    }
}

pub(super) struct GainCandidate<'a> {
    pub(super) evidence: LineEvidence<'a>,
    claim: GainClaim,
    /// The material accounts for the change in score.
    is_complete: bool,
}

impl<'a> GainCandidate<'a> {
    /// Of two candidates, the one with the higher priority is reported.
    pub(super) fn get_priority(&self) -> impl Ord + use<> {
        (self.is_complete, self.evidence.motif.is_some(), self.evidence.material)
    }

    pub(super) fn into_reason(self, create_cause: impl FnOnce(GainClaim) -> ExplanationCause) -> Reason<'a> {
        let cause = create_cause(self.claim);
        let cause = if self.is_complete { cause } else { ExplanationCause::Incomplete { partial: Box::new(cause) } };
        self.evidence.into_reason(cause)
    }
}

/// A capture that wins material.
#[derive(Clone, Copy)]
struct WinningCapture {
    ply: usize,
    role: Role,
    square: Square,
    flaw: CaptureFlaw,
    /// The winner's net gain when the exchange on `square` ends.
    net_gain: i32,
}

/// A line, examined for what `winner` gains in it.
pub(super) struct LineAnalysis {
    line: PositionLine,
    winner: Color,
    /// The ply of the first move of `winner`.
    first_ply: usize,
}

impl LineAnalysis {
    /// Replays `moves`, and truncates them at the first illegal one.
    pub(super) fn new(start: &Position, moves: &[Move], winner: Color) -> LineAnalysis {
        let mut position = start.clone();
        let legal_count =
            moves.iter().take_while(|m| position.is_legal(**m).then(|| position.play_unchecked(**m)).is_some()).count();
        let first_ply = if start.turn() == winner { 1 } else { 2 };
        LineAnalysis { line: PositionLine::new(start, &moves[..legal_count]), winner, first_ply }
    }

    fn format_move(&self, ply: usize) -> String {
        self.line.played(ply).map(|m| self.line.position(ply - 1).san(m)).unwrap_or_default()
    }

    fn list_winner_moves(&self, end_ply: usize) -> MoveSequence {
        MoveSequence((self.first_ply..=end_ply).step_by(2).map(|ply| self.format_move(ply)).collect())
    }

    /// Returns the moves from `first_ply` to `end_ply`, with an arrow for the first.
    pub(super) fn create_evidence<'a>(&self, end_ply: usize) -> LineEvidence<'a> {
        let line: Vec<Move> =
            (self.first_ply..=end_ply.min(self.line.plies())).filter_map(|ply| self.line.played(ply)).collect();
        let arrow = line.first().and_then(|m| Some(Shape::arrow(Brush::Red, m.from()?, get_destination(*m))));
        let kind = if self.first_ply == 1 { ExplanationKind::Misses } else { ExplanationKind::Allows };
        LineEvidence { kind, motif: None, line, material: None, mate: None, shapes: (0, arrow.into_iter().collect()) }
    }

    /// Returns `None` unless the line ends with a checkmate by `winner`.
    pub(super) fn find_mate<'a>(&mut self, library: &'a Library) -> Option<(LineEvidence<'a>, MateClaim)> {
        let end_ply = self.line.plies();
        if !self.line.position(end_ply).is_checkmate() || self.line.position(end_ply).turn() == self.winner {
            return None;
        }
        let move_count = (end_ply - self.first_ply) as u32 / 2 + 1;
        let pattern = motif::find_mate_pattern(library, &mut self.line);
        let evidence = LineEvidence {
            motif: pattern.or(Some("checkmate")),
            mate: Some(move_count),
            ..self.create_evidence(end_ply)
        };
        let first_move = self.format_move(self.first_ply);
        Some((evidence, MateClaim { move_count, first_move, pattern: pattern.map(str::to_owned) }))
    }

    /// Returns the first stable gain that accounts for `score_swing`, in centipawns, or else the first stable gain.
    /// A gain must exceed `get_baseline` of its ply, which is what the alternative move gains too.
    pub(super) fn find_gain<'a>(
        &mut self,
        library: &'a Library,
        get_baseline: impl Fn(usize) -> i32,
        score_swing: i32,
    ) -> Option<GainCandidate<'a>> {
        let is_complete = |StableGain { ply, material }| {
            material - get_baseline(ply) >= 3 || score_swing <= 200 * (material - get_baseline(ply).max(0)) + 100
        };
        let is_within_horizon = |gain: &StableGain| {
            gain.ply >= self.first_ply && (gain.material > 1 || gain.ply <= self.first_ply + PAWN_HORIZON_PLIES)
        };
        let gains = material::list_stable_gains(&self.line, self.winner);
        let precedes_larger_gain =
            |gain: &StableGain| gains.iter().any(|next| next.ply == gain.ply + 2 && next.material >= gain.material + 2);
        let (gain, pieces) = gains
            .iter()
            .filter(|gain| !precedes_larger_gain(gain) && is_within_horizon(gain))
            .filter(|gain| gain.material > get_baseline(gain.ply).max(0))
            .filter_map(|gain| Some((*gain, material::describe_gain(&self.line, self.winner, gain.ply)?)))
            .min_by_key(|(gain, _)| (!is_complete(*gain), gain.ply))?;
        let (evidence, method) = self.find_method(library, gain, &pieces);
        Some(GainCandidate { evidence, claim: GainClaim { gain: pieces, method }, is_complete: is_complete(gain) })
    }

    fn find_method<'a>(
        &mut self,
        library: &'a Library,
        StableGain { ply: end_ply, material }: StableGain,
        pieces: &MaterialGain,
    ) -> (LineEvidence<'a>, GainMethod) {
        let mut evidence = LineEvidence { material: Some(material), ..self.create_evidence(end_ply) };
        let first_capture = self.find_winning_capture(self.first_ply, end_ply);
        // The first capture is the method if it accounts for the gain to within a pawn.
        let is_capture_sufficient = first_capture
            .is_some_and(|capture| capture.flaw != CaptureFlaw::FalseProtection && capture.net_gain >= material - 1);
        let needs_threat = first_capture.is_none_or(|capture| 2 * capture.net_gain < material) && !pieces.promotes;
        let mut motif = None;
        if !is_capture_sufficient {
            motif = motif::find_tactic(library, &mut self.line, self.winner, end_ply);
        }
        if motif.is_none() && needs_threat {
            motif = motif::find_generic_threat(library, &mut self.line, self.winner, end_ply);
        }
        if let Some(motif) = motif {
            evidence.motif = Some(motif.name);
            evidence.shapes = (motif.ply + 1 - self.first_ply, motif.shapes);
            let moves = self.list_winner_moves(motif.ply);
            return (evidence, GainMethod::Tactic { moves, description: motif.description });
        }

        let capture = if pieces.promotes {
            first_capture.filter(|_| is_capture_sufficient)
        } else {
            let mut winner_plies = (self.first_ply..end_ply + 1).step_by(2).rev();
            first_capture.or_else(|| winner_plies.find_map(|ply| self.find_winning_capture(ply, end_ply)))
        };
        if let Some(WinningCapture { ply, role, square, flaw, .. }) = capture {
            evidence.motif = Some(flaw.get_motif());
            return (evidence, GainMethod::Capture { moves: self.list_winner_moves(ply), role, square, flaw });
        }

        evidence.motif = pieces.promotes.then_some("promotion");
        let first_move = self.format_move(self.first_ply);
        let method = match evidence.line.len() {
            1 => GainMethod::SingleMove { san: first_move },
            _ => GainMethod::Line { first_move },
        };
        (evidence, method)
    }

    /// Returns `None` unless the move at `ply` is a capture that wins material by `end_ply`.
    fn find_winning_capture(&self, ply: usize, end_ply: usize) -> Option<WinningCapture> {
        let capture = self.line.played(ply)?;
        let role = capture.capture()?;
        let is_on_square = |ply: &usize| self.line.played(*ply).is_some_and(|m| m.to() == capture.to());
        let exchange_end = (ply..=end_ply).take_while(is_on_square).last()?;
        let gain_before = material::compute_net_gain(&self.line, self.winner, ply - 1);
        let gain_after = material::compute_net_gain(&self.line, self.winner, exchange_end);
        if gain_after <= gain_before {
            return None;
        }
        let square = if capture.is_en_passant() {
            Square::from_coords(capture.to().file(), capture.from()?.rank())
        } else {
            capture.to()
        };
        // Material won beyond the static exchange is not attributed to the capture.
        let (flaw, net_gain) = match exchange::gain(self.line.position(ply - 1), capture) {
            gain if gain == exchange::taken(capture) => (CaptureFlaw::Hanging, gain_after.min(gain_before + gain)),
            gain @ 1.. => (CaptureFlaw::Underprotected, gain_after.min(gain_before + gain)),
            _ => (CaptureFlaw::FalseProtection, gain_after),
        };
        Some(WinningCapture { ply, role, square, flaw, net_gain })
    }

    /// Returns a function from a ply to the largest stable gain up to two plies after it.
    pub(super) fn create_baseline(&self) -> impl Fn(usize) -> i32 + use<> {
        let gains = material::list_stable_gains(&self.line, self.winner);
        move |ply| gains.iter().filter(|gain| gain.ply <= ply + 2).map(|gain| gain.material).max().unwrap_or(0)
    }
}
