//! Checking, importing and generating lessons.

use tabiya_chess::{Color, pgn::Entry};
use tabiya_coach::review::{ReviewSummary, compute_game_id};
use tabiya_tutor::{
    Diagnostic, authoring, check::check_lesson_text, concepts::Concepts, content_package::ContentPackage,
    lesson::Lesson,
};

use super::{engine::start_engine, review::review_game};
use crate::{
    error::{ConsoleError, Result},
    function,
    host::Host,
    module::{Call, Module, join_lines},
    reader::{read_games, read_text},
};

const CONCEPTS_PATH: &str = "concepts.toml";
const IMPORT_TITLE: &str = "Imported";

async fn load_concepts(host: &dyn Host) -> Result<Concepts> {
    let concepts = Concepts::parse(&read_text(host, CONCEPTS_PATH).await?);
    concepts.map_err(|diagnostic| ConsoleError::InvalidDocument { name: CONCEPTS_PATH, diagnostics: vec![diagnostic] })
}

fn create_lesson_error(diagnostics: Vec<Diagnostic>) -> ConsoleError {
    ConsoleError::InvalidDocument { name: "the lesson", diagnostics }
}

async fn import_file(call: Call<'_>) -> Result<String> {
    let games = read_games(call.host, &call.get_text(0)).await?;
    let lessons =
        authoring::import_lessons(games.into_iter().map(|game| Entry { game, error: None }).collect(), IMPORT_TITLE)?;
    let mut texts: Vec<String> = lessons.into_iter().map(|lesson| lesson.text).collect();
    Ok(if texts.len() == 1 { texts.remove(0) } else { ContentPackage::encode(IMPORT_TITLE, None, &texts) })
}

async fn create_quiz(mut call: Call<'_>) -> Result<String> {
    let games = read_games(call.host, &call.get_text(0)).await?;
    let title = call.get_optional_text(1).unwrap_or_else(|| "Mistakes".to_owned());
    let concepts = load_concepts(call.host).await?;
    let mut client = start_engine(&mut call, 2).await?;
    let mut steps = Vec::new();
    for game in games {
        let report = review_game(call.host, &mut client, &game).await?;
        for color in Color::ALL {
            for puzzle in ReviewSummary::new(compute_game_id(&game), &game, &report, color, String::new()).drills {
                let step = authoring::create_puzzle_step(&puzzle, "", &concepts)
                    .map_err(|cause| ConsoleError::InvalidPuzzle { cause })?;
                if !steps.contains(&step) {
                    steps.push(step);
                }
            }
        }
    }
    if steps.is_empty() {
        return Err(ConsoleError::NoExplainedMistakes);
    }
    Ok(authoring::create_header(&authoring::create_slug(&title, "quiz"), &title, true) + &steps.concat())
}

pub static LESSONS: Module = Module {
    name: "LessonModule",
    alias: "lessons",
    summary: "Checks and makes lessons. A lesson is passed as its text",
    components: &[],
    functions: &[
        function!("check"("lesson") "Gives each fault that the rules can prove, or ok", |call| {
            let diagnostics = check_lesson_text(&call.get_text(0), &load_concepts(call.host).await?);
            if diagnostics.is_empty() { "ok".to_owned() } else { join_lines(diagnostics) }
        }),
        function!("answers"("lesson") "Gives its answer key", |call| {
            let lesson = Lesson::parse(&call.get_text(0)).map_err(create_lesson_error)?;
            join_lines(lesson.exercises().map(|step| authoring::describe_answer_key(step)))
        }),
        function!("import"("file") "Gives a study, games or an EPD suite as a lesson, or as a course if it makes several", |call| import_file(call).await?),
        function!("export"("lesson") "Gives it as a study in PGN", |call| authoring::export_pgn(&call.get_text(0)).map_err(create_lesson_error)?),
        function!("quizFromGames"("file", "title?", "engine?") "Reviews a file's games, and gives a quiz on their worst mistakes", |call| create_quiz(call).await?),
    ],
};
