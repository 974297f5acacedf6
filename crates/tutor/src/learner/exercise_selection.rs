//! Chooses an exercise that the learner has not seen, so that it tests the concept rather than recall of a diagram.

use std::sync::Arc;

use tabiya_chess::{Bitboard, Move, Position, Square, Tree, fen, prelude::*, shakmaty::EnPassantMode};
use tabiya_messages::text;

use super::model::Learner;
use crate::{
    judge::{Verdict, line},
    lesson::{Goal, Lesson, Script, Step, Task},
};

#[derive(Clone, Copy)]
struct BoardTransform {
    swaps_colors: bool,
    mirrors_files: bool,
}

const TRANSFORMS: [BoardTransform; 3] = [
    BoardTransform { swaps_colors: true, mirrors_files: true },
    BoardTransform { swaps_colors: true, mirrors_files: false },
    BoardTransform { swaps_colors: false, mirrors_files: true },
];

impl BoardTransform {
    /// Returns `None` for a teaching board, and for a mirror image of a position with castling rights.
    fn transform_position(self, position: &Position) -> Option<Position> {
        let mut setup = position.as_chess()?.to_setup(EnPassantMode::Legal);
        if self.mirrors_files {
            if setup.castling_rights != Bitboard::EMPTY {
                return None;
            }
            setup.board.flip_horizontal();
            setup.ep_square = setup.ep_square.map(Square::flip_horizontal);
        }
        fen::validate(if self.swaps_colors { setup.into_mirrored() } else { setup }).ok()
    }

    /// `position` is the transformed position.
    fn transform_move(self, original: Move, position: &Position) -> Option<Move> {
        let original = if self.swaps_colors { original.to_mirrored() } else { original };
        let mirror_square = |square: Square| if self.mirrors_files { square.flip_horizontal() } else { square };
        let expected = (original.from().map(mirror_square), mirror_square(original.to()), original.promotion());
        position.legal_moves().into_iter().find(|legal| (legal.from(), legal.to(), legal.promotion()) == expected)
    }

    /// Copies only the solutions, since the other variations depend on the author's text.
    fn transform_solutions(self, tree: &Tree, position: &Position) -> Option<Tree> {
        let mut copy = Tree::new(position.clone());
        let mut pending = vec![(Tree::ROOT, Tree::ROOT)];
        while let Some((source, target)) = pending.pop() {
            for &child in tree[source].children() {
                if line::get_marked_verdict(tree, child) == Verdict::Solves {
                    let transformed = self.transform_move(tree[child].played?, &copy[target].position)?;
                    pending.push((child, copy.play(target, transformed)));
                }
            }
        }
        Some(copy)
    }

    /// Replaces the author's text, which names the original squares.
    fn transform_step(self, step: &Step, title: &str) -> Option<Step> {
        if step.rules {
            return None;
        }
        let position = self.transform_position(&step.position)?;
        let color = position.turn();
        let (task, text) = match &step.task {
            Task::Goal(goal @ Goal::Mate(move_count)) => {
                (Task::Goal(*goal), text!("exercise-find-mate", color, move_count))
            }
            Task::Line(Script { tree, .. }) => {
                let script = Script::of(self.transform_solutions(tree, &position)?);
                (Task::Line(script), text!("exercise-find-best-move", color))
            }
            _ => return None,
        };
        let id = format!("{}~{}{}", step.id, u8::from(self.swaps_colors), u8::from(self.mirrors_files));
        Some(Step { title: title.to_owned(), text, any_good: true, ..Step::new(&id, position, task) })
    }
}

impl Learner {
    /// Returns an unanswered exercise of `lesson`, or else an unanswered transformed one, or else the one that was
    /// answered longest ago. Later exercises without hints come first, since they need no context.
    pub fn select_exercise(&self, lesson: &Lesson) -> Option<Arc<Step>> {
        let mut steps: Vec<&Arc<Step>> =
            lesson.exercises().filter(|step| !matches!(step.task, Task::PlayOut(_))).collect();
        let last_line = steps.last()?.line;
        let middle_line = steps[(steps.len() - 1) / 2].line;
        // A choice can be guessed, and a lesson's last exercise is a counterexample.
        steps.sort_by_key(|step| {
            let is_choice = matches!(step.task, Task::Choice(_));
            (is_choice, step.line == last_line, step.line < middle_line, !step.hints.is_empty())
        });
        let transformed_steps = TRANSFORMS
            .into_iter()
            .flat_map(|transform| steps.iter().filter_map(move |step| transform.transform_step(step, &lesson.title)))
            .map(Arc::new);
        let get_answer_time = |step: &Arc<Step>| self.answer_times.get(&lesson.id)?.get(&step.id);
        steps.iter().map(|step| Arc::clone(step)).chain(transformed_steps).min_by_key(get_answer_time)
    }
}
