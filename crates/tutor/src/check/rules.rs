//! The checks that need no engine.

use std::sync::Arc;

use serde::Serialize;
use tabiya_chess::{NodeId, Tree, prelude::*};
use tabiya_search::mate::MateSearch;

use super::{accepted_answers::list_accepted_answers, problem::LessonProblem};
use crate::{
    Diagnostic,
    concepts::Concepts,
    judge::{EngineQuery, Verdict, line},
    lesson::{Goal, Lesson, Script, SoloGoal, Step, Task},
    player::{StepMode, StepPlayer},
};

/// The commands that a comment may hold besides shapes.
const KNOWN_COMMANDS: [&str; 3] = ["remedy", "clk", "eval"];

/// The field names are those of `tabiya lessons check --json`.
#[derive(Clone, Debug, Serialize)]
pub struct ExerciseSummary {
    pub id: String,
    pub title: String,
    pub kind: &'static str,
    pub fen: String,
    /// The correct first moves in UCI, the squares to click, or the correct choices.
    pub accepted: Vec<String>,
    /// One sequence of answers that solves the whole step.
    pub solution: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct LessonCheck {
    pub exercises: Vec<ExerciseSummary>,
    /// Sorted by line.
    pub diagnostics: Vec<Diagnostic>,
}

/// `lesson_ids` are the lessons that a step may refer to.
pub fn check_lesson(lesson: &Lesson, concepts: &Concepts, lesson_ids: &[String]) -> LessonCheck {
    let mut result = LessonCheck::default();
    for concept in
        lesson.teaches.iter().chain(&lesson.needs).filter(|concept| concepts.find_index(&concept.id).is_none())
    {
        result
            .diagnostics
            .push(Diagnostic::new(concept.line, LessonProblem::UnknownConcept { id: concept.id.clone() }));
    }
    for step in &lesson.steps {
        let mut diagnostics = check_references(lesson, step, lesson_ids);
        diagnostics.extend(find_structure_problem(lesson, step).map(|problem| Diagnostic::new(step.line, problem)));
        diagnostics.extend(check_task(step));
        if step.is_exercise() {
            let solution = StepPlayer::new(step.clone(), StepMode::Quiz).play_solution();
            if solution.is_none() && diagnostics.is_empty() {
                diagnostics.extend(describe_missing_solution(step).map(|problem| Diagnostic::new(step.line, problem)));
            }
            result.exercises.push(summarize_exercise(step, solution.into_iter().flatten().map(|(_, answer)| answer)));
        }
        result.diagnostics.extend(diagnostics);
    }
    result.diagnostics.sort();
    result
}

/// Parses and checks `text`, which may refer to the lessons of `concepts`.
pub fn check_lesson_text(text: &str, concepts: &Concepts) -> Vec<Diagnostic> {
    let lesson_ids: Vec<String> = concepts.iter().map(|concept| concept.lesson().to_owned()).collect();
    match Lesson::parse(text) {
        Ok(lesson) => check_lesson(&lesson, concepts, &lesson_ids).diagnostics,
        Err(diagnostics) => diagnostics,
    }
}

fn summarize_exercise(step: &Arc<Step>, solution: impl Iterator<Item = String>) -> ExerciseSummary {
    let accepted = list_accepted_answers(step);
    let solution = match step.task {
        Task::Pattern(_) => accepted.iter().take(1).cloned().collect(),
        _ => solution.collect(),
    };
    let title = step.title.clone();
    ExerciseSummary { id: step.id.clone(), title, kind: step.task.kind(), fen: step.position.fen(), accepted, solution }
}

/// Returns `None` for a task that the player cannot solve without an engine or the pattern matcher.
fn describe_missing_solution(step: &Step) -> Option<LessonProblem> {
    Some(match &step.task {
        Task::PlayOut(_) | Task::Pattern(_) => return None,
        Task::Goal(Goal::Solo { moves: Some(limit), .. }) => LessonProblem::UnreachableWithinLimit { count: *limit },
        Task::Goal(Goal::Solo { .. }) => LessonProblem::UnreachableSoloGoal,
        Task::Goal(goal) => LessonProblem::UnreachableGoal { goal: goal.to_string() },
        _ => LessonProblem::UnplayableStep,
    })
}

fn check_references(lesson: &Lesson, step: &Step, lesson_ids: &[String]) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    for (line, id) in step.list_remedies() {
        if lesson.step(id).is_none() || id == step.id {
            diagnostics.push(Diagnostic::new(line, LessonProblem::UnknownRemedy { id: id.to_owned() }));
        }
    }
    if let Some(reference) = step.lesson.as_ref().filter(|reference| !lesson_ids.contains(&reference.id)) {
        diagnostics.push(Diagnostic::new(reference.line, LessonProblem::UnknownLesson { id: reference.id.clone() }));
    }
    diagnostics
}

fn find_structure_problem(lesson: &Lesson, step: &Step) -> Option<LessonProblem> {
    Some(match lesson.quiz {
        _ if step.text.is_empty() => LessonProblem::MissingText,
        Some(_) if !step.hints.is_empty() || step.remedial || !step.list_remedies().is_empty() => {
            LessonProblem::HintInQuiz
        }
        Some(_) if !step.is_exercise() => LessonProblem::NonExerciseInQuiz,
        None if step.remedial && lesson.sender_to(&step.id).is_none() => LessonProblem::UnreachableRemedy,
        _ => return None,
    })
}

fn check_task(step: &Step) -> Vec<Diagnostic> {
    let problem = match &step.task {
        Task::Show(script) | Task::Line(script) => return check_script(script, step.is_exercise()),
        Task::Goal(goal) => find_goal_problem(step, *goal),
        Task::Pattern(pattern) => match EngineQuery::for_pattern(&step.position, pattern).find_pattern_matches() {
            Some(Ok(matches)) if !matches.is_empty() => None,
            Some(Err(error)) => return vec![Diagnostic::new(step.line, error)],
            _ => Some(LessonProblem::NoPatternMatch),
        },
        Task::PlayOut(_) if step.position.is_game_over() => Some(LessonProblem::GameAlreadyOver),
        Task::Click { .. } | Task::Choice(_) | Task::PlayOut(_) => None,
    };
    problem.map(|problem| Diagnostic::new(step.line, problem)).into_iter().collect()
}

/// Returns why `goal` does not fit the step's position.
fn find_goal_problem(step: &Step, goal: Goal) -> Option<LessonProblem> {
    let position = &step.position;
    let enemy_king = position.board().king_of(!position.turn());
    Some(match goal {
        Goal::Escape(_) if !position.is_check() => LessonProblem::NotInCheck,
        Goal::Check { .. } | Goal::Mate(_) | Goal::Stalemate if enemy_king.is_none() => LessonProblem::MissingEnemyKing,
        Goal::Solo { aim: SoloGoal::CaptureAll, .. } if (position.them() & !position.board().kings()).is_empty() => {
            LessonProblem::NothingToCapture
        }
        Goal::Mate(count) => {
            let (key_move, length) = MateSearch::new(u64::MAX).fastest(position, count - 1).ok()??;
            LessonProblem::FasterMate { count, san: position.san(key_move), length }
        }
        Goal::Safe if list_accepted_answers(step).len() == position.legal_moves().len() => LessonProblem::EveryMoveSafe,
        _ => return None,
    })
}

fn check_script(script: &Script, is_exercise: bool) -> Vec<Diagnostic> {
    let tree = &script.tree;
    let reachable = if is_exercise { line::list_reachable_nodes(tree) } else { Vec::new() };
    let mut diagnostics = Vec::new();
    let mut add_problem = |id, problem: LessonProblem| diagnostics.push(Diagnostic::new(script.line_of(id), problem));
    for id in tree.walk() {
        let node = &tree[id];
        for (name, value) in node.notes.commands.iter().filter(|(name, _)| !KNOWN_COMMANDS.contains(&name.as_str())) {
            add_problem(id, LessonProblem::UnknownCommand { name: name.clone(), value: value.clone() });
        }
        let is_move = id != Tree::ROOT;
        if is_move && script.written(id).contains('#') && !node.position.is_checkmate() {
            add_problem(id, LessonProblem::NotCheckmate { san: script.written(id).to_owned() });
        }
        if is_move && reachable.contains(&id) && !line::is_learner_move(tree, id) && node.position.is_checkmate() {
            add_problem(id, LessonProblem::LearnerMated);
        }
        for (index, child) in node.children().iter().copied().enumerate().skip(1) {
            if node.children()[..index].iter().any(|other| tree[*other].played == tree[child].played) {
                add_problem(child, LessonProblem::DuplicateMove { san: tree.san(child) });
            } else if is_exercise && !reachable.contains(&child) {
                add_problem(child, LessonProblem::UnreachableVariation { san: tree.san(child) });
            } else if is_exercise && !line::is_learner_move(tree, child) && tree[child].next().is_none() {
                add_problem(child, LessonProblem::UnansweredDefence { san: tree.san(child) });
            }
        }
    }
    if is_exercise && tree[Tree::ROOT].next().is_none() {
        add_problem(Tree::ROOT, LessonProblem::EmptyLine);
    }
    for id in reachable.into_iter().filter(|id| line::is_learner_move(tree, *id)) {
        if let Some(problem) = find_learner_move_problem(tree, id) {
            add_problem(id, problem);
        }
    }
    diagnostics
}

fn find_learner_move_problem(tree: &Tree, id: NodeId) -> Option<LessonProblem> {
    let parent = tree[id].parent()?;
    let Some(played) = tree[id].played else { return Some(LessonProblem::NullMove) };
    if line::get_marked_verdict(tree, id) == Verdict::Solves {
        return None;
    }
    if tree[parent].next() == Some(id) {
        return Some(LessonProblem::RejectedMainMove { san: tree.san(id) });
    }
    let mate_length = line::find_mate_length(tree, parent).unwrap_or(1);
    let is_mating = MateSearch::new(u64::MAX).is_key(&tree[parent].position, played, mate_length) == Ok(true);
    is_mating.then(|| LessonProblem::RejectedMate { san: tree.san(id) })
}
