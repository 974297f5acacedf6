//! A synchronous front end to the engine client, for commands that analyse positions.

use std::sync::Mutex;

use anyhow::{Result, anyhow};
use tabiya_engines::{
    AnalysisEvent, ClientPolicy, EngineClient, EngineError, EngineIdentity, EngineSpec, Request, SearchResult,
};

use super::{
    command::EngineCommand,
    launcher::{SendLauncher, SendTransport},
    mutex::lock,
};

pub struct BlockingEngine {
    client: EngineClient<SendTransport>,
    launcher: SendLauncher,
    display_name: String,
}

fn describe_failure(display_name: &str, error: &EngineError) -> anyhow::Error {
    anyhow!("the engine {display_name} failed: {error}")
}

impl BlockingEngine {
    /// Launches the engine, detects its protocol and runs a test search.
    pub fn start(command: &EngineCommand) -> Result<BlockingEngine> {
        let launcher = SendLauncher::new();
        let display_name = command.get_display_name();
        let connection = EngineClient::connect(&launcher, &command.address, Vec::new(), ClientPolicy::Analysis);
        let client = pollster::block_on(connection).map_err(|error| describe_failure(&display_name, &error))?;
        Ok(BlockingEngine { client, launcher, display_name })
    }

    pub fn get_display_name(&self) -> &str {
        &self.display_name
    }

    pub fn get_spec(&self) -> &EngineSpec {
        self.client.get_spec()
    }

    pub fn get_identity(&self) -> &EngineIdentity {
        self.client.get_identity()
    }

    /// Runs `request` to its end. A restart is reported on standard error.
    pub fn search(&mut self, request: Request) -> Result<SearchResult> {
        let mut search = self.client.start_search(&self.launcher, request);
        loop {
            match pollster::block_on(search.next_event()) {
                AnalysisEvent::Lines(_) => {}
                AnalysisEvent::Restarted(error) => {
                    print_diagnostic!("tabiya: {}: {error}, so it was restarted", self.display_name);
                }
                AnalysisEvent::Finished(result) => return Ok(result),
                AnalysisEvent::Failed(error) => return Err(describe_failure(&self.display_name, &error)),
            }
        }
    }
}

/// Instances of one engine, shared by threads. A new one is launched whenever none is idle.
pub struct SharedEngines {
    spec: EngineSpec,
    display_name: String,
    idle_engines: Mutex<Vec<BlockingEngine>>,
}

impl SharedEngines {
    /// `address` is the value of `--engine`.
    pub fn start(address: Option<&str>) -> Result<SharedEngines> {
        let engine = BlockingEngine::start(&EngineCommand::parse(address)?)?;
        Ok(SharedEngines {
            spec: engine.get_spec().clone(),
            display_name: engine.display_name.clone(),
            idle_engines: Mutex::new(vec![engine]),
        })
    }

    /// Lends an engine to `task`. If `task` fails, that instance is terminated.
    pub fn with_engine<T>(&self, task: impl FnOnce(&mut BlockingEngine) -> Result<T>) -> Result<T> {
        let idle_engine = lock(&self.idle_engines).pop();
        let mut engine = idle_engine.unwrap_or_else(|| BlockingEngine {
            client: EngineClient::new(self.spec.clone(), ClientPolicy::Analysis),
            launcher: SendLauncher::new(),
            display_name: self.display_name.clone(),
        });
        task(&mut engine).inspect(|_| lock(&self.idle_engines).push(engine))
    }
}
