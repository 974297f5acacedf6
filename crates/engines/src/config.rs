//! The entries of the page's list of engines.

use tabiya_chess::create_excerpt;

use crate::{
    built_in::{HUMAN, is_built_in_name},
    error::EngineError,
    http::is_url,
    services::{LOOKUP_SERVICES, LookupService},
};

/// The id of the engine that is always available.
pub const LOCAL: &str = "stockfish";
/// Precedes a built-in engine's name in its address. It is part of the stored format.
const BUILT_IN_ADDRESS_PREFIX: &str = "own-engine.js?";

/// The id and name of each built-in engine in the page, and whether it is enabled by default.
const BUILT_IN_ENGINES: [(&str, &str, bool); 6] = [
    (HUMAN, "Human-like", true),
    ("planner", "Planner", true),
    ("alpha-beta", "Alpha-beta", true),
    ("best-first", "Best-first", false),
    ("beam", "Beam search", false),
    ("breadth-first", "Breadth-first", false),
];

#[derive(Clone, Debug, PartialEq)]
pub struct EngineConfig {
    pub id: String,
    pub name: String,
    pub kind: EngineKind,
    /// A script's path or a URL.
    pub address: String,
    /// A disabled engine is never started, and never sent anything.
    pub on: bool,
    pub options: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EngineKind {
    /// UCI in a web worker.
    Worker,
    /// UCI by HTTP GET.
    Http,
    /// The look-up service with this engine's id. It cannot play.
    Service,
}

impl EngineConfig {
    /// A service is disabled by default.
    pub fn new(id: &str, name: &str, kind: EngineKind, address: &str) -> EngineConfig {
        EngineConfig {
            id: id.to_owned(),
            name: name.to_owned(),
            kind,
            address: address.to_owned(),
            on: kind != EngineKind::Service,
            options: Vec::new(),
        }
    }

    pub fn stockfish() -> EngineConfig {
        EngineConfig::new(LOCAL, "Stockfish", EngineKind::Worker, "engine/stockfish-19-lite-single.js")
    }

    fn from_built_in_name(id: &str, name: &str) -> EngineConfig {
        EngineConfig::new(id, name, EngineKind::Worker, &format!("{BUILT_IN_ADDRESS_PREFIX}{id}"))
    }

    /// Returns Stockfish, the built-in engines and the look-up services.
    pub fn list_defaults() -> Vec<EngineConfig> {
        let engines =
            BUILT_IN_ENGINES.map(|(id, name, on)| EngineConfig { on, ..EngineConfig::from_built_in_name(id, name) });
        let services = LOOKUP_SERVICES.map(|service| {
            let description = service.get_description();
            EngineConfig::new(description.id, description.name, EngineKind::Service, description.address)
        });
        [EngineConfig::stockfish()].into_iter().chain(engines).chain(services).collect()
    }

    /// Resolves the id or name of an engine in `configs`, a built-in engine's name, or a URL. No other script can be
    /// named, so a scenario or a stored match cannot make the page run one.
    pub fn resolve_address(configs: &[EngineConfig], address: &str) -> Result<EngineConfig, EngineError> {
        let is_match = |config: &&EngineConfig| {
            config.kind != EngineKind::Service && (config.id == address || config.name.eq_ignore_ascii_case(address))
        };
        match configs.iter().find(is_match) {
            Some(config) => Ok(config.clone()),
            None if is_url(address) => Ok(EngineConfig::new("", "", EngineKind::Http, address)),
            None if is_built_in_name(address) => Ok(EngineConfig::from_built_in_name(address, address)),
            None => Err(EngineError::UnknownEngine { address: create_excerpt(address) }),
        }
    }

    pub fn get_built_in_name(&self) -> Option<&str> {
        self.address.strip_prefix(BUILT_IN_ADDRESS_PREFIX)
    }

    pub fn find_service(&self) -> Option<&'static dyn LookupService> {
        let mut services = LOOKUP_SERVICES.into_iter().filter(|_| self.kind == EngineKind::Service);
        services.find(|service| service.get_description().id == self.id)
    }
}

/// Applies the user's `overrides` to the default engines. Of Stockfish, only the options can change.
pub fn merge_engine_configs(overrides: impl IntoIterator<Item = EngineConfig>) -> Vec<EngineConfig> {
    let mut configs = EngineConfig::list_defaults();
    for config in overrides {
        match configs.iter_mut().find(|other| other.id == config.id) {
            Some(default) if config.id == LOCAL => default.options = config.options,
            Some(default) => *default = config,
            None => configs.push(config),
        }
    }
    configs
}
