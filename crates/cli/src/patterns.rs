//! The pattern library, `tabiya patterns` and `tabiya find`.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use rayon::prelude::*;
use serde_json::{Map, Value, json};
use tabiya_chess::pgn::Chunk;
use tabiya_messages::text;
use tabiya_patterns::{
    Example, Library, Match, Pattern, PositionLine, SHIPPED, SyntaxError,
    plans::{self, Playbook},
};

use crate::{games, input};

const MAX_FILE_SIZE: usize = 1 << 20;

pub fn locate_error(path: &Path, error: &SyntaxError) -> anyhow::Error {
    anyhow!("{}:{}:{}: {}", path.display(), error.line, error.column, error.cause)
}

fn read_sources(directory: &str, shipped: &[(&str, &str)], user_paths: &[PathBuf]) -> Result<Vec<(PathBuf, String)>> {
    let shipped = shipped.iter().map(|(name, _)| input::read_site_text(&format!("{directory}/{name}")));
    shipped.chain(user_paths.iter().map(|path| Ok((path.clone(), input::read_text(path, MAX_FILE_SIZE)?)))).collect()
}

/// The shipped plans and then these files.
pub fn load_playbook(paths: &[PathBuf]) -> Result<Playbook> {
    let (library, mut book) = (load_library(&[])?.0, Playbook::default());
    for (path, text) in read_sources("plans", &plans::SHIPPED, paths)? {
        book.read(&library, &text).map_err(|error| locate_error(&path, &error))?;
    }
    Ok(book)
}

/// The shipped library and then these files, with the file that each pattern is from.
pub fn load_library(paths: &[PathBuf]) -> Result<(Library, Vec<PathBuf>)> {
    let (mut library, mut source_paths) = (Library::default(), Vec::new());
    for (path, text) in read_sources("patterns", &SHIPPED, paths)? {
        library.read(&text).map_err(|error| locate_error(&path, &error))?;
        source_paths.resize(library.patterns().len(), path);
    }
    Ok((library, source_paths))
}

fn encode_squares(found: &Match<'_>) -> Map<String, Value> {
    found
        .squares
        .iter()
        .map(|(name, squares)| ((*name).to_owned(), squares.into_iter().map(|square| square.to_string()).collect()))
        .collect()
}

/// Fails unless `example` matches, or for a near miss does not. Adds the sentence of any match to `sentences`.
fn check_example(pattern: &Pattern, example: &Example, sentences: &mut Vec<String>) -> Result<()> {
    let mut line = example.parse_line()?;
    let found = pattern.first_in(&mut line)?;
    sentences.extend(found.as_ref().map(|found| pattern.describe_match(&line, found).render()));
    match (found, example.matches) {
        (None, true) => bail!("the example does not match"),
        (Some(found), false) => bail!("the near miss matches, for {} at ply {}", found.us, found.ply),
        _ => Ok(()),
    }
}

/// Runs every example and near miss, and lists each pattern with the sentence of its first example.
pub fn check_patterns(paths: &[PathBuf], json: bool) -> Result<bool> {
    let (library, source_paths) = load_library(paths)?;
    let selected: Vec<_> = library
        .patterns()
        .iter()
        .zip(&source_paths)
        .filter(|(_, source_path)| paths.is_empty() || paths.contains(source_path))
        .collect();
    ensure!(!selected.is_empty(), "there are no patterns to check");
    let mut problem_count = 0_usize;
    for (pattern, source_path) in &selected {
        let mut sentences = Vec::new();
        for example in &pattern.examples {
            if let Err(error) = check_example(pattern, example, &mut sentences) {
                print_diagnostic!("{}:{}: {}: {error}", source_path.display(), example.line_number, pattern.name());
                problem_count += 1;
            }
        }
        let text = if json {
            json!({ "id": pattern.name(), "summary": pattern.summary, "sentences": sentences }).to_string()
        } else {
            format!("{:<26}{}", pattern.name(), sentences.first().unwrap_or(&pattern.summary))
        };
        writeln!(io::stdout(), "{text}")?;
    }
    print_diagnostic!("{}", text!("pattern-check-summary", pattern_count = selected.len(), problem_count));
    Ok(problem_count == 0)
}

/// A name, a condition, or a file whose last pattern is meant.
pub fn resolve_pattern(text: &str) -> Result<Pattern> {
    if Path::new(text).is_file() || text.ends_with(".pattern") {
        let (library, source_paths) = load_library(&[text.into()])?;
        let last = library
            .patterns()
            .last()
            .filter(|_| source_paths.last().is_some_and(|source_path| source_path == Path::new(text)));
        return last.cloned().with_context(|| format!("there is no pattern in {text}"));
    }
    load_library(&[])?.0.query(text).map_err(|error| {
        if text.contains('.') && !text.contains(' ') {
            return anyhow!("there is no file {text}");
        }
        let source = text.lines().nth(error.line - 1).unwrap_or_default();
        anyhow!("{error}\n  {source}\n  {:>column$}", '^', column = error.column.min(1000))
    })
}

/// What is printed of each match in a game, but for the game's number, which is not known yet.
fn format_matches(pattern: &Pattern, mut line: PositionLine, json: bool) -> Result<Vec<String>> {
    let mut matches = Vec::new();
    for ply in line.range() {
        let found = pattern.find(&mut line, ply).with_context(|| line.position(ply).fen())?;
        let Some((found, fen)) = found.map(|found| (found, line.position(ply).fen())) else { continue };
        matches.push(if json {
            format!(
                r#""ply":{ply},"fen":"{fen}","side":"{}","squares":{}}}"#,
                found.us,
                Value::from(encode_squares(&found))
            )
        } else {
            format!("ply {ply}: {fen}  {}", pattern.describe_match(&line, &found)).trim_end().to_owned()
        });
    }
    Ok(matches)
}

pub fn find_matches(pattern: &str, path: &Path, json: bool) -> Result<bool> {
    let pattern = resolve_pattern(pattern)?;
    let name = path.display();
    let mut out = io::BufWriter::new(io::stdout().lock());
    let mut number = 0;
    let mut match_count = 0;
    let mut is_valid = true;
    let search = |chunk: io::Result<Chunk>| {
        let (games, warnings) = chunk.with_context(|| format!("cannot read {name}"))?.main_lines();
        let games = games
            .into_iter()
            .map(|(entries, error)| Ok((format_matches(&pattern, PositionLine::from_entries(entries), json)?, error)));
        Ok((games.collect::<Result<Vec<_>>>()?, warnings))
    };
    for batch in games::read_batches(path)? {
        for (games, warnings) in batch.into_par_iter().map(search).collect::<Result<Vec<_>>>()? {
            warnings.iter().for_each(|warning| print_diagnostic!("{name}: {warning}"));
            for (matches, error) in games {
                number += 1;
                match_count += matches.len();
                if let Some(error) = error {
                    is_valid = false;
                    print_diagnostic!("{name}: game {number}, {error}");
                }
                for text in matches {
                    if json {
                        writeln!(out, r#"{{"game":{number},{text}"#)?
                    } else {
                        writeln!(out, "game {number}, {text}")?
                    }
                }
            }
        }
    }
    out.flush()?;
    ensure!(number > 0, "there are no games in {name}");
    print_diagnostic!("{match_count} found in {}", text!("count-games", count = number));
    Ok(is_valid)
}
