//! The I/O that a host supplies to an [`EngineClient`](crate::EngineClient).

use std::pin::Pin;

use crate::error::EngineError;

pub type LocalFuture<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

#[derive(Clone, Debug, PartialEq)]
pub enum TransportEvent {
    Line(String),
    /// The engine is still being downloaded or connected. This restarts the handshake timeout.
    Loading,
    /// Nothing arrived within the timeout.
    Timeout,
    Closed(EngineError),
}

/// Carries lines to and from one running engine. Dropping it terminates the engine.
pub trait Transport {
    /// Must not block, even if the engine has stopped reading.
    fn send_line(&mut self, line: &str);

    /// Returns the next event, or `Timeout` after at most `timeout_ms`. Dropping the future must lose no event.
    fn receive(&mut self, timeout_ms: u64) -> LocalFuture<'_, TransportEvent>;
}

/// A host's clock and its way to start engines. `T` differs from its default only to make a client `Send`.
pub trait EngineLauncher<T: Transport + ?Sized = dyn Transport> {
    /// Returns the milliseconds since any fixed instant.
    fn get_time_ms(&self) -> u64;

    /// `address` is a built-in engine's name, a URL, or anything else that the host can start.
    fn launch(&self, address: &str) -> Result<Box<T>, EngineError>;

    /// Returns a checksum of the program at `address` and of the files that `options` name, if the host can read them.
    fn compute_checksum(&self, _address: &str, _options: &[(String, String)]) -> Option<u32> {
        None
    }
}
