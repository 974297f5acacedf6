//! A shareable text that holds a lesson, a quiz, or a course or homework of several.

use std::sync::Arc;

use serde::Deserialize;
use sha2::{Digest, Sha256};
use tabiya_chess::create_excerpt;
use tabiya_messages::Localize;
use toml_edit::DocumentMut;

use crate::{
    Diagnostic,
    diagnostic::SourceSpan,
    lesson::{FORMAT, Lesson, outline},
    toml_decoder::decode_toml,
};

/// The line that precedes each file of a course.
const SEPARATOR: &str = "%%%";
const MAX_LESSON_COUNT: usize = 100;
/// In bytes.
const KEY_LENGTH: usize = 12;

#[derive(Clone, Debug)]
pub struct ContentPackage {
    /// A prefix of the SHA-256 digest of the text, in hexadecimal.
    pub key: String,
    pub title: String,
    pub is_homework: bool,
    /// Never empty.
    pub lessons: Vec<Arc<Lesson>>,
    pub text: String,
}

/// The text of one lesson in a package.
#[derive(Clone, Debug, PartialEq)]
pub struct PackageFile {
    /// The number of the package's lines that precede it.
    pub line_offset: usize,
    pub text: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PackageHeader {
    format: u32,
    #[serde(rename = "course")]
    title: String,
    /// A unique id, so that setting the same lessons twice gives two keys.
    #[serde(rename = "homework")]
    homework_id: Option<String>,
}

#[derive(Localize)]
#[localize(prefix = "package")]
enum PackageProblem {
    UnsupportedFormat { format: u32, supported_format: u32 },
    LessonCount { limit: usize, separator: &'static str },
    DuplicateId { title: String },
    AssessmentInHomework { title: String },
}

/// Returns the front matter of `text` if it has the key `course`, which that of a lesson lacks.
fn find_header(text: &str) -> Option<&str> {
    let header = text.split("+++").nth(1)?;
    header.lines().any(|line| line.split_once('=').is_some_and(|(key, _)| key.trim() == "course")).then_some(header)
}

/// Returns the files of a course, or `text` itself if it is not a course or has no separator.
pub fn split_files(text: &str) -> Vec<PackageFile> {
    let mut files = Vec::new();
    let normalized = text.replace("\r\n", "\n").replace('\r', "\n");
    if find_header(&normalized).is_some() {
        for (index, line) in normalized.split_inclusive('\n').enumerate() {
            if line.trim() == SEPARATOR {
                files.push(PackageFile { line_offset: index + 1, text: String::new() });
            } else if let Some(file) = files.last_mut() {
                file.text.push_str(line);
            }
        }
    }
    if files.is_empty() { vec![PackageFile { line_offset: 0, text: text.to_owned() }] } else { files }
}

fn parse_header(text: &str, files: &[PackageFile]) -> Result<Option<PackageHeader>, Diagnostic> {
    let Some(header) = find_header(text) else { return Ok(None) };
    let header: PackageHeader = decode_toml(SourceSpan::from_file(header))?;
    if header.format != FORMAT {
        Err(Diagnostic::new(1, PackageProblem::UnsupportedFormat { format: header.format, supported_format: FORMAT }))
    } else if files[0].line_offset == 0 || files.len() > MAX_LESSON_COUNT {
        Err(Diagnostic::new(1, PackageProblem::LessonCount { limit: MAX_LESSON_COUNT, separator: SEPARATOR }))
    } else {
        Ok(Some(header))
    }
}

/// The line numbers of the diagnostics refer to the whole package.
fn parse_file(file: &PackageFile) -> Result<Lesson, Vec<Diagnostic>> {
    Lesson::parse(&file.text).map_err(|mut diagnostics| {
        for diagnostic in &mut diagnostics {
            diagnostic.line += file.line_offset;
        }
        diagnostics
    })
}

impl ContentPackage {
    /// Returns the text of a course, or of homework if `homework_id` is given.
    pub fn encode(title: &str, homework_id: Option<&str>, files: &[String]) -> String {
        let mut header = DocumentMut::new();
        header["format"] = i64::from(FORMAT).into();
        header["course"] = title.split_whitespace().collect::<Vec<_>>().join(" ").replace("++", "+ +").into();
        if let Some(homework_id) = homework_id {
            header["homework"] = homework_id.into();
        }
        let body: String = files.iter().map(|file| format!("{SEPARATOR}\n{}\n", file.trim())).collect();
        format!("+++\n{header}+++\n{body}")
    }

    pub fn parse(text: &str) -> Result<ContentPackage, Vec<Diagnostic>> {
        let text = outline::normalize_text(text).map_err(|diagnostic| vec![diagnostic])?;
        let key: String =
            Sha256::digest(text.trim()).iter().take(KEY_LENGTH).map(|byte| format!("{byte:02x}")).collect();
        let files = split_files(&text);
        let header = parse_header(&text, &files).map_err(|diagnostic| vec![diagnostic])?;
        let is_homework = header.as_ref().is_some_and(|header| header.homework_id.is_some());
        let mut lessons: Vec<Arc<Lesson>> = Vec::new();
        for file in files {
            let lesson = parse_file(&file)?;
            let create_error = |problem: PackageProblem| vec![Diagnostic::new(file.line_offset + 1, problem)];
            if lessons.iter().any(|other| other.id == lesson.id) {
                return Err(create_error(PackageProblem::DuplicateId { title: create_excerpt(&lesson.title) }));
            }
            if is_homework && lesson.assessment.is_some() {
                return Err(create_error(PackageProblem::AssessmentInHomework {
                    title: create_excerpt(&lesson.title),
                }));
            }
            // Progress is stored by origin: it survives a new version of a lesson, but not of a quiz or of homework.
            let origin =
                if is_homework || lesson.quiz.is_some() { format!("shared-{key}") } else { "shared".to_owned() };
            lessons.push(Arc::new(Lesson { origin, ..lesson }));
        }
        let title = header.map_or_else(|| lessons[0].title.clone(), |header| header.title);
        Ok(ContentPackage { key, title, is_homework, lessons, text })
    }

    /// Parses only the header. Returns `None` if `text` is not homework.
    pub fn parse_homework_id(text: &str) -> Option<String> {
        decode_toml::<PackageHeader>(SourceSpan::from_file(find_header(text)?)).ok()?.homework_id
    }

    /// Returns the origin of the first lesson, which every lesson of a homework shares.
    pub fn get_origin(&self) -> &str {
        &self.lessons[0].origin
    }

    pub fn find_lesson(&self, id: &str) -> Option<&Arc<Lesson>> {
        self.lessons.iter().find(|lesson| lesson.id == id)
    }
}
