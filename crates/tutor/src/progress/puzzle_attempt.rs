//! The logged result of a puzzle.

use tabiya_puzzles::Puzzle;

/// The activity in which a puzzle was asked.
#[derive(Clone, Debug, PartialEq)]
pub enum PuzzleContext {
    Practice,
    /// A repeat of a failed puzzle.
    Repeat,
    /// A position from the learner's own game.
    Mistake,
    /// A timed run, with its id.
    Run(String),
    /// An assessment, with the id of its `QuizStarted` event.
    Test(String),
}

/// The first scored answer to a puzzle. It holds the whole puzzle, so that a repeat does not depend on the bank.
#[derive(Clone, Debug, PartialEq)]
pub struct PuzzleAttempt {
    pub puzzle: Puzzle,
    /// There was no wrong move and no hint.
    pub solved: bool,
    /// The wrong move in UCI. It is empty if there was none, like `fen` and `reason`.
    pub tried: String,
    /// The position in which the wrong move was played.
    pub fen: String,
    /// The feedback on the wrong move, as it was shown.
    pub reason: String,
    pub occasion: PuzzleContext,
}
