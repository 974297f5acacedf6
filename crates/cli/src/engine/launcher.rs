//! This computer's clock and engines.

use std::time::Instant;

use tabiya_engines::{EngineError, EngineLauncher, Transport, built_in::is_built_in_name, http::is_url};

use super::{
    built_in::BuiltInTransport, checksum::compute_checksum, command::EngineCommand,
    http_transport::HttpThreadTransport, process_transport::ProcessTransport,
};

/// The transport of a client that moves between threads.
pub type SendTransport = dyn Transport + Send;

/// Its transports block while they wait, so each client needs a thread of its own.
#[derive(Clone, Copy)]
pub struct SystemLauncher {
    started_at: Instant,
}

/// A [`SystemLauncher`] for clients that are `Send`.
#[derive(Clone, Copy)]
pub struct SendLauncher(SystemLauncher);

impl SystemLauncher {
    pub fn new() -> SystemLauncher {
        SystemLauncher { started_at: Instant::now() }
    }
}

impl SendLauncher {
    pub fn new() -> SendLauncher {
        SendLauncher(SystemLauncher::new())
    }
}

fn open_transport(address: &str) -> Result<Box<SendTransport>, EngineError> {
    Ok(match EngineCommand::parse(Some(address))?.arguments.as_slice() {
        [name] if is_built_in_name(name) => Box::new(BuiltInTransport::spawn(name)?),
        [url] if is_url(url) => Box::new(HttpThreadTransport::connect(url.clone())),
        arguments => Box::new(ProcessTransport::spawn(&arguments[0], &arguments[1..])?),
    })
}

impl EngineLauncher for SystemLauncher {
    fn get_time_ms(&self) -> u64 {
        self.started_at.elapsed().as_millis() as u64
    }

    fn launch(&self, address: &str) -> Result<Box<dyn Transport>, EngineError> {
        Ok(open_transport(address)?)
    }

    fn compute_checksum(&self, address: &str, options: &[(String, String)]) -> Option<u32> {
        compute_checksum(&EngineCommand::parse(Some(address)).ok()?, options)
    }
}

impl EngineLauncher<SendTransport> for SendLauncher {
    fn get_time_ms(&self) -> u64 {
        self.0.get_time_ms()
    }

    fn launch(&self, address: &str) -> Result<Box<SendTransport>, EngineError> {
        open_transport(address)
    }

    fn compute_checksum(&self, address: &str, options: &[(String, String)]) -> Option<u32> {
        self.0.compute_checksum(address, options)
    }
}
