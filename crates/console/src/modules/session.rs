//! Engine sessions, as raw lines in and out.

use tabiya_chess::Position;
use tabiya_engines::{EngineClient, EngineSpec, LOCAL, ProtocolKind, built_in::is_built_in_name, http::is_url};

use super::engine::{create_engine_error, create_policy};
use crate::{
    error::{ConsoleError, Result},
    function,
    module::{Call, Component, Module},
    workspace::ConsoleSession,
};

const PROCESS: &str = "ChessEngineAsProcess";
const WEB: &str = "ChessEngineAsWebGetResource";
const BUILT_IN: &str = "ChessEngineAsBuiltIn";
const DEFAULT_TIMEOUT_MS: u64 = 5_000;

/// Returns the component for `address`. Fails if the call names one that cannot open it.
fn select_component(call: &Call<'_>, address: &str) -> Result<&'static str> {
    let can_start_processes = call.host.can_start_processes();
    let inferred = if is_url(address) {
        WEB
    } else if is_built_in_name(address) || !can_start_processes {
        BUILT_IN
    } else {
        PROCESS
    };
    match if call.is_component_explicit { call.component } else { inferred } {
        PROCESS if !can_start_processes => Err(ConsoleError::ProcessesUnsupported { alternative: WEB }),
        WEB if inferred != WEB => Err(ConsoleError::UrlRequired { component: WEB }),
        selected if selected != inferred && address != LOCAL => {
            Err(ConsoleError::WrongComponent { expected: inferred })
        }
        selected => Ok(selected),
    }
}

fn open_session(call: Call<'_>) -> Result<usize> {
    let address = call.get_text(0);
    let component = select_component(&call, &address)?;
    call.bench.add_session(|| {
        let mut client = EngineClient::new(EngineSpec::uci(&address), create_policy());
        client.open(call.host).map_err(|cause| create_engine_error(&client, cause))?;
        Ok(ConsoleSession { client, component, position: Position::default() })
    })
}

async fn read_engine_line(call: Call<'_>) -> Result<String> {
    let timeout_ms = call.number_or(1, DEFAULT_TIMEOUT_MS)?;
    let client = &mut call.bench.get_session(call.parse_number(0)?)?.client;
    let line = client.receive_line(call.host, timeout_ms).await.map_err(|cause| create_engine_error(client, cause))?;
    line.ok_or(ConsoleError::EngineTimeout { timeout_ms })
}

/// Returns the name of the communication module's component for `protocol`.
pub(super) const fn get_protocol_name(protocol: ProtocolKind) -> &'static str {
    match protocol {
        ProtocolKind::Uci => "UCI",
        ProtocolKind::XBoard => "XBoard",
    }
}

fn describe_session(ConsoleSession { client, component, .. }: &ConsoleSession) -> String {
    let address = &client.get_spec().address;
    match client.get_protocol() {
        Some(protocol) => format!("{address} ({component}), {} in {}", client.get_name(), get_protocol_name(protocol)),
        None => format!("{address} ({component})"),
    }
}

pub static SESSION: Module = Module {
    name: "ChessEngineSessionModule",
    alias: "session",
    summary: "Starts engines, and carries their lines",
    components: &[
        Component {
            name: PROCESS,
            summary: "A program and its arguments, on the command line only. With no component named, the path decides",
        },
        Component { name: WEB, summary: "A URL that takes UCI by HTTP GET" },
        Component {
            name: BUILT_IN,
            summary: "stockfish, one of Tabiya's own such as planner or human-1200, or one on the Engines page",
        },
    ],
    functions: &[
        function!("createNewEngineSession"("path") "Starts an engine, and gives the session's id", |call| open_session(call)?),
        function!("writeLineToEngine"("id", "line") "Sends one line", |call| {
            let line = call.get_text(1);
            if line.contains(['\n', '\r']) {
                return Err(ConsoleError::MultipleLines);
            }
            call.bench.get_session(call.parse_number(0)?)?.client.send_line(&line);
            ""
        }),
        function!("readLineFromEngine"("id", "milliseconds?") "Gives the next line, waiting up to 5 seconds for it", |call| read_engine_line(call).await?),
        function!("destroyEngineSession"("id") "Ends the engine", |call| call.bench.remove_session(call.parse_number(0)?).map(|_| "")?),
        function!("getChessEngine"("id") "Tells what a session is", |call| describe_session(call.bench.get_session(call.parse_number(0)?)?)),
    ],
};
