//! Finds lesson files, and the concepts that go with them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tabiya_tutor::{
    concepts::Concepts,
    content_package::{PackageFile, split_files},
    lesson,
};

use crate::input;

const SITE_DIRECTORIES: [&str; 2] = ["lessons", "quizzes"];

pub struct SourceFile {
    pub path: PathBuf,
    pub text: String,
}

impl SourceFile {
    pub fn get_stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Returns the name of the parent directory, if it is one in which the page finds a file by its id.
    pub fn get_site_directory(&self) -> Option<&str> {
        self.path.parent()?.file_name()?.to_str().filter(|name| SITE_DIRECTORIES.contains(name))
    }
}

/// Inside a checkout, returns its files instead of the embedded ones, so that edits apply without a rebuild.
pub fn list_shipped_files() -> Result<Vec<SourceFile>> {
    if Path::new("www/courses.toml").is_file() {
        return read_source_files(Path::new("www"));
    }
    let create_source = |file: &include_dir::File<'_>| SourceFile {
        path: Path::new("www").join(file.path()),
        text: String::from_utf8_lossy(file.contents()).into_owned(),
    };
    Ok(SITE_DIRECTORIES.into_iter().flat_map(input::list_shipped_files).map(create_source).collect())
}

/// Returns the text of the shipped lesson or quiz with `id`.
pub fn read_shipped_lesson(id: &str) -> Result<Option<String>> {
    Ok(list_shipped_files()?.into_iter().find(|source| source.get_stem() == id).map(|source| source.text))
}

/// Returns each lesson of the file at `path`, or of the Markdown files below it if it is a directory.
pub fn read_source_files(path: &Path) -> Result<Vec<SourceFile>> {
    if !path.is_dir() {
        // The padding keeps the line numbers of a course's lessons.
        let create_source =
            |file: PackageFile| SourceFile { path: path.to_owned(), text: "\n".repeat(file.line_offset) + &file.text };
        return Ok(split_files(&input::read_text(path, lesson::MAX_SIZE)?).into_iter().map(create_source).collect());
    }
    let mut sources = Vec::new();
    for entry in walkdir::WalkDir::new(path).sort_by_file_name() {
        let path = entry?.into_path();
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        if path.is_file() && name.ends_with(".md") && !name.starts_with('.') && name != "readme.md" {
            sources.extend(read_source_files(&path)?);
        }
    }
    Ok(sources)
}

/// Looks for the file `name` in the parent and the grandparent of `lesson_path`.
pub fn find_site_file(lesson_path: &Path, name: &str) -> Result<Option<SourceFile>> {
    let mut candidates = lesson_path.ancestors().skip(1).take(2).map(|directory| directory.join(name));
    let Some(path) = candidates.find(|path| path.is_file()) else { return Ok(None) };
    Ok(read_source_files(&path)?.pop())
}

pub fn load_concepts() -> Result<Concepts> {
    let (path, text) = input::read_site_text("concepts.toml")?;
    Concepts::parse(&text).with_context(|| path.display().to_string())
}

/// Returns the concepts of the site that holds `source`, or else the embedded ones.
pub fn load_concepts_for(source: &SourceFile) -> Result<Concepts> {
    match find_site_file(&source.path, "concepts.toml")? {
        Some(file) => Concepts::parse(&file.text).with_context(|| file.path.display().to_string()),
        None => Ok(Concepts::parse(input::get_shipped_text("concepts.toml").unwrap_or_default())?),
    }
}
