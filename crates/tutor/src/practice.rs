//! Puzzles as steps, and the learner's puzzle record.

use std::collections::{BTreeMap, BTreeSet};

use tabiya_chess::{Tree, prelude::*};
use tabiya_messages::text;
use tabiya_puzzles::{Puzzle, PuzzleError, themes};

use crate::{
    judge::Verdict,
    lesson::{Script, Step, Task},
    level::LevelEstimate,
    player::StepAttempt,
    progress::{DAY_MS, EventKind, Log, PuzzleAttempt, PuzzleContext},
    scoring::is_solved_without_hints,
};

/// Practice puzzles are rated this far below the learner, so that about two in three are solved.
const TARGET_RATING_OFFSET: f64 = 130.0;
/// A learner who practises before taking a test is likely to be a beginner.
const INITIAL_RATING: f64 = 1000.0;

impl PuzzleAttempt {
    pub fn new(puzzle: Puzzle, attempt: StepAttempt, context: PuzzleContext) -> PuzzleAttempt {
        let solved = is_solved_without_hints(attempt.verdict, attempt.hint_count);
        let wrong_answer = if attempt.verdict == Verdict::Wrong { attempt } else { StepAttempt::create_skipped() };
        let reason = wrong_answer.render_feedback();
        PuzzleAttempt { puzzle, solved, tried: wrong_answer.answer, fen: wrong_answer.fen, reason, occasion: context }
    }
}

/// Lists the attempts in `context`, in order. If two tabs answered the same puzzle, only the first answer counts.
pub fn list_puzzle_attempts<'a>(log: &'a Log, context: &PuzzleContext) -> Vec<&'a PuzzleAttempt> {
    let mut puzzle_ids = BTreeSet::new();
    let attempts = log.iter_current().filter_map(|event| match &event.kind {
        EventKind::PuzzleAttempted(attempt) if attempt.occasion == *context => Some(attempt),
        _ => None,
    });
    attempts.filter(|attempt| puzzle_ids.insert(&attempt.puzzle.id)).collect()
}

/// Creates a step that accepts the puzzle's solution, and any equally good move.
pub fn create_puzzle_step(puzzle: &Puzzle) -> Result<Step, PuzzleError> {
    let (start, moves) = puzzle.parse_moves()?;
    let position = start.after(moves[0]);
    let task = Task::Line(Script::of(Tree::of_line(&position, &moves[1..])));
    let themes: Vec<String> =
        puzzle.themes.split(' ').filter_map(themes::get_theme_title).map(str::to_lowercase).collect();
    Ok(Step {
        title: text!("practice-puzzle-title", color = position.turn()),
        text: text!(
            "practice-puzzle-task",
            color = start.turn(),
            san = start.san(moves[0]),
            is_own = puzzle.is_from_learner_game()
        ),
        intro: Some((start, moves[0])),
        success: Some(text!("practice-puzzle-solved", theme_count = themes.len(), themes)),
        any_good: true,
        ..Step::new(&puzzle.id, position, task)
    })
}

/// The learner's results on puzzles, other than the mistakes from their own games.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PracticeRecord {
    /// The time of each rated attempt, and the level after it. Repeats and timed runs are not rated.
    pub level_history: Vec<(u64, LevelEstimate)>,
    pub seen_ids: BTreeSet<String>,
    /// The puzzles whose last attempt failed, oldest first.
    pub failed_puzzles: Vec<Puzzle>,
    /// The number of puzzles that were solved at the first attempt.
    pub solved_count: usize,
    /// The number of solved puzzles in each timed run, by its id.
    run_scores: BTreeMap<String, usize>,
}

impl PracticeRecord {
    pub fn from_log(log: &Log) -> PracticeRecord {
        let mut record = PracticeRecord::default();
        for (time, event) in log.get_timeline("") {
            record.apply_event(&event.kind, time);
        }
        record
    }

    pub fn apply_event(&mut self, kind: &EventKind, time: u64) {
        let EventKind::PuzzleAttempted(PuzzleAttempt { puzzle, solved, occasion, .. }) = kind else { return };
        if *occasion == PuzzleContext::Mistake {
            return;
        }
        let is_new = self.seen_ids.insert(puzzle.id.clone());
        match occasion {
            PuzzleContext::Practice | PuzzleContext::Test(_) if is_new => {
                self.level_history.push((time, self.estimate_level(time).apply_answer(puzzle, *solved)));
            }
            PuzzleContext::Run(id) => *self.run_scores.entry(id.clone()).or_default() += usize::from(*solved),
            _ => {}
        }
        self.solved_count += usize::from(is_new && *solved);
        if !is_new {
            self.failed_puzzles.retain(|failed| failed.id != puzzle.id);
        }
        if !solved {
            self.failed_puzzles.push(puzzle.clone());
        }
    }

    pub fn get_best_run_score(&self) -> usize {
        self.run_scores.values().copied().max().unwrap_or(0)
    }

    pub fn estimate_level(&self, now: u64) -> LevelEstimate {
        match self.level_history.last() {
            Some((time, level)) => level.apply_elapsed_days(now.saturating_sub(*time) as f64 / DAY_MS as f64),
            None => LevelEstimate { rating: INITIAL_RATING, ..LevelEstimate::default() },
        }
    }

    pub fn get_target_rating(&self, now: u64) -> u32 {
        (self.estimate_level(now).rating - TARGET_RATING_OFFSET) as u32
    }
}
