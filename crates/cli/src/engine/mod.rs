//! Engines for the commands: child processes, URLs, and built-in engines on a thread.

mod blocking;
pub mod built_in;
mod checksum;
mod command;
mod http_transport;
mod launcher;
mod mutex;
mod options;
mod process_transport;

pub use blocking::{BlockingEngine, SharedEngines};
pub use command::EngineCommand;
pub use launcher::{SendLauncher, SendTransport, SystemLauncher};
pub use mutex::lock;
pub use options::EngineOptions;
