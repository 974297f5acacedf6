//! Game reviews.

use tabiya_chess::{Color, names::get_color_name, pgn::Game};
use tabiya_coach::review::{DEFAULT_NODE_BUDGET, GameReview, ReviewReport};
use tabiya_engines::EngineClient;
use tabiya_tutor::walk::{describe_judgement, format_move_name};

use super::engine::{run_search, start_engine};
use crate::{
    error::{ConsoleError, Result},
    function,
    host::Host,
    module::{Call, Module, join_lines},
};

pub(super) async fn review_game(host: &dyn Host, client: &mut EngineClient, game: &Game) -> Result<ReviewReport> {
    let mut review = GameReview::new(&game.tree, DEFAULT_NODE_BUDGET);
    while let Some(request) = review.get_next_request() {
        let best_line = run_search(host, client, request).await?.lines.into_iter().next();
        review.handle_line(best_line.ok_or_else(|| ConsoleError::NoEngineScore { name: client.get_name() })?);
    }
    Ok(review.build_report())
}

async fn review_active_board(mut call: Call<'_>) -> Result<(Game, ReviewReport)> {
    let mut client = start_engine(&mut call, 0).await?;
    let game = call.bench.get_game().game.clone();
    let report = review_game(call.host, &mut client, &game).await?;
    Ok((game, report))
}

fn describe_errors(game: &Game, report: &ReviewReport) -> String {
    let nodes = report.find_nodes(&game.tree);
    let errors = report.iter_judgements().filter(|(_, judgement)| judgement.class.is_error());
    join_lines(errors.filter_map(|(ply, judgement)| {
        let position = game.tree.before(*nodes.get(ply)?);
        let move_name = format_move_name(position, &judgement.played);
        Some(format!("{move_name}: {}. {}", judgement.class, describe_judgement(position, judgement)))
    }))
}

pub static REVIEW: Module = Module {
    name: "ReviewModule",
    alias: "review",
    summary: "Reviews the active board's game, with Stockfish unless an engine is named",
    components: &[],
    functions: &[
        function!("mistakes"("engine?") "Gives each mistake and its reason", |call| {
            let (game, report) = review_active_board(call).await?;
            describe_errors(&game, &report)
        }),
        function!("accuracy"("engine?") "Gives each side's accuracy", |call| {
            let (_, report) = review_active_board(call).await?;
            join_lines(Color::ALL.into_iter().filter_map(|color| Some(format!("{} {}", get_color_name(color), report.compute_accuracy(color)?))))
        }),
        function!("annotate"("engine?") "Gives the game as annotated PGN", |call| {
            let (mut game, report) = review_active_board(call).await?;
            report.annotate_tree(&mut game.tree);
            game.to_pgn()
        }),
    ],
};
