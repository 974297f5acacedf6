//! Loads a series' questions from the puzzle bank and the site's lessons.

use std::sync::Arc;

use tabiya_puzzles::Puzzle;
use tabiya_tutor::{
    lesson::Lesson,
    session::puzzle_series::{BankQuery, QuestionLoader},
};

use crate::services::{
    puzzle_bank,
    site_content::{self, LoadFailure},
};

/// The next puzzle's rating depends on the current answer, and is usually within these offsets.
const PREFETCH_RATING_OFFSETS: [i32; 3] = [-100, 0, 100];

pub(super) struct SiteQuestionLoader;

impl QuestionLoader for SiteQuestionLoader {
    type Error = LoadFailure;

    async fn pick_puzzle(&self, query: &BankQuery) -> Result<Option<Puzzle>, LoadFailure> {
        Ok(puzzle_bank::pick_puzzle(&query.query, |id| query.excluded_ids.contains(id)).await?)
    }

    async fn load_lesson(&self, lesson_id: &str) -> Result<Arc<Lesson>, LoadFailure> {
        site_content::fetch_lesson(lesson_id).await
    }
}

/// Loads the packs that the next puzzle may come from. A failure is reported when that puzzle is requested.
pub(super) async fn prefetch_packs(mut query: BankQuery) {
    let rating = query.query.rating;
    for offset in PREFETCH_RATING_OFFSETS {
        query.query.rating = rating.saturating_add_signed(offset);
        _ = SiteQuestionLoader.pick_puzzle(&query).await;
    }
}
