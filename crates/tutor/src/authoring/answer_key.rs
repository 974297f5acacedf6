//! A step's instructions and answer, for paper.

use tabiya_chess::{Position, Tree, movetext, notation};
use tabiya_messages::{List, Message, message, text};

use crate::{
    check,
    judge::{Verdict, line},
    lesson::{Goal, Step, Task},
    player::{StepMode, StepPlayer, get_choice_letter},
};

/// Further accepted moves are only counted.
const MAX_LISTED_MOVES: usize = 6;

/// Returns the movetext of the correct lines, without mistakes and comments.
fn format_correct_lines(tree: &Tree) -> String {
    let mut solutions = Tree::new(tree.start().clone());
    let mut stack = vec![(Tree::ROOT, Tree::ROOT)];
    while let Some((source, target)) = stack.pop() {
        let children =
            tree[source].children().iter().filter(|child| line::get_marked_verdict(tree, **child) == Verdict::Solves);
        stack.extend(children.filter_map(|child| Some((*child, solutions.play(target, tree[*child].played?)))));
    }
    movetext::write(&solutions)
}

fn convert_to_san(position: &Position, uci: &str) -> Option<String> {
    Some(position.san(notation::read(position, uci).ok()?))
}

fn describe_one_solution(step: &Step) -> Message {
    let solution = StepPlayer::new(step.clone().into(), StepMode::Quiz).play_solution().unwrap_or_default();
    let moves = solution.iter().filter_map(|(position, uci)| convert_to_san(position, uci));
    let moves = moves.reduce(|head, item| text!("answer-key-sequence", head, item)).unwrap_or_default();
    message!("answer-key-one-way", moves)
}

fn describe_accepted_moves(step: &Step) -> Message {
    let accepted = check::list_accepted_answers(step);
    let moves: Vec<String> = accepted.iter().filter_map(|uci| convert_to_san(&step.position, uci)).collect();
    let unlisted_count = moves.len().saturating_sub(MAX_LISTED_MOVES);
    let remainder = (unlisted_count > 0).then(|| message!("answer-key-more", count = unlisted_count));
    let items = moves.into_iter().take(MAX_LISTED_MOVES).map(Message::from_text).chain(remainder);
    message!("answer-key-list", answers = List::or(items))
}

/// The message is empty for a step that is not an exercise.
pub fn describe_answer_key(step: &Step) -> Message {
    match &step.task {
        Task::Show(_) => Message::from_text(""),
        Task::Line(script) => Message::from_text(format_correct_lines(&script.tree)),
        Task::Click { squares, any, .. } => {
            message!("answer-key-list", answers = if *any { List::or(*squares) } else { List::and(*squares) })
        }
        Task::Choice(choices) => {
            let correct = choices.iter().enumerate().filter(|(_, choice)| choice.right);
            let answers = correct.map(|(index, choice)| {
                message!("answer-key-choice", letter = get_choice_letter(index), text = choice.text)
            });
            message!("answer-key-list", answers = List::or(answers))
        }
        Task::PlayOut(goal) => message!("answer-key-play-out", is_win = goal.win),
        Task::Goal(Goal::Solo { .. } | Goal::Mate(2..)) => describe_one_solution(step),
        Task::Goal(_) | Task::Pattern(_) => describe_accepted_moves(step),
    }
}

/// Returns the step's prose. For a task of clicking squares, the catalogue's verb for paper replaces that for a screen.
pub fn format_worksheet_prose(step: &Step) -> String {
    match step.task {
        Task::Click { .. } => step.text.replace(&text!("worksheet-screen-verb"), &text!("worksheet-paper-verb")),
        _ => step.text.clone(),
    }
}
