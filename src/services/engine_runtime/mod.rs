//! The page's engines: the browser I/O for the pool, the clients and the transports of `tabiya_engines`.

mod connection;
mod engine_task;
mod http_session;
mod launcher;
mod queries;
mod registry;
mod runtime;
mod timeout;

pub use connection::EngineConnection;
pub use launcher::BrowserLauncher;
pub use queries::{evaluate_query, run_queries};
pub use registry::EngineRegistry;
pub use runtime::{RequestHandle, get_engine_identity, search, start_analysis};
