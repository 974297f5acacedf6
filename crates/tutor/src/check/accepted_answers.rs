//! The answers that solve a step.

use tabiya_chess::prelude::*;

use crate::{
    judge::{EngineQuery, StepProgress, Verdict},
    lesson::{Step, Task},
};

/// Returns the correct first moves in UCI (the best first), the squares to click, or the texts of the correct choices.
pub fn list_accepted_answers(step: &Step) -> Vec<String> {
    let position = &step.position;
    match (&step.task, StepProgress::from_step(step)) {
        (Task::Click { squares, .. }, _) => squares.into_iter().map(|square| square.to_string()).collect(),
        (Task::Choice(choices), _) => {
            choices.iter().filter(|choice| choice.right).map(|choice| choice.text.clone()).collect()
        }
        (Task::Pattern(pattern), _) => {
            let matches = EngineQuery::for_pattern(position, pattern).find_pattern_matches().and_then(Result::ok);
            matches.into_iter().flatten().flat_map(|evaluation| evaluation.moves).collect()
        }
        (Task::PlayOut(_), _) | (_, None) => Vec::new(),
        (_, Some(progress)) => {
            let mut moves = position.legal_moves();
            moves.retain(|candidate| progress.assess_move(step, position, *candidate).verdict == Verdict::Solves);
            let best_move = progress.find_best_move(step, position);
            moves.sort_by_key(|candidate| Some(*candidate) != best_move);
            moves.into_iter().map(|candidate| position.uci(candidate)).collect()
        }
    }
}
