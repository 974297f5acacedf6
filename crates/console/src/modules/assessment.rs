//! Measures an engine on positions.

use tabiya_chess::pgn::Game;
use tabiya_engines::{Limit, Request};
use tabiya_puzzles::bank::{BankLookup, PuzzleBank};
use tabiya_search::suite::{AnswerKey, SuiteVerdict};
use tabiya_storage::records::puzzle::{decode_index, decode_pack};
use tabiya_tutor::{assessment::AssessmentSession, lesson::Lesson};

use super::engine::{DEFAULT_NODES, parse_limit, run_search, start_engine};
use crate::{
    error::{ConsoleError, Result},
    function,
    module::{Call, Module},
    reader::{read_games, read_text},
};

const LEVEL_QUIZ_ID: &str = "level";
const LEVEL_QUIZ_PATH: &str = "quizzes/level.md";

struct SuitePosition {
    /// The record's number in its file, from 1.
    number: usize,
    id: String,
    key: AnswerKey,
    request: Request,
}

impl SuitePosition {
    /// Returns `None` if `record` has no answer.
    fn from_record(number: usize, record: &Game, limit: Limit) -> Result<Option<SuitePosition>> {
        let Some(key) = AnswerKey::from_record(record)? else { return Ok(None) };
        let mut request = Request::new(0, record.tree.start(), &[], limit)?;
        request.fresh = true;
        let id = record.tags.known("Event").map_or_else(|| number.to_string(), str::to_owned);
        Ok(Some(SuitePosition { number, id, key, request }))
    }
}

/// Validates every record before the first search, and returns the number solved.
async fn run_suite(mut call: Call<'_>) -> Result<usize> {
    let locate_error = |number, cause| ConsoleError::AtRecord { number, cause: Box::new(cause) };
    let name = call.get_text(0);
    let limit = parse_limit(&call, 2, DEFAULT_NODES)?;
    let records = read_games(call.host, &name).await?;
    let mut positions = Vec::new();
    for (number, record) in (1..).zip(&records) {
        positions
            .extend(SuitePosition::from_record(number, record, limit).map_err(|cause| locate_error(number, cause))?);
    }
    if positions.is_empty() {
        return Err(ConsoleError::SuiteWithoutAnswers { name });
    }
    if positions.len() < records.len() {
        let unanswered_count = records.len() - positions.len();
        call.host
            .print_warning(&format!("{name}: {unanswered_count} of {} left out: no bm, am or dm", records.len()))?;
    }
    let mut client = start_engine(&mut call, 1).await?;
    let engine_name = client.get_name();
    let mut solved_count = 0;
    for SuitePosition { number, id, key, request } in positions {
        let position = request.position().clone();
        let result = run_search(call.host, &mut client, request).await.map_err(|cause| locate_error(number, cause))?;
        let san = result.get_best_move().map_or("no move".to_owned(), |answer| position.san(answer));
        match key.judge_move(result.get_best_move()) {
            SuiteVerdict::Solved => solved_count += 1,
            SuiteVerdict::Missed => call.host.print_line(&format!("{engine_name} misses {id} with {san}"))?,
            SuiteVerdict::Unproven => call.host.print_line(&format!(
                "{engine_name} answers {id} with {san}, which counts as unsolved: the mate is too deep to prove or refute"
            ))?,
        }
    }
    Ok(solved_count)
}

/// Drives the learners' assessment session with an engine's moves, and returns the rating.
async fn estimate_level(mut call: Call<'_>) -> Result<String> {
    let host = call.host;
    let limit = parse_limit(&call, 1, DEFAULT_NODES)?;
    let quiz = Lesson::parse(&read_text(host, LEVEL_QUIZ_PATH).await?)
        .map_err(|diagnostics| ConsoleError::InvalidDocument { name: LEVEL_QUIZ_PATH, diagnostics })?;
    let method = quiz.assessment.ok_or(ConsoleError::NotAnAssessment { name: LEVEL_QUIZ_PATH })?;
    let mut bank = PuzzleBank::default();
    bank.bands = decode_index("the index of puzzles", &read_text(host, "puzzles/index.json").await?)?;
    let mut client = start_engine(&mut call, 0).await?;
    let mut session = AssessmentSession::new(&method, LEVEL_QUIZ_ID, LEVEL_QUIZ_ID);
    while let Some(query) = session.get_next_query() {
        match bank.pick_puzzle(&query, |id| session.has_asked(id)) {
            BankLookup::Found(puzzle) => {
                let find_move =
                    async |request| run_search(host, &mut client, request).await.map(|result| result.get_best_move());
                session.record_answer(puzzle.clone(), puzzle.check_solver(limit, find_move).await?);
            }
            BankLookup::Load(path) => {
                bank.insert_pack(&path, decode_pack(&path, &read_text(host, &format!("puzzles/{path}")).await?)?)
            }
            BankLookup::Nothing => break,
        }
    }
    Ok(session.estimate_level().get_rounded_interval().rating.to_string())
}

pub static ASSESSMENT: Module = Module {
    name: "AssessmentModule",
    alias: "assess",
    summary: "Measures an engine on positions. The limit is 10000 nodes by default",
    components: &[],
    functions: &[
        function!("suite"("file", "engine", "limit?") "Gives how many of an EPD suite's positions it solves, and names each that it misses", |call| run_suite(call).await?),
        function!("level"("engine", "limit?") "Gives its puzzle rating, by the learners' own test", |call| estimate_level(call).await?),
    ],
};
