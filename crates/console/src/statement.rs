//! Parses lines into statements. Variables stay unexpanded, and calls unresolved.

use crate::{
    error::{ConsoleError, Result, StatementError},
    expectation::Comparison,
    syntax::{remove_comment, remove_quotes, split_first_word, split_items},
    variables::is_name_character,
};

/// The maximum size of a scenario, in bytes.
pub(crate) const MAX_SCENARIO_SIZE: usize = 1 << 20;
/// The maximum depth of loops, and of scenarios.
pub(crate) const MAX_NESTING: usize = 16;

pub(crate) struct Statement {
    pub(crate) line: usize,
    pub(crate) kind: StatementKind,
    /// Empty except in a loop.
    pub(crate) body: Vec<Statement>,
}

pub(crate) enum StatementKind {
    For {
        name: String,
        items: Vec<String>,
    },
    Repeat {
        count: String,
    },
    /// `let` and `set`.
    Assign {
        name: String,
        value: Operand,
    },
    Default {
        name: String,
        value: String,
    },
    /// `print`, or a bare call.
    Print(Operand),
    Expect {
        actual: Operand,
        comparison: Comparison,
        expected: String,
    },
    Scenario {
        name: String,
        parameters: Vec<(String, String)>,
    },
    Quit,
}

pub(crate) enum Operand {
    Text(String),
    Call(String),
}

impl Operand {
    fn from_text(text: &str) -> Operand {
        Operand::Text(remove_quotes(text).to_owned())
    }

    pub(crate) fn get_source(&self) -> &str {
        let (Operand::Text(source) | Operand::Call(source)) = self;
        source
    }
}

/// Undoes the line endings, curly quotes and invisible characters of editors and word processors.
fn normalize_text(text: &str) -> String {
    text.replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace(['“', '”', '„'], "\"")
        .replace('\u{a0}', " ")
        .replace(['\u{feff}', '\u{200b}', '\u{1a}'], "")
}

/// Returns 1 for a line that opens a loop, -1 for one that closes it, and otherwise 0.
fn get_line_nesting_change(line: &str) -> isize {
    match split_first_word(line).0.to_lowercase().as_str() {
        "for" | "repeat" => 1,
        "end" => -1,
        _ => 0,
    }
}

/// Returns how many more loops `text` opens than it closes.
pub(crate) fn count_opened_loops(text: &str) -> isize {
    normalize_text(text).lines().map(get_line_nesting_change).sum()
}

fn parse_name(text: &str) -> Option<String> {
    let name = text.trim().trim_start_matches('$');
    (!name.is_empty() && name.chars().all(is_name_character)).then(|| name.to_owned())
}

/// Parses `NAME = …`.
fn parse_assignment(text: &str) -> Result<(String, &str), StatementError> {
    text.split_once('=')
        .and_then(|(name, value)| Some((parse_name(name)?, value.trim())))
        .ok_or(StatementError::InvalidAssignment)
}

fn parse_scenario_call(text: &str) -> Result<StatementKind, StatementError> {
    let items = split_items(text, usize::MAX);
    let (name, parameters) = items.split_first().ok_or(StatementError::MissingScenario)?;
    let parse_parameter =
        |text: &&str| parse_assignment(text).map(|(name, value)| (name, remove_quotes(value).to_owned()));
    let parameters = parameters.iter().map(parse_parameter).collect::<Result<_, _>>()?;
    Ok(StatementKind::Scenario { name: (*name).to_owned(), parameters })
}

/// Returns `None` for `end`.
fn parse_line(line: &str) -> Result<Option<StatementKind>, StatementError> {
    let keyword = split_first_word(line).0.to_lowercase();
    // `print` takes its whole line, so that it can print a Markdown heading.
    let line = if keyword == "print" { line } else { remove_comment(line) };
    if line.contains(['\u{fffd}', '\0']) {
        return Err(StatementError::InvalidEncoding);
    }
    let rest = split_first_word(line).1;
    Ok(Some(match keyword.as_str() {
        "end" if rest.is_empty() => return Ok(None),
        "end" => return Err(StatementError::UnexpectedOptions { keyword: "end" }),
        "quit" | "exit" if rest.is_empty() => StatementKind::Quit,
        "for" => {
            let (name, rest) = split_first_word(rest);
            let (Some(name), ("in", list)) = (parse_name(name), split_first_word(rest)) else {
                return Err(StatementError::InvalidFor);
            };
            let items: Vec<String> = split_items(list, usize::MAX).into_iter().map(str::to_owned).collect();
            if items.is_empty() {
                return Err(StatementError::InvalidFor);
            }
            StatementKind::For { name, items }
        }
        "repeat" => StatementKind::Repeat { count: rest.to_owned() },
        "let" => {
            let (name, call) = parse_assignment(rest)?;
            StatementKind::Assign { name, value: Operand::Call(call.to_owned()) }
        }
        "set" => {
            let (name, value) = parse_assignment(rest)?;
            StatementKind::Assign { name, value: Operand::from_text(value) }
        }
        "default" => {
            let (name, value) = parse_assignment(rest)?;
            StatementKind::Default { name, value: remove_quotes(value).to_owned() }
        }
        "print" => StatementKind::Print(Operand::from_text(rest)),
        "expect" => {
            let (actual, comparison, expected) =
                Comparison::split_operands(rest).ok_or(StatementError::InvalidExpectation)?;
            let is_text = actual.starts_with(['$', '"']);
            let actual = if is_text { Operand::from_text(actual) } else { Operand::Call(actual.to_owned()) };
            StatementKind::Expect { actual, comparison, expected: remove_quotes(expected).to_owned() }
        }
        "scenario" => parse_scenario_call(rest)?,
        _ => StatementKind::Print(Operand::Call(line.to_owned())),
    }))
}

/// Parses `text`, whose first line has the number `first_line`. Every error is a [`ConsoleError::AtLine`].
pub(crate) fn parse_statements(text: &str, first_line: usize) -> Result<Vec<Statement>> {
    if text.len() > MAX_SCENARIO_SIZE {
        return Err(ConsoleError::ScenarioTooLarge.add_line(first_line));
    }
    let locate_error = |error: StatementError, line| ConsoleError::from(error).add_line(line);
    let mut statements = Vec::new();
    let mut open_loops: Vec<Statement> = Vec::new();
    for (line, text) in (first_line..).zip(normalize_text(text).lines().map(str::trim)) {
        if text.is_empty() || text.starts_with('#') {
            continue;
        }
        let statement = match parse_line(text).map_err(|error| locate_error(error, line))? {
            Some(kind @ (StatementKind::For { .. } | StatementKind::Repeat { .. })) => {
                if open_loops.len() == MAX_NESTING {
                    return Err(locate_error(StatementError::NestingLimit { limit: MAX_NESTING }, line));
                }
                open_loops.push(Statement { line, kind, body: Vec::new() });
                continue;
            }
            Some(kind) => Statement { line, kind, body: Vec::new() },
            None => open_loops.pop().ok_or_else(|| locate_error(StatementError::UnmatchedEnd, line))?,
        };
        open_loops.last_mut().map_or(&mut statements, |outer| &mut outer.body).push(statement);
    }
    match open_loops.last() {
        Some(open_loop) => Err(locate_error(StatementError::UnclosedLoop, open_loop.line)),
        None => Ok(statements),
    }
}
