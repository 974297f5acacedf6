//! Finds the pattern that causes a gain, as opposed to one that merely matches.

use tabiya_chess::{Bitboard, Color, get_destination, prelude::*, shapes::Shape};
use tabiya_messages::Message;
use tabiya_patterns::{Library, Match, Pattern, PositionLine, Subject};
use tabiya_search::exchange;

use super::material::compute_net_gain;

/// The number of the winner's moves in which a tactic is searched for.
const MAX_TACTIC_MOVES: usize = 3;
/// These patterns match so often that they are used only if no other does.
const GENERIC_PATTERNS: [&str; 4] = ["double-attack", "attack-on-defender", "outnumbering", "direct-attack"];

pub(super) struct MotifMatch<'a> {
    pub(super) name: &'a str,
    pub(super) ply: usize,
    pub(super) description: Message,
    pub(super) shapes: Vec<Shape>,
}

impl<'a> MotifMatch<'a> {
    fn new(pattern: &'a Pattern, line: &PositionLine, found: &Match<'_>) -> MotifMatch<'a> {
        MotifMatch {
            name: pattern.name(),
            ply: found.ply,
            description: pattern.describe_match(line, found),
            shapes: pattern.shapes(found),
        }
    }
}

/// Returns the value of the match's targets that are captured by `end_ply`. A target that moves is tracked.
fn sum_captured_targets(line: &PositionLine, found: &Match<'_>, end_ply: usize) -> i32 {
    let mut targets = found.get("targets") & line.position(found.ply).board().by_color(!found.us);
    let mut captured_value = 0;
    for (ply, m) in (found.ply + 1..=end_ply).filter_map(|ply| Some((ply, line.played(ply)?))) {
        if line.position(ply).turn() != found.us {
            captured_value += if targets.remove(m.to()) { exchange::taken(m) } else { 0 };
        } else if m.from().is_some_and(|from| targets.remove(from)) {
            targets |= Bitboard::from(get_destination(m));
        }
    }
    captured_value
}

/// Returns the material that the opponent loses by capturing the piece that moved at `ply`.
fn compute_capture_cost(line: &PositionLine, ply: usize, end_ply: usize) -> i32 {
    let moves: Vec<_> = (ply..=end_ply.min(ply + 2)).filter_map(|ply| line.played(ply)).collect();
    match moves[..] {
        [threat, capture, recapture] if capture.to() == threat.to() && recapture.to() == threat.to() => {
            exchange::taken(recapture) - exchange::taken(capture)
        }
        _ => 0,
    }
}

/// Returns the first match whose captured targets account for more than half of the line's gain.
fn find_decisive_match<'a>(
    patterns: &[&'a Pattern],
    line: &mut PositionLine,
    plies: &[usize],
    end_ply: usize,
) -> Option<MotifMatch<'a>> {
    for (ply, pattern) in plies.iter().flat_map(|ply| patterns.iter().map(move |pattern| (*ply, *pattern))) {
        if let Ok(Some(found)) = pattern.find(line, ply)
            && sum_captured_targets(line, &found, end_ply).max(compute_capture_cost(line, ply, end_ply))
                > (compute_net_gain(line, found.us, end_ply) / 2).max(0)
        {
            return Some(MotifMatch::new(pattern, line, &found));
        }
    }
    None
}

fn list_plies(line: &PositionLine, mover: Color, end_ply: usize) -> Vec<usize> {
    (1..=end_ply).filter(|ply| line.position(*ply).turn() != mover).collect()
}

/// Returns the named tactic that causes the gain of `winner` by `end_ply`.
pub(super) fn find_tactic<'a>(
    library: &'a Library,
    line: &mut PositionLine,
    winner: Color,
    end_ply: usize,
) -> Option<MotifMatch<'a>> {
    let is_tactic = |pattern: &&Pattern| {
        pattern.subject == Subject::Move && pattern.binds("targets") && !GENERIC_PATTERNS.contains(&pattern.name())
    };
    let tactics: Vec<_> = library.patterns().iter().filter(is_tactic).collect();
    let mut plies = list_plies(line, winner, end_ply);
    plies.truncate(MAX_TACTIC_MOVES);
    find_decisive_match(&tactics, line, &plies, end_ply).or_else(|| {
        // Material lost after a mate threat is attributed to that threat.
        let mate_threat = library.get("mate-threat")?;
        let total_gain = compute_net_gain(line, winner, end_ply);
        plies.iter().find_map(|ply| {
            let found = mate_threat.find(line, *ply).ok()??;
            (compute_net_gain(line, winner, *ply) < total_gain).then(|| MotifMatch::new(mate_threat, line, &found))
        })
    })
}

/// Returns the generic pattern that causes the gain of `winner` by `end_ply`.
pub(super) fn find_generic_threat<'a>(
    library: &'a Library,
    line: &mut PositionLine,
    winner: Color,
    end_ply: usize,
) -> Option<MotifMatch<'a>> {
    let threats: Vec<_> = GENERIC_PATTERNS.iter().filter_map(|name| library.get(name)).collect();
    let plies = list_plies(line, winner, end_ply);
    find_decisive_match(&threats, line, &plies, end_ply).or_else(|| {
        // The opponent may lose a piece other than the target.
        let first_ply = *plies.first()?;
        let (pattern, found) =
            threats.iter().find_map(|pattern| Some((pattern, pattern.find(line, first_ply).ok()??)))?;
        Some(MotifMatch::new(pattern, line, &found))
    })
}

/// Returns the name of the mating pattern that matches the end of `line`.
pub(super) fn find_mate_pattern<'a>(library: &'a Library, line: &mut PositionLine) -> Option<&'a str> {
    let mut mates = library.patterns().iter().filter(|pattern| pattern.name().ends_with("-mate"));
    mates.find(|pattern| matches!(pattern.find(line, line.plies()), Ok(Some(_)))).map(Pattern::name)
}
