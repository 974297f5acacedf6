//! A series of independent questions: puzzles, or single exercises from lessons.
//!
//! [`PuzzleSeries`] scores each question once, and decides when the next is loaded and when time is up. A selector
//! chooses the questions: [`RatedPractice`], [`select_repeat`], a drill, a timed run or an assessment. The driver passes
//! the selector's [`QuestionRequest`] to [`load_question`].

mod question;
mod rated_practice;
mod state;

pub use question::{
    BankQuery, QuestionContent, QuestionError, QuestionLoader, QuestionRequest, SeriesContext, SeriesQuestion,
    load_question,
};
pub use rated_practice::{RatedPractice, RatingStatus, select_repeat};
pub use state::{PuzzleSeries, SeriesEffect, SeriesEvent, SeriesSettings};
