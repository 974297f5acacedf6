//! Parses a lesson file.

use std::{collections::BTreeSet, sync::Arc};

use serde::Deserialize;
use tabiya_chess::Piece;
use toml::Spanned;

use super::{
    block::parse_step,
    error::LessonFileError,
    identifier::{IdReference, is_id},
    model::{BUILT_IN_ORIGIN, Lesson, QuizRules},
    outline::{Outline, normalize_text},
};
use crate::{
    assessment::AssessmentMethod,
    diagnostic::{Diagnostic, SourceSpan},
    toml_decoder::{DefaultTomlDecoder, TomlDecoder},
};

/// The version of the file format that this build reads.
pub const FORMAT: u32 = 1;

/// Decoded before the rest of the header, since a later format may have other keys.
#[derive(Deserialize)]
struct FormatTable {
    format: Spanned<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HeaderTable {
    #[serde(rename = "format")]
    _format: u32,
    id: Spanned<String>,
    title: String,
    #[serde(default)]
    summary: String,
    icon: Option<Spanned<String>>,
    #[serde(default)]
    teaches: Vec<Spanned<String>>,
    #[serde(default)]
    needs: Vec<Spanned<String>>,
    quiz: Option<Spanned<QuizRules>>,
    #[serde(rename = "assessment")]
    _assessment: Option<serde::de::IgnoredAny>,
}

/// Parses the `[assessment]` table of a header. The flag says whether the file is a quiz.
type AssessmentParser = fn(SourceSpan<'_>, bool) -> Result<Option<AssessmentMethod>, Diagnostic>;

impl Lesson {
    /// Parses a file, or lists every error that stops it from being played.
    pub fn parse(text: &str) -> Result<Lesson, Vec<Diagnostic>> {
        parse_lesson::<DefaultTomlDecoder>(text, AssessmentMethod::read)
    }

    /// Like [`Lesson::parse`], but uses `Decoder` and ignores `[assessment]`, so that it links little code.
    pub fn parse_without_assessment<Decoder: TomlDecoder>(text: &str) -> Result<Lesson, Vec<Diagnostic>> {
        parse_lesson::<Decoder>(text, |_, _| Ok(None))
    }
}

fn parse_lesson<Decoder: TomlDecoder>(
    text: &str,
    parse_assessment: AssessmentParser,
) -> Result<Lesson, Vec<Diagnostic>> {
    let wrap_in_list = |diagnostic| vec![diagnostic];
    let text = normalize_text(text).map_err(wrap_in_list)?;
    let outline = Outline::read(&text).map_err(wrap_in_list)?;
    let mut lesson = parse_header::<Decoder>(&outline).map_err(wrap_in_list)?;
    lesson.assessment = parse_assessment(outline.header, lesson.quiz.is_some()).map_err(wrap_in_list)?;
    let mut diagnostics = Vec::new();
    let mut step_ids = BTreeSet::new();
    for section in &outline.sections {
        match parse_step::<Decoder>(section) {
            Ok(step) if !step_ids.insert(step.id.clone()) => {
                diagnostics.push(Diagnostic::new(step.line, LessonFileError::DuplicateStepId { id: step.id }));
            }
            Ok(step) => lesson.steps.push(Arc::new(step)),
            Err(diagnostic) => diagnostics.push(diagnostic),
        }
    }
    if diagnostics.is_empty() && lesson.main_steps().next().is_none() && lesson.assessment.is_none() {
        diagnostics.push(Diagnostic::new(1, LessonFileError::NoSteps));
    }
    if diagnostics.is_empty() { Ok(lesson) } else { Err(diagnostics) }
}

/// Returns a lesson with no steps.
fn parse_header<Decoder: TomlDecoder>(outline: &Outline<'_>) -> Result<Lesson, Diagnostic> {
    let source = outline.header;
    let format = Decoder::decode_toml::<FormatTable>(source)?.format;
    if *format.get_ref() != FORMAT {
        let error = LessonFileError::UnsupportedFormat { format: *format.get_ref(), supported: FORMAT };
        return Err(source.create_diagnostic(format.span().start, error));
    }
    let header: HeaderTable = Decoder::decode_toml(source)?;
    if !is_id(header.id.get_ref()) {
        return Err(source.create_diagnostic(header.id.span().start, LessonFileError::InvalidId));
    }
    if let Some(quiz) = &header.quiz
        && (quiz.get_ref().pass > 100 || quiz.get_ref().minutes == Some(0))
    {
        return Err(source.create_diagnostic(quiz.span().start, LessonFileError::InvalidQuizRules));
    }
    let icon = header.icon.map(|icon| {
        let piece = icon.get_ref().parse().ok().and_then(Piece::from_char);
        piece.ok_or_else(|| source.create_diagnostic(icon.span().start, LessonFileError::InvalidIcon))
    });
    let create_reference =
        |id: Spanned<String>| IdReference { line: source.get_line(id.span().start), id: id.into_inner() };
    Ok(Lesson {
        origin: BUILT_IN_ORIGIN.to_owned(),
        id: header.id.into_inner(),
        title: header.title,
        summary: header.summary,
        icon: icon.transpose()?,
        teaches: header.teaches.into_iter().map(create_reference).collect(),
        needs: header.needs.into_iter().map(create_reference).collect(),
        quiz: header.quiz.map(Spanned::into_inner),
        assessment: None,
        preamble: outline.preamble.trim().to_owned(),
        steps: Vec::new(),
    })
}
