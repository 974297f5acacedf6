//! One HTTP client's session with a served engine.

use std::time::{Duration, Instant};

use tabiya_engines::{
    AnalysisEvent, ClientPolicy, EngineClient, EngineError, EngineIdentity, EngineLauncher, EngineSpec, MatchLimits,
    uci_server::{ServerCommand, UciServer},
};

use crate::engine::{SendLauncher, SendTransport};

/// How long a request is held while the engine is searching.
const LONG_POLL_TIMEOUT: Duration = Duration::from_millis(100);
/// The server neither recovers from a failure nor enforces a limit: the policy of its client decides both.
const RELAY_POLICY: ClientPolicy =
    ClientPolicy::Match(MatchLimits { time_margin_ms: u64::MAX, stall_timeout_ms: u64::MAX });

pub struct ServedEngine {
    pub spec: EngineSpec,
    pub identity: EngineIdentity,
}

pub struct ServedSession {
    client: EngineClient<SendTransport>,
    launcher: SendLauncher,
    server: UciServer,
    is_searching: bool,
    /// The number of `isready` commands to answer once the engine is configured.
    pending_ready_count: usize,
}

impl ServedSession {
    pub fn new(engine: &ServedEngine) -> ServedSession {
        let launcher = SendLauncher::new();
        let build = launcher.compute_checksum(&engine.spec.address, &[]);
        ServedSession {
            client: EngineClient::new(engine.spec.clone(), RELAY_POLICY),
            launcher,
            server: UciServer::new(EngineIdentity { build, ..engine.identity.clone() }),
            is_searching: false,
            pending_ready_count: 0,
        }
    }

    /// Processes the client's `lines`, and returns the output since the last call.
    pub fn exchange_lines(&mut self, lines: &[String]) -> Result<Vec<String>, EngineError> {
        let mut replies = Vec::new();
        for line in lines {
            self.handle_line(line, &mut replies);
        }
        let deadline = Instant::now() + if replies.is_empty() { LONG_POLL_TIMEOUT } else { Duration::ZERO };
        while self.client.is_busy()
            && let Some(timeout) = deadline.checked_duration_since(Instant::now())
        {
            match pollster::block_on(self.client.poll_event(&self.launcher, timeout.as_millis() as u64 + 1)) {
                Some(AnalysisEvent::Lines(lines)) => replies.extend(self.server.format_lines(lines)),
                Some(AnalysisEvent::Finished(result)) => {
                    self.is_searching = false;
                    replies.extend(self.server.format_result(result));
                }
                Some(AnalysisEvent::Failed(error) | AnalysisEvent::Restarted(error)) => return Err(error),
                None => {}
            }
        }
        if !self.client.is_busy() {
            self.answer_ready_checks(&mut replies);
        }
        Ok(replies)
    }

    fn handle_line(&mut self, line: &str, replies: &mut Vec<String>) {
        match self.server.parse_command(line) {
            ServerCommand::Reply(lines) => replies.extend(lines),
            ServerCommand::CheckReady(_) if self.is_searching => replies.push("readyok".to_owned()),
            // The engine starts now, so that its loading time is not charged to the first move.
            ServerCommand::CheckReady(request) => {
                self.pending_ready_count += 1;
                self.client.submit_preparation(&self.launcher, *request);
            }
            ServerCommand::Search(request) => {
                self.answer_ready_checks(replies);
                self.is_searching = true;
                self.client.submit_search(&self.launcher, *request);
            }
            ServerCommand::Stop | ServerCommand::Quit => self.client.stop_search(&self.launcher),
        }
    }

    fn answer_ready_checks(&mut self, replies: &mut Vec<String>) {
        replies.extend(vec!["readyok".to_owned(); self.pending_ready_count]);
        self.pending_ready_count = 0;
    }
}
