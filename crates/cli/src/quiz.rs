//! `tabiya quiz`: gives an assessment to an engine, or to simulated learners.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow};
use serde_json::json;
use tabiya_engines::Limit;
use tabiya_puzzles::{
    bank::PuzzleBank,
    themes::{KINDS, MOTIFS},
};
use tabiya_tutor::{
    assessment::{
        AssessmentMethod, AssessmentReport, AssessmentSession, QuestionOrder, SkillResult, SkillStanding,
        simulation::{AssessmentAccuracy, SIMULATED_RATING_RANGE, simulate_assessment},
    },
    lesson::{self, Lesson},
    level::RatingInterval,
};

use crate::{
    input, lessons,
    puzzles::packs,
    solve::{Solver, SolverOptions},
};

#[derive(clap::Args)]
pub struct QuizOptions {
    /// A quiz file with an [assessment] table, or a shipped quiz's id
    #[arg(default_value = "level")]
    quiz: PathBuf,
    /// Ask this many puzzles, whatever the file says
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1_000))]
    questions: Option<u16>,
    /// Give it to this many simulated learners, beside a fixed test of twice the length
    #[arg(long, value_name = "LEARNERS", num_args = 0..=1, default_missing_value = "1000", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    simulate: Option<u32>,
    #[command(flatten)]
    solver: SolverOptions,
}

pub fn run_quiz(options: &QuizOptions, is_json: bool) -> Result<()> {
    let quiz = load_quiz(&options.quiz)?;
    let mut method =
        quiz.assessment.with_context(|| format!("{} has no [assessment] table", options.quiz.display()))?;
    if let Some(question_count) = options.questions {
        method.questions = question_count.into();
        method.margin = None;
    }
    let bank = packs::load_shipped_bank()?;
    if let Some(learner_count) = options.simulate {
        return Ok(print_simulations(&quiz.id, &method, &bank, learner_count, is_json)?);
    }
    let solver = Solver::new(&options.solver)?;
    let find_move = async |request| solver.search_position(request).map(|answer| answer.m);
    let mut session = AssessmentSession::new(&method, &quiz.id, &quiz.id);
    session.run_with_bank(&bank, |puzzle| pollster::block_on(puzzle.check_solver(Limit::Infinite, find_move)))?;
    print_level(&session, quiz.quiz.map_or(0, |rules| rules.pass), is_json)?;
    for skill in &method.skills {
        print_skill_result("skill", &skill.name, session.evaluate_themes(&skill.themes), is_json)?;
    }
    for (theme, _) in MOTIFS.iter().chain(&KINDS) {
        print_skill_result("motif", theme, session.evaluate_themes(&[theme]), is_json)?;
    }
    Ok(())
}

fn load_quiz(path: &Path) -> Result<Lesson> {
    let shipped_text = lessons::read_shipped_lesson(&path.to_string_lossy())?;
    let text = shipped_text.map_or_else(|| input::read_text(path, lesson::MAX_SIZE), Ok)?;
    Lesson::parse(&text)
        .map_err(|diagnostics| anyhow!("{}:{}: {}", path.display(), diagnostics[0].line, diagnostics[0].message))
}

/// Compares `method` with a fixed test of twice its length.
fn print_simulations(
    quiz_id: &str,
    method: &AssessmentMethod,
    bank: &PuzzleBank,
    learner_count: u32,
    is_json: bool,
) -> io::Result<()> {
    let fixed_method = AssessmentMethod {
        order: QuestionOrder::Fixed,
        questions: 2 * method.questions,
        range: SIMULATED_RATING_RANGE,
        margin: None,
        ..method.clone()
    };
    let (accuracy, fixed_accuracy) = rayon::join(
        || simulate_assessment(method, bank, learner_count),
        || simulate_assessment(&fixed_method, bank, learner_count),
    );
    print_accuracy(quiz_id, accuracy, is_json)?;
    print_accuracy("fixed", fixed_accuracy, is_json)
}

fn print_accuracy(name: &str, accuracy: AssessmentAccuracy, is_json: bool) -> io::Result<()> {
    let AssessmentAccuracy { rms_error, coverage, mean_question_count } = accuracy;
    if is_json {
        let record =
            json!({ "test": name, "questions": mean_question_count, "error": rms_error, "coverage": coverage });
        return writeln!(io::stdout(), "{record}");
    }
    let percent = 100.0 * coverage;
    writeln!(
        io::stdout(),
        "{name}: {mean_question_count:.1} questions, error {rms_error:.0}, {percent:.1}% of intervals hold"
    )
}

fn print_level(session: &AssessmentSession<'_>, pass_mark: u32, is_json: bool) -> io::Result<()> {
    let RatingInterval { low, rating, high } = session.estimate_level().get_rounded_interval();
    let solved_count = session.count_solved();
    let asked_count = session.count_asked();
    if is_json {
        let record =
            json!({ "rating": rating, "low": low, "high": high, "solved": solved_count, "asked": asked_count });
        return writeln!(io::stdout(), "{record}");
    }
    writeln!(io::stdout(), "Puzzle rating {rating} (90%: {low} to {high}), {solved_count} of {asked_count} solved")?;
    if let AssessmentReport::Percent { percent, .. } = session.create_report(pass_mark) {
        writeln!(io::stdout(), "That is {percent}%, and the pass mark is {pass_mark}%")?;
    }
    Ok(())
}

/// Prints nothing if no puzzle was on the skill. `kind` is the JSON key of `name`.
fn print_skill_result(kind: &str, name: &str, result: SkillResult, is_json: bool) -> io::Result<()> {
    let SkillResult { asked_count, solved_count, standing } = result;
    if asked_count == 0 {
        return Ok(());
    }
    // Scripts read these values, so they do not come from the catalogue.
    let standing = match standing {
        SkillStanding::Strength => "a strength",
        SkillStanding::Gap => "a gap",
        SkillStanding::AtLevel => "no clear difference",
        SkillStanding::Unknown => "not enough evidence",
    };
    if is_json {
        let record = json!({ kind: name, "solved": solved_count, "asked": asked_count, "standing": standing });
        writeln!(io::stdout(), "{record}")
    } else {
        writeln!(io::stdout(), "{kind} {name:<32} {solved_count:>3} of {asked_count:<3} {standing}")
    }
}
