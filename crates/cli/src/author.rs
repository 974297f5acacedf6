//! `tabiya lessons import` and `export`.

use std::{
    collections::HashSet,
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;
use tabiya_chess::pgn::Entry;
use tabiya_tutor::{
    authoring::{self, ImportedLesson, LessonImportError},
    lesson,
};

use crate::{
    exit_status::ExitStatus,
    games, input, lessons,
    output::{
        replace::{commit_files, stage_file},
        stream::print_summary,
        target::check_output_path,
    },
};

#[derive(clap::Args)]
pub struct Import {
    /// PGN or EPD, or - for standard input
    file: PathBuf,
    /// The folder for the lesson files
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Write over files of the same names, where the default is to keep both
    #[arg(long)]
    force: bool,
}

/// The most numbered variants of one id that are tried.
const MAX_ID_SUFFIX: usize = 999;

/// Returns `lesson`, renamed if its file exists with other content or its id is in `used_ids`, and its path.
fn assign_path(
    lesson: &ImportedLesson,
    options: &Import,
    used_ids: &HashSet<String>,
) -> Result<(ImportedLesson, PathBuf)> {
    for suffix in 1..=MAX_ID_SUFFIX {
        let candidate =
            if suffix == 1 { lesson.clone() } else { lesson.with_id(&format!("{}-{suffix}", lesson.id))? };
        let path = options.out.join(format!("{}.md", candidate.id));
        let is_available = options.force
            || !path.exists()
            || fs::read(&path).is_ok_and(|content| content == candidate.text.as_bytes());
        if is_available && !used_ids.contains(&candidate.id) {
            return Ok((candidate, path));
        }
    }
    bail!("{} already has {MAX_ID_SUFFIX} lessons with the id {}", options.out.display(), lesson.id)
}

/// Writes all the lessons or none, before it prints their paths.
pub fn import_lessons(options: &Import, json: bool) -> Result<ExitStatus> {
    let Import { file, out, .. } = options;
    let mut chapters = Vec::new();
    let status = games::process_games(file, Entry::clone, |number, entry| {
        ensure!(number <= authoring::MAX_CHAPTERS, "{}: {}", file.display(), LessonImportError::TooManyGames);
        chapters.push(entry);
        Ok(())
    })?;
    let name = file.file_stem().filter(|stem| *stem != "-").map_or("Imported".into(), |stem| stem.to_string_lossy());
    let lessons = authoring::import_lessons(chapters, &name).with_context(|| file.display().to_string())?;
    fs::create_dir_all(out).with_context(|| format!("cannot make {}", out.display()))?;
    let mut used_ids = HashSet::new();
    let mut staged_files = Vec::new();
    let mut summary_lines = Vec::new();
    for lesson in &lessons {
        let (lesson, path) = assign_path(lesson, options, &used_ids)?;
        check_output_path(&path, [file.as_path()])?;
        staged_files.push(stage_file(&path, lesson.text.as_bytes())?);
        summary_lines.push(if json {
            json!({ "id": lesson.id, "file": path }).to_string()
        } else {
            path.display().to_string()
        });
        used_ids.insert(lesson.id);
    }
    commit_files(staged_files)?;
    summary_lines.iter().try_for_each(|line| print_summary(line))?;
    Ok(status.into())
}

/// `file` is a path, or the id of a shipped lesson.
pub fn export_lesson(file: &Path) -> Result<ExitStatus> {
    let shipped = if file.exists() { None } else { lessons::read_shipped_lesson(&file.to_string_lossy())? };
    let text = shipped.map_or_else(|| input::read_text(file, lesson::MAX_SIZE), Ok)?;
    match authoring::export_pgn(&text) {
        Ok(pgn) => Ok(write!(io::stdout(), "{pgn}").map(|()| ExitStatus::Success)?),
        Err(diagnostics) => {
            for diagnostic in diagnostics {
                print_diagnostic!("{}:{}: {}", file.display(), diagnostic.line, diagnostic.message);
            }
            Ok(ExitStatus::Failure)
        }
    }
}
