//! Drives a `StepPlayer` from standard input.

use std::{collections::VecDeque, io, sync::Arc};

use tabiya_messages::text;
use tabiya_tutor::{
    judge::{EngineQuery, MoveEvaluation, run_queries},
    lesson::Step,
    player::{StepAction, StepAttempt, StepEffect, StepMode, StepPhase, StepPlayer},
};

use super::terminal::{print_board, print_feedback, print_last_move, print_prompt, print_question, print_text};
use crate::{input::read_stdin_line, verdicts::VerdictCache};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StepExit {
    Finished,
    Skipped,
    Quit,
}

/// What a session must record of a step.
pub enum StepRecord {
    Attempt(StepAttempt),
    Hint,
}

pub fn play_step(
    step: &Arc<Step>,
    mode: StepMode,
    verdicts: &VerdictCache,
    on_record: &mut dyn FnMut(StepRecord),
) -> io::Result<StepExit> {
    let mut player = StepPlayer::new(step.clone(), mode);
    print_question(step)?;
    while !player.get_phase().is_finished() {
        print_board(&player)?;
        // A closed standard error must not end the lesson.
        _ = print_prompt(&player);
        let action = match read_stdin_line()?.as_deref().map(str::trim) {
            None | Some("quit") => return Ok(StepExit::Quit),
            Some("skip") => return Ok(StepExit::Skipped),
            Some("hint") => StepAction::Hint,
            Some(_) if !step.is_exercise() => StepAction::Forward,
            Some(text) => StepAction::Type(text.to_owned()),
        };
        dispatch_action(&mut player, action, verdicts, on_record)?;
        print_feedback(&player)?;
        if player.get_phase() == StepPhase::Failed {
            player.handle_action(StepAction::Retry);
        }
    }
    if !step.is_exercise() {
        print_board(&player)?;
    }
    Ok(StepExit::Finished)
}

/// Handles `action` and the actions that its effects cause. Timers fire at once.
fn dispatch_action(
    player: &mut StepPlayer,
    action: StepAction,
    verdicts: &VerdictCache,
    on_record: &mut dyn FnMut(StepRecord),
) -> io::Result<()> {
    let mut actions = VecDeque::from([action]);
    while let Some(action) = actions.pop_front() {
        let is_playback = matches!(action, StepAction::Tick | StepAction::Forward);
        for effect in player.handle_action(action) {
            match effect {
                StepEffect::StartTimer { .. } => actions.push_back(StepAction::Tick),
                StepEffect::RunQueries(queries) => {
                    let evaluations = evaluate_queries(&queries, verdicts).unwrap_or_default();
                    actions.push_back(StepAction::QueryResponse { queries, evaluations });
                }
                StepEffect::RecordAttempt(attempt) => on_record(StepRecord::Attempt(attempt)),
                StepEffect::RecordHint => on_record(StepRecord::Hint),
                StepEffect::RequestPromotion { .. } => print_text(&text!("terminal-promotion"))?,
                StepEffect::AnnounceVerdict(_) => {}
            }
        }
        if is_playback {
            print_last_move(player)?;
        }
    }
    Ok(())
}

fn evaluate_queries(queries: &[EngineQuery], verdicts: &VerdictCache) -> Option<Vec<MoveEvaluation>> {
    let evaluate_query = |query| {
        let evaluations = verdicts.evaluate_query(query).inspect_err(|error| print_diagnostic!("tabiya: {error}"));
        evaluations.ok()?.into_iter().next()
    };
    let run_engine = async || queries.iter().map(evaluate_query).collect();
    pollster::block_on(run_queries(queries, async |job| job.execute(None), run_engine))
}
