//! `tabiya lessons check`.

use std::{
    collections::BTreeSet,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Mutex,
};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde_json::{Value, json};
use tabiya_messages::text;
use tabiya_tutor::{
    Diagnostic,
    check::{self, LessonCheck, LessonProblem},
    course::Course,
    lesson::{Lesson, Step},
};

use super::source::{SourceFile, find_site_file, list_shipped_files, load_concepts_for, read_source_files};
use crate::{
    engine::{EngineOptions, lock},
    exit_status::ExitStatus,
    input,
    output::replace::replace_file,
    tablebase::SyzygyTables,
    verdicts::VerdictCache,
};

#[derive(clap::Args)]
pub struct Options {
    /// Files or folders, or - for standard input; the shipped lessons by default
    paths: Vec<PathBuf>,
    /// Check only what the rules can prove
    #[arg(long)]
    no_engine: bool,
    /// Check endings against the Syzygy tables in this folder too
    #[arg(long, value_name = "DIR")]
    syzygy: Option<PathBuf>,
    /// Ask the engine about every step, even a shipped one that has passed before
    #[arg(long)]
    all: bool,
    /// List the steps that pass in www/checked.txt
    #[arg(long, conflicts_with_all = ["paths", "no_engine"])]
    record: bool,
    #[command(flatten)]
    engine: EngineOptions,
}

/// Checks steps with an engine and endgame tables. It is shared by threads.
struct SoundnessChecker<'a> {
    engine: Option<VerdictCache>,
    tables: Option<SyzygyTables>,
    /// The digests of steps that skip the engine, which takes many minutes for all shipped lessons.
    trusted_digests: BTreeSet<&'a str>,
    passed_digests: Mutex<BTreeSet<String>>,
}

impl SoundnessChecker<'_> {
    fn check_step(&self, step: &Step) -> Result<Vec<Diagnostic>> {
        let Some(digest) = check::compute_step_digest(step) else { return Ok(Vec::new()) };
        let mut diagnostics = Vec::new();
        if let Some(engine) = self.engine.as_ref().filter(|_| !self.trusted_digests.contains(digest.as_str())) {
            let report = check::check_soundness(step, &mut |query| engine.evaluate_query(query))?;
            diagnostics.extend(report.diagnostics);
            diagnostics.extend(report.unlisted_moves.into_iter().map(|unlisted| unlisted.diagnostic));
        }
        if let Some(tables) = &self.tables {
            let report = check::check_soundness(step, &mut |query| {
                anyhow::Ok(tables.evaluate_query(query).into_iter().collect())
            })?;
            diagnostics.extend(report.diagnostics.into_iter().map(|Diagnostic { line, message }| {
                Diagnostic::new(line, LessonProblem::Tablebase { problem: message })
            }));
        }
        if diagnostics.is_empty() {
            lock(&self.passed_digests).insert(digest + "\n");
        }
        Ok(diagnostics)
    }

    fn check_lesson(&self, lesson: &Lesson) -> Result<Vec<Diagnostic>> {
        Ok(lesson.steps.par_iter().map(|step| self.check_step(step)).collect::<Result<Vec<_>>>()?.concat())
    }
}

fn read_arguments(paths: &[PathBuf]) -> Result<Vec<SourceFile>> {
    let mut sources = if paths.is_empty() { list_shipped_files()? } else { Vec::new() };
    for path in paths {
        let files = read_source_files(path)?;
        ensure!(!files.is_empty(), "there are no lesson files (.md) in {}", path.display());
        sources.extend(files);
    }
    Ok(sources)
}

/// `lesson` is `None` if `source` cannot be parsed.
fn format_json(source: &SourceFile, lesson: Option<&Lesson>, result: &LessonCheck) -> Value {
    let file = source.path.display().to_string();
    let format_problem = |diagnostic: &Diagnostic| json!({ "file": file, "line": diagnostic.line, "message": diagnostic.message.render() });
    json!({
        "id": lesson.map_or_else(|| source.get_stem(), |lesson| lesson.id.clone()),
        "quiz": lesson.is_some_and(|lesson| lesson.quiz.is_some()),
        "problems": result.diagnostics.iter().map(format_problem).collect::<Vec<_>>(),
        "exercises": result.exercises,
    })
}

pub fn check_lessons(options: Options, json: bool) -> Result<ExitStatus> {
    let sources = read_arguments(&options.paths)?;
    let lessons: Vec<_> = sources.iter().map(|source| Lesson::parse(&source.text)).collect();
    let mut known_ids: Vec<String> = lessons.iter().flatten().map(|lesson| lesson.id.clone()).collect();
    known_ids.extend(list_shipped_files()?.iter().chain(&sources).map(SourceFile::get_stem));

    options.engine.configure_threads();
    let (digest_path, digest_list) = input::read_site_text("checked.txt")?;
    let soundness = SoundnessChecker {
        engine: (!options.no_engine).then(|| VerdictCache::open(options.engine.command)),
        tables: options.syzygy.as_deref().map(SyzygyTables::open).transpose()?,
        trusted_digests: digest_list.lines().filter(|_| !options.all).collect(),
        passed_digests: Mutex::default(),
    };
    let check_rules = |(source, lesson): (&SourceFile, &Result<Lesson, Vec<Diagnostic>>)| match lesson {
        Ok(lesson) => Ok(check::check_lesson(lesson, &load_concepts_for(source)?, &known_ids)),
        Err(diagnostics) => Ok(LessonCheck { exercises: Vec::new(), diagnostics: diagnostics.clone() }),
    };
    let results: Vec<LessonCheck> = sources.par_iter().zip(&lessons).map(check_rules).collect::<Result<_>>()?;

    let mut stdout = io::stdout().lock();
    let mut checked_ids = BTreeSet::new();
    let mut exercise_count = 0;
    let mut problem_count = 0;
    for ((source, lesson), mut result) in sources.iter().zip(&lessons).zip(results) {
        if let Ok(lesson) = lesson {
            result.diagnostics.extend(soundness.check_lesson(lesson)?);
            result.diagnostics.sort();
            result.diagnostics.extend(check_path(source, lesson));
            if !checked_ids.insert(&lesson.id) {
                result.diagnostics.push(Diagnostic::new(1, LessonProblem::DuplicateId { id: lesson.id.clone() }));
            }
        }
        for diagnostic in &result.diagnostics {
            print_diagnostic!("{}:{}: {}", source.path.display(), diagnostic.line, diagnostic.message);
        }
        exercise_count += result.exercises.len();
        problem_count += result.diagnostics.len();
        if json {
            writeln!(stdout, "{}", format_json(source, lesson.as_ref().ok(), &result))?;
        }
    }
    if options.paths.is_empty() {
        problem_count += check_courses(&known_ids)?;
    }
    if options.record {
        replace_file(&digest_path, lock(&soundness.passed_digests).iter().cloned().collect::<String>().as_bytes())?;
    }
    print_diagnostic!(
        "{}, {}, {}",
        text!("count-files", count = sources.len()),
        text!("count-checked-exercises", count = exercise_count),
        text!("count-problems", count = problem_count)
    );
    Ok((problem_count == 0).into())
}

/// Returns a diagnostic if `source` is in a site, but not at the path that the page derives from its id.
fn check_path(source: &SourceFile, lesson: &Lesson) -> Option<Diagnostic> {
    let directory = if lesson.quiz.is_some() { "quizzes" } else { "lessons" };
    let is_misplaced = source.get_site_directory()? != directory || source.get_stem() != lesson.id;
    let is_in_site = source.path.ancestors().nth(2)?.join("courses.toml").is_file();
    (is_in_site && is_misplaced)
        .then(|| Diagnostic::new(1, LessonProblem::WrongPath { directory, id: lesson.id.clone() }))
}

/// Prints each lesson that a course names and no file holds, and returns their number.
fn check_courses(known_ids: &[String]) -> Result<usize> {
    let text = find_site_file(Path::new("www/lessons"), "courses.toml")?
        .map_or(input::get_shipped_text("courses.toml").unwrap_or_default().to_owned(), |source| source.text);
    let courses = Course::parse_all(&text).context("www/courses.toml")?;
    let listed_ids = courses.iter().flat_map(|course| course.lessons().chain(course.quiz.as_deref()));
    let missing_ids: Vec<&str> = listed_ids.filter(|id| !known_ids.iter().any(|known_id| known_id == id)).collect();
    for id in &missing_ids {
        let line = text.lines().position(|line| line.contains(&format!("\"{id}\""))).unwrap_or(0) + 1;
        print_diagnostic!("www/courses.toml:{line}: {}", LessonProblem::UnknownLesson { id: (*id).to_owned() });
    }
    Ok(missing_ids.len())
}
