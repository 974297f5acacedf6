//! Patterns, and Tabiya's own searches.

use tabiya_chess::{movetext, pgn::Game};
use tabiya_messages::Message;
use tabiya_patterns::{Library, Pattern, PositionLine};
use tabiya_search::{Planner, Problem, mate::MateSearch};

use super::engine::DEFAULT_NODES;
use crate::{
    error::{ConsoleError, Result},
    function,
    module::{Call, Component, Module, join_lines},
    reader::visit_file_games,
    variables::MAX_VALUE_SIZE,
};

const MAX_NODES: u64 = 100_000_000;
const MAX_MATE_MOVES: u32 = 10;

/// Returns one line for each match in the main line of `game`.
fn describe_matches(pattern: &Pattern, game: &Game) -> Result<Vec<String>> {
    let mut line = PositionLine::from_main_line(&game.tree);
    let mut descriptions = Vec::new();
    for ply in line.range() {
        if let Some(found) = pattern.find(&mut line, ply)? {
            descriptions.push(format!("ply {ply}: {}", pattern.describe_match(&line, &found)));
        }
    }
    Ok(descriptions)
}

async fn find_in_file(call: Call<'_>) -> Result<String> {
    let pattern = Library::shipped().query(&call.get_text(1))?;
    let mut text = String::new();
    visit_file_games(call.host, &call.get_text(0), |number, game| {
        text.extend(
            describe_matches(&pattern, &game)?.iter().map(|description| format!("game {number}, {description}\n")),
        );
        if text.len() > MAX_VALUE_SIZE { Err(ConsoleError::ValueTooLarge) } else { Ok(()) }
    })
    .await?;
    text.pop();
    Ok(text)
}

fn parse_node_budget(call: &Call<'_>) -> Result<u64> {
    Ok(call.number_or(0, DEFAULT_NODES)?.min(MAX_NODES))
}

pub static PATTERNS: Module = Module {
    name: "PatternModule",
    alias: "patterns",
    summary: "Matches named patterns, or any condition in their language",
    components: &[],
    functions: &[
        function!("list"() "Gives the shipped patterns' names", |_call| join_lines(Library::shipped().patterns().iter().map(Pattern::name))),
        function!("find"("pattern") "Gives each match in the active board's game", |call| {
            join_lines(describe_matches(&Library::shipped().query(&call.get_text(0))?, &call.bench.get_game().game)?)
        }),
        function!("findInFile"("file", "pattern") "Gives each match in a file's games", |call| find_in_file(call).await?),
    ],
};

pub static SEARCH: Module = Module {
    name: "SearchModule",
    alias: "search",
    summary: "Searches the active board with Tabiya's own engines",
    components: &[
        Component { name: "planner", summary: "Follows plans, and looks at few moves" },
        Component { name: "alpha-beta", summary: "Iterative deepening" },
        Component { name: "best-first", summary: "Expands the line that looks best" },
        Component { name: "beam", summary: "Keeps the 16 best lines at each depth" },
        Component { name: "breadth-first", summary: "Expands every line in turn" },
        Component { name: "mate-prover", summary: "Looks only for a mate" },
    ],
    functions: &[
        function!("bestMove"("nodes?") "Gives the move that it finds, within 10000 nodes by default", |call| {
            let position = call.bench.get_valid_position()?;
            let search = tabiya_search::by_name(call.component).ok_or(ConsoleError::UnknownSearch { name: call.component })?;
            let outcome = search.run(&Problem::new(&position, parse_node_budget(&call)?));
            position.san(*outcome.line.first().ok_or(ConsoleError::NoSearchResult)?)
        }),
        function!("mate"("moves") "Gives every move that mates within so many", |call| {
            let position = call.bench.get_valid_position()?;
            let move_count = call.parse_number_in(0, 1..=MAX_MATE_MOVES)?;
            let keys = MateSearch::new(MAX_NODES).keys(&position, move_count).map_err(|_| ConsoleError::ProofNodeLimit)?;
            join_lines(keys.into_iter().map(|key| position.san(key)))
        }),
        function!("plan"("nodes?") "Gives the planner's idea in words, and its lines", |call| {
            let position = call.bench.get_valid_position()?;
            match Planner::default().find_plan(&Problem::new(&position, parse_node_budget(&call)?)) {
                (_, Some(plan)) => format!("{}\n{}", plan.summary, movetext::write(&plan.build_annotated_tree(Message::render))),
                (_, None) => "The planner finds no forcing plan.".to_owned(),
            }
        }),
    ],
};
