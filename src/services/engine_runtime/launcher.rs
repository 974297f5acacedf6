//! The page as a host for engine clients.

use futures::channel::mpsc::{self, UnboundedReceiver};
use tabiya_engines::{EngineConfig, EngineError, EngineLauncher, LocalFuture, Transport, TransportEvent};

use super::{connection::EngineConnection, timeout::receive_within};
use crate::platform;

/// Each engine that it launches belongs to its caller alone, outside the shared pool.
pub struct BrowserLauncher {
    configs: Vec<EngineConfig>,
}

impl BrowserLauncher {
    pub fn new(configs: Vec<EngineConfig>) -> BrowserLauncher {
        BrowserLauncher { configs }
    }
}

impl EngineLauncher for BrowserLauncher {
    fn get_time_ms(&self) -> u64 {
        platform::get_monotonic_time()
    }

    fn launch(&self, address: &str) -> Result<Box<dyn Transport>, EngineError> {
        let (sender, events) = mpsc::unbounded();
        let connection = EngineConnection::open(&self.configs, address, move |event| _ = sender.unbounded_send(event))?;
        Ok(Box::new(BrowserTransport { connection, events }))
    }
}

struct BrowserTransport {
    connection: EngineConnection,
    events: UnboundedReceiver<TransportEvent>,
}

impl Transport for BrowserTransport {
    fn send_line(&mut self, line: &str) {
        self.connection.send_line(line);
    }

    fn receive(&mut self, timeout_ms: u64) -> LocalFuture<'_, TransportEvent> {
        Box::pin(async move {
            let mut event = receive_within(&mut self.events, 0).await;
            if event.is_none() && timeout_ms > 0 {
                self.connection.request_output_for(timeout_ms);
                event = receive_within(&mut self.events, timeout_ms).await;
            }
            event.map_or(TransportEvent::Timeout, |event| {
                event.unwrap_or(TransportEvent::Closed(EngineError::WorkerCrashed))
            })
        })
    }
}
