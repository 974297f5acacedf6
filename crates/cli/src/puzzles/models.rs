//! The shipped theme patterns and difficulty model.

use anyhow::{Context, Result};
use tabiya_puzzles::{difficulty::DifficultyModel, themes::ThemeTagger};

use crate::{input, patterns};

pub fn load_tagger() -> Result<ThemeTagger> {
    let (path, text) = input::read_site_text("patterns/lichess/themes.pattern")?;
    ThemeTagger::new(patterns::load_library(&[])?.0, &text).map_err(|error| patterns::locate_error(&path, &error))
}

pub fn load_difficulty_model() -> Result<DifficultyModel> {
    DifficultyModel::from_bytes(input::WWW.get_file("models/difficulty.bin").map_or(&[], |file| file.contents()))
        .context("cannot rate puzzles")
}
