//! Tabiya's features as module functions that are called by name. `docs/console.md` describes the language.
//!
//! The console does no I/O. Its [`Host`] does, and a call that waits for the host is a pending future.

mod call_target;
mod completion;
mod diagram;
mod error;
mod expectation;
mod help;
mod host;
mod interpreter;
mod module;
mod modules;
mod preflight;
mod reader;
mod scenario;
mod statement;
mod syntax;
pub mod terminal;
mod variables;
mod workspace;

pub use diagram::format_diagram;
pub use error::{ConsoleError, HostError, StatementError};
pub use help::format_reference;
pub use host::Host;
pub use interpreter::Console;
pub use module::{Call, Component, Function, Module};
pub use reader::MAX_FILE_SIZE;
pub use scenario::{SCENARIOS, get_shipped_path};
pub use tabiya_engines::{EngineError, EngineLauncher, LocalFuture, Transport};
pub use workspace::Workspace;
