//! The addresses of lesson texts, as routes and pickers write them.

use tabiya_messages::text;
use tabiya_puzzles::{bank::PuzzleQuery, themes};

use crate::{authoring, lesson::is_id};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ContentSource<'a> {
    /// `lessons/ID` or `quizzes/ID`: the path of a file of the site, without its extension.
    BuiltIn { path: &'a str },
    /// `draft/ID`
    Draft { id: &'a str },
    /// `shared/KEY`
    Shared { key: &'a str },
    /// `puzzles/THEME/RATING/COUNT/SEED`
    Puzzles(PuzzleSheet<'a>),
}

/// A lesson of puzzles from the bank. An unknown `theme` means any theme.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PuzzleSheet<'a> {
    pub theme: &'a str,
    pub rating: u32,
    pub count: usize,
    pub seed: u64,
}

impl<'a> ContentSource<'a> {
    pub fn parse(source: &'a str) -> Option<ContentSource<'a>> {
        match source.split('/').collect::<Vec<_>>()[..] {
            ["lessons" | "quizzes", id] if is_id(id) => Some(ContentSource::BuiltIn { path: source }),
            ["draft", id] => Some(ContentSource::Draft { id }),
            ["shared", key] => Some(ContentSource::Shared { key }),
            ["puzzles", theme, rating, count, seed] => Some(ContentSource::Puzzles(PuzzleSheet {
                theme,
                rating: rating.parse().ok()?,
                count: count.parse().ok()?,
                seed: seed.parse().ok()?,
            })),
            _ => None,
        }
    }
}

impl PuzzleSheet<'_> {
    pub fn create_query(&self) -> PuzzleQuery {
        let themes = themes::get_theme_title(self.theme).map(|_| self.theme.to_owned()).into_iter().collect();
        // Each drawn puzzle increments the seed, so the shift keeps the sequences of two sheets apart.
        PuzzleQuery { rating: self.rating, themes, may_stray: false, seed: self.seed << 32 }
    }

    /// Returns the lesson file that holds `steps`.
    pub fn encode_lesson(&self, steps: &[String]) -> String {
        let title = text!("puzzle-sheet-title", theme = themes::get_theme_title(self.theme), rating = self.rating);
        authoring::create_header("puzzles", &title, false) + &steps.concat()
    }
}
