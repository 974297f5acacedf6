//! Splits a lesson file into its header and its steps.

use super::error::LessonFileError;
use crate::diagnostic::{Diagnostic, SourceSpan};

/// The largest lesson file, in bytes.
pub const MAX_SIZE: usize = 1 << 20;

pub(crate) struct Outline<'a> {
    pub(crate) header: SourceSpan<'a>,
    pub(crate) preamble: String,
    pub(crate) sections: Vec<Section<'a>>,
}

pub(crate) struct Section<'a> {
    pub(crate) id: Option<String>,
    pub(crate) title: String,
    pub(crate) line: usize,
    pub(crate) prose: String,
    /// Each fenced block's label and contents.
    pub(crate) blocks: Vec<(String, SourceSpan<'a>)>,
}

/// Normalizes line endings, and removes the invisible characters that editors insert.
pub(crate) fn normalize_text(text: &str) -> Result<String, Diagnostic> {
    if text.len() > MAX_SIZE {
        return Err(Diagnostic::new(1, LessonFileError::TooLarge));
    }
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    if let Some(offset) = text.find(['\u{fffd}', '\0']) {
        return Err(SourceSpan::from_file(&text).create_diagnostic(offset, LessonFileError::InvalidEncoding));
    }
    Ok(text.replace(['\u{feff}', '\u{200b}', '\u{1a}'], "").replace(['\u{a0}', '\u{202f}'], " "))
}

impl<'a> Outline<'a> {
    pub(crate) fn read(text: &'a str) -> Result<Outline<'a>, Diagnostic> {
        let file = SourceSpan::from_file(text);
        let remainder = text.trim_start().strip_prefix("+++");
        let remainder = remainder.ok_or_else(|| Diagnostic::new(1, LessonFileError::MissingHeader))?;
        let mut length = 0;
        for line in remainder.split_inclusive('\n') {
            if length > 0 && line.trim() == "+++" {
                let header =
                    SourceSpan { text: &remainder[..length], first_line: file.get_line(text.len() - remainder.len()) };
                let body = &remainder[length + line.len()..];
                return Outline::parse_body(header, SourceSpan { text: body, first_line: header.get_line(length) + 1 });
            }
            length += line.len();
        }
        Err(Diagnostic::new(1, LessonFileError::UnclosedHeader))
    }

    fn parse_body(header: SourceSpan<'a>, body: SourceSpan<'a>) -> Result<Outline<'a>, Diagnostic> {
        let mut outline = Outline { header, preamble: String::new(), sections: Vec::new() };
        // The label, first line and offset of the block being read.
        let mut open_block: Option<(String, usize, usize)> = None;
        let mut end = 0;
        for (source, line) in body.text.split_inclusive('\n').zip(body.first_line..) {
            let start = end;
            end += source.len();
            let text = source.trim();
            let fence =
                (text.starts_with("```") || text.starts_with("~~~")).then(|| text.trim_matches(['`', '~', ' ']));
            match (open_block.take(), fence, outline.sections.last_mut()) {
                (Some((label, first_line, from)), Some(""), Some(section)) => {
                    section.blocks.push((label, SourceSpan { text: &body.text[from..start], first_line }));
                }
                (Some((_, first_line, _)), Some(_), _) => return Err(create_unclosed_block_error(first_line)),
                (Some(block), None, _) => open_block = Some(block),
                (None, Some(_), None) => {
                    return Err(Diagnostic::new(line, LessonFileError::BlockWithoutHeading));
                }
                (None, Some(label), Some(_)) => open_block = Some((label.to_lowercase(), line + 1, end)),
                _ if text.starts_with("##") && !text.starts_with("###") => {
                    outline.sections.push(Section::from_heading(text, line))
                }
                (None, None, Some(section)) => section.prose.push_str(source),
                (None, None, None) => outline.preamble.push_str(source),
            }
        }
        open_block.map_or(Ok(outline), |(_, first_line, _)| Err(create_unclosed_block_error(first_line)))
    }
}

fn create_unclosed_block_error(first_line: usize) -> Diagnostic {
    Diagnostic::new(first_line - 1, LessonFileError::UnclosedBlock)
}

impl Section<'_> {
    fn from_heading(heading: &str, line: usize) -> Self {
        let heading = heading.trim_start_matches('#');
        let title_and_id = heading.strip_suffix('}').and_then(|heading| heading.rsplit_once('{'));
        let (title, id) = title_and_id.map_or((heading, None), |(title, id)| (title, id.trim().strip_prefix('#')));
        Section {
            id: id.map(str::to_owned),
            title: title.trim().to_owned(),
            line,
            prose: String::new(),
            blocks: Vec::new(),
        }
    }
}
