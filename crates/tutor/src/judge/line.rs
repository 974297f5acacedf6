//! Assesses a move against an author's line: its solutions, its marked mistakes and its defences.

use tabiya_chess::{Move, NodeId, Position, Tree, prelude::*};
use tabiya_search::mate::MateSearch;

pub use super::script_tree::{get_marked_verdict, is_learner_move, list_reachable_nodes};
use super::{
    blunder::find_blunder,
    feedback::FeedbackMessage,
    goal::{MATE_PROOF_NODES, assess_mating_move},
    line_cursor::LineCursor,
    move_assessment::MoveAssessment,
    playback::PlaybackMove,
    step_progress::StepProgress,
    verdict::Verdict,
};
use crate::lesson::{MAX_MATE, Step};

pub(super) fn find_best_move(tree: &Tree, cursor: &LineCursor) -> Option<Move> {
    let solution = tree[cursor.node].children().iter().find(|id| get_marked_verdict(tree, **id) == Verdict::Solves)?;
    tree[*solution].played
}

pub(super) fn assess_move(
    step: &Step,
    tree: &Tree,
    cursor: &LineCursor,
    position: &Position,
    m: Move,
) -> MoveAssessment {
    let after = position.after(m);
    match cursor.find_node(tree, m, &after).map(|id| (id, get_marked_verdict(tree, id))) {
        Some((id, Verdict::Solves)) => follow_solution(tree, cursor.clone(), id),
        _ if after.is_checkmate() => MoveAssessment::new(Verdict::Solves),
        Some((id, verdict)) => {
            let mut assessment = create_authored_assessment(tree, id, verdict);
            assessment.playback = tree.line_after(id).map(|id| PlaybackMove::from_node(tree, id)).collect();
            assessment.remedy_id = tree[id].notes.command("remedy").map(str::to_owned);
            assessment.is_final = true;
            assessment
        }
        None if step.rules => MoveAssessment::new(Verdict::Wrong),
        None => match find_mate_length(tree, cursor.node) {
            Some(move_limit) => assess_mating_move(position, m, move_limit),
            None => find_blunder(position, m).unwrap_or_else(|| MoveAssessment::new(Verdict::Wrong)),
        },
    }
}

/// Returns the number of the learner's moves after node `id`, if the main line is a provable forced mate.
pub fn find_mate_length(tree: &Tree, id: NodeId) -> Option<u32> {
    let end = tree.end_of(id);
    let move_count = tree.line_after(id).filter(|id| is_learner_move(tree, *id)).count() as u32;
    let key_move = tree[tree[id].next()?].played?;
    let is_forced_mate = is_learner_move(tree, end)
        && tree[end].position.is_checkmate()
        && move_count <= MAX_MATE
        && MateSearch::new(MATE_PROOF_NODES).is_key(&tree[id].position, key_move, move_count) == Ok(true);
    is_forced_mate.then_some(move_count)
}

fn create_authored_assessment(tree: &Tree, id: NodeId, verdict: Verdict) -> MoveAssessment {
    let annotated_move = PlaybackMove::from_node(tree, id);
    let mut assessment = MoveAssessment::new(verdict);
    assessment.feedback = annotated_move.feedback;
    assessment.shapes = annotated_move.shapes;
    assessment
}

/// Plays the opponent's reply to node `id`. At the end of a line, continues with the next pending defence.
fn follow_solution(tree: &Tree, mut cursor: LineCursor, id: NodeId) -> MoveAssessment {
    let mut assessment = create_authored_assessment(tree, id, Verdict::Solves);
    cursor.enter_node(tree, id);
    if let Some((reply, alternatives)) = tree[cursor.node].children().split_first()
        && !is_learner_move(tree, *reply)
    {
        cursor.pending_defences.extend(alternatives.iter().rev().filter(|other| tree[**other].next().is_some()));
        assessment.playback.push(PlaybackMove::from_node(tree, *reply));
        cursor.enter_node(tree, *reply);
    }
    if tree[cursor.node].next().is_none()
        && let Some(defence) = cursor.pending_defences.pop()
    {
        let branch_position = tree.before(defence);
        let message = FeedbackMessage::OtherDefence {
            color: branch_position.turn(),
            defence: tree[defence].played.map(Into::into),
        };
        assessment.playback.push(PlaybackMove {
            before: branch_position.clone(),
            played: None,
            after: branch_position.clone(),
            feedback: vec![message],
            shapes: Vec::new(),
        });
        assessment.playback.push(PlaybackMove::from_node(tree, defence));
        cursor.enter_node(tree, defence);
    }
    assessment.next_progress = tree[cursor.node].next().map(|_| StepProgress::Line(cursor));
    assessment
}
