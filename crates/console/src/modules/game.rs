//! The game on the active board, and its notations.

use tabiya_chess::{
    Color, Move, Position, Tree, epd, fen, movetext,
    names::get_color_name,
    pgn::{Game, get_player_tag},
    prelude::*,
    shakmaty::ByColor,
};
use tabiya_coach::import::LEARNER_PLAYER_NAME;
use tabiya_engines::{EngineClient, SearchOutcome};

use super::{
    board::{initialize_board, play_typed_move, show_board},
    engine::{DEFAULT_NODES, parse_limit, run_search, start_engine},
};
use crate::{
    error::{ConsoleError, Result},
    function,
    module::{Call, Component, Module},
    reader::parse_games,
};

/// The option value for a side whose moves the user types.
const USER_PLAYER: &str = "you";

fn describe_effects(position: &Position, chess_move: Move) -> String {
    let after = position.after(chess_move);
    let effects = [
        (chess_move.is_capture(), "capture"),
        (chess_move.is_en_passant(), "en passant"),
        (chess_move.is_castle(), "castling"),
        (chess_move.is_promotion(), "promotion"),
        (after.is_check(), if after.is_checkmate() { "checkmate" } else { "check" }),
        (after.is_stalemate(), "stalemate"),
    ];
    let names: Vec<&str> = effects.into_iter().filter(|(applies, _)| *applies).map(|(_, name)| name).collect();
    if names.is_empty() { "quiet".to_owned() } else { names.join(", ") }
}

/// Unlike a take-back during play, this also reopens a finished game.
fn take_back_moves(call: Call<'_>) -> Result<()> {
    let requested = call.number_or(0, 1)?;
    let current = call.bench.get_game();
    let available = current.get_ply_count();
    let first_removed = (1..=available)
        .contains(&requested)
        .then(|| current.game.tree.ancestry(current.get_last_node()).nth(requested - 1));
    let first_removed = first_removed.flatten().ok_or(ConsoleError::InvalidTakeBack { requested, available })?;
    let mut game = current.game.clone();
    game.tree.remove(first_removed);
    game.tags.set("Result", "*");
    call.bench.set_game(game);
    Ok(())
}

/// Returns `None` if the option at `index` names the user.
async fn start_player(call: &mut Call<'_>, index: usize) -> Result<Option<EngineClient>> {
    if call.get_text(index).eq_ignore_ascii_case(USER_PLAYER) {
        Ok(None)
    } else {
        start_engine(call, index).await.map(Some)
    }
}

/// Prompts until the user types a legal move. Returns `None` at `stop` or the end of input.
async fn read_user_move(call: &Call<'_>) -> Result<Option<Move>> {
    let prompt = format!("{}'s move, or stop", get_color_name(call.bench.shown().turn()));
    loop {
        if let Some(diagram) = show_board(call, true) {
            call.host.print_line(&diagram)?;
        }
        let Some(line) = call.host.read_line(&prompt).await?.filter(|line| line.trim() != "stop") else {
            return Ok(None);
        };
        match call.bench.parse_move(line.trim()) {
            Ok(chess_move) => return Ok(Some(chess_move)),
            Err(error) => call.host.print_line(&error.to_string())?,
        }
    }
}

async fn play_game(mut call: Call<'_>) -> Result<String> {
    let limit = parse_limit(&call, 2, DEFAULT_NODES)?;
    let mut players = ByColor { white: start_player(&mut call, 0).await?, black: start_player(&mut call, 1).await? };
    for color in Color::ALL {
        let name = players[color].as_ref().map_or(LEARNER_PLAYER_NAME.to_owned(), EngineClient::get_name);
        call.bench.get_game_mut().game.tags.set(get_player_tag(color), name);
    }
    let has_user = players.iter().any(Option::is_none);
    while !call.bench.get_game().is_over() && !call.bench.get_valid_position()?.is_game_over() {
        let position = call.bench.get_valid_position()?;
        let chess_move = match &mut players[position.turn()] {
            Some(client) => match run_search(call.host, client, call.bench.create_request(limit)?).await?.outcome {
                SearchOutcome::Move(chess_move) => chess_move,
                SearchOutcome::Resigned => {
                    call.bench.get_game_mut().resign(position.turn(), 0);
                    break;
                }
                _ => return Err(ConsoleError::NoEngineMove { name: client.get_name() }),
            },
            None => match read_user_move(&call).await? {
                Some(chess_move) => chess_move,
                None => return Ok("The game stays on the board.".to_owned()),
            },
        };
        let san = call.bench.play_move(chess_move)?;
        if has_user {
            call.host.print_line(&format!("{} {san}", movetext::move_number(&position)))?;
        }
    }
    let game = &call.bench.get_game().game;
    Ok(format!("{} {}", movetext::write(&game.tree), game.result()))
}

fn load_game(call: Call<'_>) -> Result<String> {
    let text = call.get_text(0);
    let mut game = match call.component {
        "FEN" if call.is_component_explicit => Game::new(fen::read_teaching(&text)?),
        _ => parse_games(call.host, "the text", text.as_bytes())?.swap_remove(0),
    };
    // The moves of an EPD record are its best moves, which have not been played.
    if game.tags.get(epd::TAG).is_some() {
        game.tree = Tree::new(game.tree.start().clone());
    }
    call.bench.set_game(game);
    Ok(call.bench.shown().fen())
}

pub static GAME: Module = Module {
    name: "ChessGameModule",
    alias: "game",
    summary: "Plays the game on the active board",
    components: &[Component { name: "ChessGame", summary: "It ends by the rules, with no clock" }],
    functions: &[
        function!("create"() "Adds a board with a new game, makes it active, and gives its id", |call| call.bench.add_board(Position::default())?),
        function!("initialize"("fen?") "Starts the game again, or from a position", |call| initialize_board(call)?),
        function!("registerMove"("move") "Plays a legal move, and gives its usual name", |call| play_typed_move(call)?),
        function!("checkEffect"("move?") "Gives what a move would do, or the last one did: quiet, capture, en passant, castling, promotion, check, checkmate, stalemate", |call| {
            let tree = &call.bench.get_game().game.tree;
            let last_node = call.bench.get_game().get_last_node();
            match call.get_optional_text(0) {
                Some(text) => describe_effects(&tree[last_node].position, call.bench.parse_move(&text)?),
                None => describe_effects(tree.before(last_node), tree[last_node].played.ok_or(ConsoleError::NoMovePlayed)?),
            }
        }),
        function!("takeBack"("plies?") "Takes back the last move, or several", |call| take_back_moves(call).map(|()| "")?),
        function!("run"("white", "black", "limit?") "Plays the game out between two engines or sessions, or you, and gives its moves. The limit is 10000 nodes by default", |call| play_game(call).await?),
    ],
};

pub static LOGGING: Module = Module {
    name: "ChessGameLoggingModule",
    alias: "log",
    summary: "Writes and reads the active board's game",
    components: &[
        Component { name: "FEN", summary: "The position" },
        Component { name: "EPD", summary: "The position and its operations" },
        Component { name: "PGN", summary: "The whole game" },
    ],
    functions: &[
        function!("convertToLoggingFormat"() "Gives it as text", |call| {
            let current = call.bench.get_game();
            match call.component {
                "FEN" => current.get_position().fen(),
                "EPD" => current.game.to_epd(current.get_last_node()),
                _ => current.game.to_pgn().trim_end().to_owned(),
            }
        }),
        function!("convertFromLoggingFormat"("text") "Puts it on the board, and gives the FEN. With no component named, the text decides", |call| load_game(call)?),
    ],
};
