//! Commands to a session's engine, in UCI or XBoard.

use tabiya_chess::{fen, prelude::*};
use tabiya_engines::{EngineClient, ProtocolKind, Request};

use super::{
    engine::{create_engine_error, parse_limit, run_search},
    session::get_protocol_name,
};
use crate::{
    error::{ConsoleError, Result},
    function,
    host::Host,
    module::{Call, Component, Module},
    workspace::ConsoleSession,
};

const UCI: &str = get_protocol_name(ProtocolKind::Uci);
const DEFAULT_NODES: u64 = 100_000;

async fn perform_handshake(host: &dyn Host, client: &mut EngineClient, protocol: ProtocolKind) -> Result<()> {
    client.handshake(host, protocol).await.map_err(|cause| create_engine_error(client, cause))
}

fn get_selected_protocol(call: &Call<'_>) -> ProtocolKind {
    if call.component == UCI { ProtocolKind::Uci } else { ProtocolKind::XBoard }
}

/// Returns the session of option 0, after a handshake if it has had none or its engine has failed.
async fn prepare_session(call: Call<'_>) -> Result<&mut ConsoleSession> {
    let selected_protocol = get_selected_protocol(&call);
    let id = call.parse_number(0)?;
    let session = call.bench.get_session(id)?;
    if session.client.get_protocol().is_none() {
        let protocol = if call.is_component_explicit { selected_protocol } else { session.client.get_spec().protocol };
        perform_handshake(call.host, &mut session.client, protocol).await?;
    }
    Ok(session)
}

async fn set_protocol(call: Call<'_>) -> Result<String> {
    let protocol = get_selected_protocol(&call);
    let client = &mut call.bench.get_session(call.parse_number(0)?)?.client;
    perform_handshake(call.host, client, protocol).await?;
    Ok(format!("{} speaks {}", client.get_name(), call.component))
}

async fn search_position(call: Call<'_>) -> Result<String> {
    let host = call.host;
    let limit = parse_limit(&call, 1, DEFAULT_NODES)?;
    let ConsoleSession { client, position, .. } = prepare_session(call).await?;
    if position.is_game_over() {
        return Err(ConsoleError::TerminalPosition);
    }
    let result = run_search(host, client, Request::new(0, position, &[], limit)?).await?;
    let best_move = result.get_best_move().ok_or_else(|| ConsoleError::NoEngineMove { name: client.get_name() })?;
    let mut text = format!("bestmove {}", position.uci(best_move));
    if let Some(line) = result.lines.first() {
        let moves: Vec<String> = line.moves.iter().map(|line_move| position.uci(*line_move)).collect();
        text += &format!(" score {} depth {} pv {}", line.score, line.depth, moves.join(" "));
    }
    Ok(text)
}

pub static COMMUNICATION: Module = Module {
    name: "ChessEngineCommunicationModule",
    alias: "engine",
    summary: "Talks to a session's engine in its protocol",
    components: &[
        Component { name: UCI, summary: "The Universal Chess Interface" },
        Component { name: "XBoard", summary: "Also known as CECP or WinBoard" },
    ],
    functions: &[
        function!("setProtocol"("id") "Greets the engine. The session keeps this protocol", |call| set_protocol(call).await?),
        function!("setNewGame"("id") "Makes it forget earlier searches, and sets the starting position", |call| {
            let session = prepare_session(call).await?;
            session.position = Default::default();
            session.client.start_new_game();
            ""
        }),
        function!("checkIsReady"("id") "Gives true once it answers, or false after 12 seconds", |call| {
            let host = call.host;
            let client = &mut prepare_session(call).await?.client;
            client.check_ready(host).await.map_err(|cause| create_engine_error(client, cause))?
        }),
        function!("setPositionFen"("id", "fen") "Sets the position to search, if it is a legal one", |call| {
            let position = fen::read(&call.get_text(1))?;
            let session = prepare_session(call).await?;
            // An XBoard engine may lack `setboard`, so it gets the position with the next search.
            if session.client.get_protocol() == Some(ProtocolKind::Uci) {
                session.client.send_line(&format!("position fen {}", position.fen()));
            }
            session.position = position;
            ""
        }),
        function!("getMoveCalculations"("id", "limit?") "Searches, and gives the best move with White's score and the line. The limit is 100000 nodes by default", |call| search_position(call).await?),
        function!("quit"("id") "Tells the engine to quit, and ends its session", |call| {
            call.bench.remove_session(call.parse_number(0)?)?.client.quit(call.host).await;
            ""
        }),
    ],
};
