//! Chess engines and look-up services, without I/O.
//!
//! An [`EngineClient`] runs the handshake, the timeouts and the restarts of one engine, under a [`ClientPolicy`]. Its
//! host supplies an [`EngineLauncher`], whose [`Transport`]s carry lines to a process, a worker or a URL. The page
//! shares its engines between requests through a [`pool::EnginePool`].
//!
//! ```
//! use tabiya_engines::testing::{MockEngine, MockLauncher, run_to_completion};
//! use tabiya_engines::{ClientPolicy, EngineClient, EngineSpec, Limit, Request};
//!
//! let launcher = MockLauncher::default().with_engine("mock", MockEngine::uci("Mock").reply("go", "bestmove g1f3"));
//! let mut client = EngineClient::new(EngineSpec::uci("mock"), ClientPolicy::Analysis);
//! let result = run_to_completion(client.search(&launcher, Request::from_initial_position(Limit::Depth(8))))?;
//! assert_eq!(result.get_best_move().unwrap().to().to_string(), "f3");
//! # Ok::<(), tabiya_engines::EngineError>(())
//! ```

mod analysis;
pub mod built_in;
mod client;
mod config;
mod error;
pub mod http;
pub mod lookup;
mod notice;
mod options;
mod policy;
pub mod pool;
pub mod protocol;
mod request;
mod score;
pub mod services;
mod session;
pub mod testing;
pub mod tournament;
mod transport;
pub mod uci_server;

pub use analysis::{AnalysisEvent, Line, SearchOutcome, SearchResult};
pub use client::{EngineClient, EngineSpec, SearchHandle, redact_address};
pub use config::{EngineConfig, EngineKind, LOCAL, merge_engine_configs};
pub use error::{EngineError, HttpError};
pub use notice::{EngineFailure, EngineNotice};
pub use options::{EngineIdentity, EngineOption, OptionError, OptionKind};
pub use policy::{ClientPolicy, MatchLimits};
pub use pool::PoolEvent;
pub use protocol::ProtocolKind;
pub use request::{Limit, Request};
pub use score::Score;
pub use transport::{EngineLauncher, LocalFuture, Transport, TransportEvent};
