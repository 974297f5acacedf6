//! Starts the engine that an option names.

use tabiya_engines::{
    ClientPolicy, EngineClient, EngineError, LOCAL, Limit, MatchLimits, Request, SearchResult, redact_address,
    tournament::SearchLimit,
};

use crate::{
    error::{ConsoleError, Result},
    host::Host,
    module::Call,
    workspace::Workspace,
};

pub(super) const DEFAULT_NODES: u64 = 10_000;
/// No game is at stake outside a match, so a search may exceed its time by this much.
const TIME_MARGIN_MS: u64 = 12_000;

/// A scenario must see every failure, so an engine is never restarted and a search is never cut short.
pub(super) fn create_policy() -> ClientPolicy {
    ClientPolicy::Match(MatchLimits { time_margin_ms: TIME_MARGIN_MS, ..MatchLimits::default() })
}

pub(super) fn create_engine_error(client: &EngineClient, cause: EngineError) -> ConsoleError {
    ConsoleError::Engine { name: client.get_name(), cause }
}

/// Parses the option at `index` as a search limit.
pub(super) fn parse_limit(call: &Call<'_>, index: usize, default_nodes: u64) -> Result<Limit> {
    Ok(match call.get_optional_text(index) {
        Some(text) => text.parse::<SearchLimit>()?.to_request_limit(),
        None => Limit::Nodes(default_nodes),
    })
}

/// `name` is an address, a session's id for that session's address, or empty for Stockfish.
pub(super) fn resolve_address(workspace: &mut Workspace, name: &str) -> Result<String> {
    Ok(match name.parse() {
        Ok(id) => workspace.get_session(id)?.client.get_spec().address.clone(),
        Err(_) if name.is_empty() => LOCAL.to_owned(),
        Err(_) => name.to_owned(),
    })
}

/// Starts a new instance of the engine that the option at `index` names.
pub(super) async fn start_engine(call: &mut Call<'_>, index: usize) -> Result<EngineClient> {
    let name = call.get_text(index);
    let address = resolve_address(call.bench, &name)?;
    let client = EngineClient::connect(call.host, &address, Vec::new(), create_policy()).await;
    client.map_err(|cause| ConsoleError::Engine { name: redact_address(&address), cause })
}

pub(super) async fn run_search(host: &dyn Host, client: &mut EngineClient, request: Request) -> Result<SearchResult> {
    let name = client.get_name();
    client.search(host, request).await.map_err(|cause| ConsoleError::Engine { name, cause })
}
