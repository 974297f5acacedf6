//! Edits a lesson file in place. The text is the only state, so the rest of it keeps its formatting and comments.

use std::ops::Range;

use tabiya_chess::movetext;
use tabiya_messages::{Localize, text};
use toml_edit::{Array, DocumentMut, InlineTable, Value};

use super::{
    draft_keys::DraftKeys,
    formatting::{collapse_whitespace, escape_prose},
    templates::create_blank_step,
};
use crate::{
    DefaultTomlDecoder, Diagnostic,
    diagnostic::SourceSpan,
    lesson::{
        Choice, Step, block,
        outline::{self, Outline},
    },
};

const TASK_KEYS: [&str; 9] = ["line", "goal", "play", "click", "choices", "stars", "moves", "safe", "any"];

/// A part of the file that has a table of keys. A step is given by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DraftSection {
    Header,
    Step(usize),
}

/// Its message is its name in the studio.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Localize)]
#[localize(prefix = "step-kind")]
pub enum StepKind {
    Line,
    Show,
    Goal,
    Choices,
    Click,
    Play,
}

impl StepKind {
    pub const ALL: [StepKind; 6] =
        [StepKind::Line, StepKind::Show, StepKind::Goal, StepKind::Choices, StepKind::Click, StepKind::Play];

    /// Returns the key that holds this kind's task.
    fn get_task_key(self) -> &'static str {
        match self {
            StepKind::Line | StepKind::Show => "line",
            StepKind::Goal => "goal",
            StepKind::Choices => "choices",
            StepKind::Click => "click",
            StepKind::Play => "play",
        }
    }
}

/// Why a section cannot be edited through its fields.
#[derive(Localize)]
#[localize(prefix = "edit-problem")]
enum EditProblem {
    BlockCount,
    InvalidToml,
}

/// A step as it is written. Line indexes count from 0.
#[derive(Clone, Debug, PartialEq)]
pub struct DraftStep {
    pub id: String,
    pub title: String,
    pub prose: String,
    pub lines: Range<usize>,
    is_show: bool,
    /// The lines between the first block's fences.
    block: Option<Range<usize>>,
    has_second_block: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    text: String,
    header: Range<usize>,
    pub steps: Vec<DraftStep>,
}

fn get_line_range(span: SourceSpan<'_>) -> Range<usize> {
    span.first_line - 1..span.first_line - 1 + span.text.lines().count()
}

fn format_choice(Choice { text, right, why, remedy }: &Choice) -> Value {
    let format_optional = |text: &Option<String>| {
        text.as_deref().map(collapse_whitespace).filter(|text| !text.is_empty()).map(Value::from)
    };
    let keys = [
        ("text", Some(collapse_whitespace(text).into())),
        ("right", right.then(|| true.into())),
        ("why", format_optional(why)),
        ("remedy", format_optional(remedy)),
    ];
    Value::from_iter(keys.into_iter().filter_map(|(key, value)| Some((key, value?)))).decorated("\n  ", "")
}

impl Draft {
    /// Fails only if `text` cannot be split into a header and steps.
    pub fn parse(text: &str) -> Result<Draft, Diagnostic> {
        let text = outline::normalize_text(text)?;
        let outline = Outline::read(&text)?;
        let ends = outline.sections.iter().skip(1).map(|next| next.line - 1).chain([text.lines().count()]);
        let create_step = |(section, end): (&outline::Section<'_>, usize)| DraftStep {
            id: section.id.clone().unwrap_or_default(),
            title: section.title.clone(),
            prose: section.prose.trim().to_owned(),
            lines: section.line - 1..end,
            is_show: section.blocks.first().is_some_and(|(label, _)| label == "show"),
            block: section.blocks.first().map(|(_, span)| get_line_range(*span)),
            has_second_block: section.blocks.len() > 1,
        };
        // The header's span starts on the line of its +++.
        let header = get_line_range(outline.header);
        let steps = outline.sections.iter().zip(ends).map(create_step).collect();
        Ok(Draft { header: header.start + 1..header.end, steps, text })
    }

    pub fn get_text(&self) -> &str {
        &self.text
    }

    fn get_line_offset(&self, line: usize) -> usize {
        self.text.split_inclusive('\n').take(line).map(str::len).sum()
    }

    fn get_lines(&self, lines: Range<usize>) -> &str {
        &self.text[self.get_line_offset(lines.start)..self.get_line_offset(lines.end)]
    }

    /// Returns the text of `section`. The header's extends to the first step.
    pub fn get_source(&self, section: DraftSection) -> &str {
        let first = self.steps.first().map_or(usize::MAX, |step| step.lines.start);
        self.get_lines(match section {
            DraftSection::Header => 0..first,
            DraftSection::Step(step_index) => self.steps.get(step_index).map_or(0..0, |step| step.lines.clone()),
        })
    }

    /// Leaves the draft unchanged if the result cannot be parsed.
    fn replace_lines(&mut self, lines: Range<usize>, replacement: &str) -> Result<(), Diagnostic> {
        let before = &self.text[..self.get_line_offset(lines.start)];
        let after = &self.text[self.get_line_offset(lines.end)..];
        let get_missing_newline = |text: &str| if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        *self = Draft::parse(
            &[before, get_missing_newline(before), replacement, get_missing_newline(replacement), after].concat(),
        )?;
        Ok(())
    }

    /// Parses one step, regardless of errors in the others. Returns `None` if `step_index` is out of range.
    pub fn parse_step(&self, step_index: usize) -> Option<Result<Step, Diagnostic>> {
        Outline::read(&self.text).ok()?.sections.get(step_index).map(block::parse_step::<DefaultTomlDecoder>)
    }

    /// Returns the index of the step that contains `line`, which counts from 1.
    pub fn find_step_at_line(&self, line: usize) -> Option<usize> {
        self.steps.iter().position(|step| step.lines.contains(&line.saturating_sub(1)))
    }

    fn parse_table(&self, section: DraftSection) -> Result<(Range<usize>, DocumentMut), Diagnostic> {
        let lines = match section {
            DraftSection::Header => Some(self.header.clone()),
            DraftSection::Step(step_index) => {
                self.steps.get(step_index).filter(|step| !step.has_second_block).and_then(|step| step.block.clone())
            }
        };
        let lines = lines.ok_or_else(|| Diagnostic::new(1, EditProblem::BlockCount))?;
        let table = self.get_lines(lines.clone()).parse();
        let table = table.map_err(|_| Diagnostic::new(lines.start + 1, EditProblem::InvalidToml))?;
        Ok((lines, table))
    }

    pub fn get_keys(&self, section: DraftSection) -> DraftKeys {
        self.parse_table(section).map(|(_, table)| DraftKeys(table)).unwrap_or_default()
    }

    /// Sets or removes a key, and keeps any comment beside it.
    fn set_value(&mut self, section: DraftSection, path: &str, value: Option<Value>) -> Result<(), Diagnostic> {
        let (lines, mut table) = self.parse_table(section)?;
        let (inner, key) = match path.split_once('.') {
            Some((outer, key)) => (table[outer].or_insert(Value::from(InlineTable::new()).into()), key),
            None => (table.as_item_mut(), path),
        };
        let Some(inner) = inner.as_table_like_mut() else { return Ok(()) };
        match (value, inner.get_mut(key)) {
            (None, None) => return Ok(()),
            (None, Some(_)) => _ = inner.remove(key),
            (Some(mut value), Some(old)) => {
                if let Some(old) = old.as_value() {
                    *value.decor_mut() = old.decor().clone();
                }
                *old = value.into();
            }
            (Some(value), None) => _ = inner.insert(key, value.into()),
        }
        self.replace_lines(lines, &table.to_string())
    }

    pub fn remove_key(&mut self, section: DraftSection, path: &str) -> Result<(), Diagnostic> {
        self.set_value(section, path, None)
    }

    /// An empty text removes the key, unless the format requires it.
    pub fn set_text(&mut self, section: DraftSection, path: &str, text: &str) -> Result<(), Diagnostic> {
        let is_show = matches!(section, DraftSection::Step(step_index) if self.get_kind(step_index) == StepKind::Show);
        let is_required = ["title", "fen", "goal", "click"].contains(&path) || (path == "line" && !is_show);
        let normalized = if path == "line" { text.to_owned() } else { collapse_whitespace(text) };
        if self.get_keys(section).get_text(path) == text {
            return Ok(());
        }
        self.set_value(section, path, (is_required || !normalized.is_empty()).then(|| normalized.into()))
    }

    pub fn set_number(&mut self, section: DraftSection, path: &str, number: Option<i64>) -> Result<(), Diagnostic> {
        if self.get_keys(section).get_number(path) == number {
            Ok(())
        } else {
            self.set_value(section, path, number.map(Value::from))
        }
    }

    pub fn set_list(&mut self, section: DraftSection, path: &str, list: &[String]) -> Result<(), Diagnostic> {
        let items: Array = list.iter().map(|item| collapse_whitespace(item)).filter(|item| !item.is_empty()).collect();
        if self.get_keys(section).get_list(path) == list {
            Ok(())
        } else {
            self.set_value(section, path, (!items.is_empty()).then(|| items.into()))
        }
    }

    pub fn set_choices(&mut self, step_index: usize, choices: &[Choice]) -> Result<(), Diagnostic> {
        let section = DraftSection::Step(step_index);
        let mut rows = Array::new();
        for choice in choices {
            rows.push_formatted(format_choice(choice));
        }
        rows.set_trailing_comma(true);
        rows.set_trailing("\n");
        if self.get_keys(section).get_choices() == choices {
            Ok(())
        } else {
            self.set_value(section, "choices", Some(rows.into()))
        }
    }

    pub fn get_kind(&self, step_index: usize) -> StepKind {
        let keys = self.get_keys(DraftSection::Step(step_index));
        let kind_by_key =
            StepKind::ALL.into_iter().find(|kind| keys.has_key(kind.get_task_key())).unwrap_or(StepKind::Line);
        if self.steps.get(step_index).is_some_and(|step| step.is_show) { StepKind::Show } else { kind_by_key }
    }

    /// Removes the keys of the previous kind, and adds a default task for `kind`.
    pub fn set_kind(&mut self, step_index: usize, kind: StepKind) -> Result<(), Diagnostic> {
        let section = DraftSection::Step(step_index);
        let (lines, _) = self.parse_table(section)?;
        if self.get_kind(step_index) == kind {
            return Ok(());
        }
        self.replace_lines(
            lines.start - 1..lines.start,
            if kind == StepKind::Show { "```show" } else { "```exercise" },
        )?;
        TASK_KEYS
            .into_iter()
            .filter(|key| *key != kind.get_task_key())
            .try_for_each(|key| self.remove_key(section, key))?;
        let create_choice = |text, right| Choice { text, right, ..Choice::default() };
        match kind {
            _ if self.get_keys(section).has_key(kind.get_task_key()) => Ok(()),
            StepKind::Show => Ok(()),
            StepKind::Choices => self.set_choices(
                step_index,
                &[create_choice(text!("template-choice-yes"), true), create_choice(text!("template-choice-no"), false)],
            ),
            StepKind::Goal => self.set_text(section, "goal", "mate in 1"),
            StepKind::Play => self.set_text(section, "play", "win"),
            StepKind::Line | StepKind::Click => self.set_value(section, kind.get_task_key(), Some("".into())),
        }
    }

    /// Sets the position in which the step's task starts. The line and its comments are kept if its moves are legal
    /// there. Returns `false` if the line had to be removed.
    pub fn set_position(&mut self, step_index: usize, fen: &str) -> Result<bool, Diagnostic> {
        let section = DraftSection::Step(step_index);
        if matches!(self.parse_step(step_index), Some(Ok(current)) if current.position.fen() == fen) {
            return Ok(true);
        }
        self.remove_key(section, "intro")?;
        self.set_text(section, "fen", fen)?;
        let line = self.get_keys(section).get_text("line");
        let is_line_legal =
            tabiya_chess::fen::read_teaching(fen).is_ok_and(|start| movetext::read(start, &line).is_ok());
        let is_line_preserved = is_line_legal || matches!(self.parse_step(step_index), Some(Ok(_)));
        if !is_line_preserved {
            self.set_text(section, "line", "")?;
        }
        Ok(is_line_preserved)
    }

    pub fn set_title(&mut self, step_index: usize, title: &str) -> Result<(), Diagnostic> {
        let Some(step) = self.steps.get(step_index).filter(|step| step.title != title) else { return Ok(()) };
        let id = if step.id.is_empty() { self.create_step_id() } else { step.id.clone() };
        self.replace_lines(
            step.lines.start..step.lines.start + 1,
            &format!("## {} {{#{id}}}", collapse_whitespace(title)),
        )
    }

    pub fn set_prose(&mut self, step_index: usize, prose: &str) -> Result<(), Diagnostic> {
        let Some(step) = self.steps.get(step_index).filter(|step| step.prose != prose) else { return Ok(()) };
        let (block, _) = self.parse_table(DraftSection::Step(step_index))?;
        let block = self.get_lines(block.start - 1..block.end + 1);
        let separator = if step_index + 1 < self.steps.len() { "\n" } else { "" };
        self.replace_lines(
            step.lines.start + 1..step.lines.end,
            &format!("\n{}\n\n{block}{separator}", escape_prose(prose)),
        )
    }

    fn create_step_id(&self) -> String {
        let mut ids = (self.steps.len() + 1..).map(|number| format!("step-{number}"));
        ids.find(|id| self.steps.iter().all(|step| step.id != *id)).unwrap_or_default()
    }

    /// Inserts `source` at `step_index`, or appends it if that is out of range.
    pub fn insert_step(&mut self, step_index: usize, source: &str) -> Result<(), Diagnostic> {
        let line = self.steps.get(step_index).map_or(self.text.lines().count(), |step| step.lines.start);
        let before = if self.get_lines(line.saturating_sub(1)..line).trim().is_empty() { "" } else { "\n" };
        let after = if step_index < self.steps.len() { "\n" } else { "" };
        self.replace_lines(line..line, &format!("{before}{}\n{after}", source.trim()))
    }

    /// Inserts a blank step with the same position after `step_index`.
    pub fn add_step_after(&mut self, step_index: usize) -> Result<(), Diagnostic> {
        let fen = Some(self.get_keys(DraftSection::Step(step_index)).get_text("fen")).filter(|fen| !fen.is_empty());
        self.insert_step(step_index + 1, &create_blank_step(&self.create_step_id(), fen.as_deref().unwrap_or("start")))
    }

    /// Whether the step equals a new lesson's first step.
    pub fn is_blank_step(&self, step_index: usize) -> bool {
        self.steps.get(step_index).is_some_and(|step| {
            self.get_source(DraftSection::Step(step_index)).trim() == create_blank_step(&step.id, "start").trim()
        })
    }

    /// Returns the text of the removed step.
    pub fn remove_step(&mut self, step_index: usize) -> Result<String, Diagnostic> {
        let Some(step) = self.steps.get(step_index) else { return Ok(String::new()) };
        let source = self.get_source(DraftSection::Step(step_index)).to_owned();
        self.replace_lines(step.lines.clone(), "").map(|()| source)
    }
}
