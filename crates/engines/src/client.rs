//! The one client of engine programs, for analysis, matches, reviews and the console.

use tabiya_chess::create_excerpt;

use crate::{
    analysis::{AnalysisEvent, SearchResult},
    error::EngineError,
    options::EngineIdentity,
    policy::{ClientPolicy, MatchLimits, STARTUP_TIMEOUT_MS},
    protocol::ProtocolKind,
    request::{Limit, Request},
    session::{EngineSession, PendingTask, TransportAction},
    transport::{EngineLauncher, Transport, TransportEvent},
};

/// The longest wait in one call of [`Transport::receive`].
const MAX_RECEIVE_TIMEOUT_MS: u64 = 1_000;
/// Output that was buffered before a deadline is still read after it, up to this many lines.
const MAX_BUFFERED_LINE_COUNT: usize = 2_048;
const QUIT_TIMEOUT_MS: u64 = 200;

/// Everything needed to start the same engine again.
#[derive(Clone, Debug, PartialEq)]
pub struct EngineSpec {
    pub address: String,
    pub protocol: ProtocolKind,
    pub options: Vec<(String, String)>,
}

impl EngineSpec {
    pub fn uci(address: &str) -> EngineSpec {
        EngineSpec { address: address.to_owned(), protocol: ProtocolKind::Uci, options: Vec::new() }
    }
}

/// Returns `address` in a form for messages and game records. A URL's query may contain a token, so it is removed.
pub fn redact_address(address: &str) -> String {
    create_excerpt(address.split('?').next().unwrap_or_default())
}

/// Runs one search at a time in one engine. After a failure, the next search launches a new instance.
pub struct EngineClient<T: Transport + ?Sized = dyn Transport> {
    spec: EngineSpec,
    session: EngineSession,
    transport: Option<Box<T>>,
    /// Why the last transport closed.
    closure_error: Option<EngineError>,
    overdue_line_count: usize,
}

impl<T: Transport + ?Sized> EngineClient<T> {
    /// Creates a client whose engine is launched by the first request.
    pub fn new(spec: EngineSpec, policy: ClientPolicy) -> Self {
        let session = EngineSession::new(spec.protocol, spec.options.clone(), policy);
        EngineClient { spec, session, transport: None, closure_error: None, overdue_line_count: 0 }
    }

    /// Launches an engine, validates `options` and runs a search to depth 1. Every error is a set-up failure.
    ///
    /// Unless `address` implies a protocol, UCI is tried first and then XBoard.
    pub async fn connect(
        launcher: &dyn EngineLauncher<T>,
        address: &str,
        options: Vec<(String, String)>,
        policy: ClientPolicy,
    ) -> Result<Self, EngineError> {
        let connect_with = async |protocol| {
            let spec = EngineSpec { address: address.to_owned(), protocol, options: options.clone() };
            let limits = MatchLimits { stall_timeout_ms: STARTUP_TIMEOUT_MS, ..MatchLimits::default() };
            let mut client = EngineClient::new(spec, ClientPolicy::Match(limits));
            let request = Request::from_initial_position(Limit::Depth(1));
            client.search(launcher, request).await.map_err(EngineError::into_setup_failure)?;
            client.session.policy = policy;
            Ok(client)
        };
        if let Some(protocol) = ProtocolKind::from_address(address) {
            return connect_with(protocol).await;
        }
        match connect_with(ProtocolKind::Uci).await {
            Err(uci_error @ (EngineError::NotUci | EngineError::HandshakeTimeout | EngineError::StartupFailed(_))) => {
                connect_with(ProtocolKind::XBoard)
                    .await
                    .map_err(|xboard_error| if uci_error == EngineError::NotUci { xboard_error } else { uci_error })
            }
            result => result,
        }
    }

    pub fn get_spec(&self) -> &EngineSpec {
        &self.spec
    }

    /// The identity is empty before the first handshake.
    pub fn get_identity(&self) -> &EngineIdentity {
        self.session.protocol.get_identity()
    }

    /// Returns the name that the engine declared, or else its redacted address.
    pub fn get_name(&self) -> String {
        let name = &self.get_identity().name;
        if name.is_empty() { redact_address(&self.spec.address) } else { name.clone() }
    }

    /// Returns `None` unless a running engine has completed a handshake.
    pub fn get_protocol(&self) -> Option<ProtocolKind> {
        self.session.is_identified().then_some(self.spec.protocol)
    }

    /// Returns `true` while [`EngineClient::poll_event`] has work to do.
    pub fn is_busy(&self) -> bool {
        self.session.get_deadline_ms().is_some() || !self.session.events.is_empty()
    }

    /// Runs `request` to its end. Dropping the future cancels the search.
    pub async fn search(
        &mut self,
        launcher: &dyn EngineLauncher<T>,
        request: Request,
    ) -> Result<SearchResult, EngineError> {
        if self.spec.protocol == ProtocolKind::XBoard {
            self.discard_buffered_output(launcher).await;
        }
        let mut handle = self.start_search(launcher, request);
        loop {
            match handle.next_event().await {
                AnalysisEvent::Finished(result) => return Ok(result),
                AnalysisEvent::Failed(error) => return Err(error),
                AnalysisEvent::Lines(_) | AnalysisEvent::Restarted(_) => {}
            }
        }
    }

    pub fn start_search<'a>(
        &'a mut self,
        launcher: &'a dyn EngineLauncher<T>,
        request: Request,
    ) -> SearchHandle<'a, T> {
        self.submit_search(launcher, request);
        SearchHandle { client: self, launcher, final_event: None }
    }

    /// Like [`EngineClient::start_search`], for an event loop that owns the client and calls
    /// [`EngineClient::poll_event`]. It replaces the current request, which emits no more events.
    pub fn submit_search(&mut self, launcher: &dyn EngineLauncher<T>, request: Request) {
        self.submit_task(launcher, PendingTask::Search(request));
    }

    /// Launches and configures the engine for `request` without searching. It is done when the client is not busy.
    pub fn submit_preparation(&mut self, launcher: &dyn EngineLauncher<T>, request: Request) {
        self.submit_task(launcher, PendingTask::Prepare(request));
    }

    /// Ends the current search with its best move so far.
    pub fn stop_search(&mut self, launcher: &dyn EngineLauncher<T>) {
        self.session.stop_search(launcher.get_time_ms());
        self.apply_actions(launcher);
    }

    pub fn cancel_search(&mut self, launcher: &dyn EngineLauncher<T>) {
        self.session.cancel_task(launcher.get_time_ms());
        self.apply_actions(launcher);
    }

    /// Processes at most one transport event, waiting up to `timeout_ms`. Dropping the future loses nothing.
    pub async fn poll_event(&mut self, launcher: &dyn EngineLauncher<T>, timeout_ms: u64) -> Option<AnalysisEvent> {
        if self.session.events.is_empty() {
            self.process_transport_event(launcher, timeout_ms).await;
        }
        self.session.events.pop_front()
    }

    /// Tells the engine that the game has ended with the PGN `result`, if its protocol has a command for that.
    pub fn end_game(&mut self, result: &str, comment: &str) {
        if self.session.is_identified() {
            let commands = self.session.protocol.format_game_end(result, comment);
            self.write_lines(&commands);
        }
    }

    pub fn start_new_game(&mut self) {
        let commands = self.session.protocol.format_new_game();
        self.write_lines(&commands);
    }

    /// Launches the engine without a handshake, for use with [`EngineClient::send_line`].
    pub fn open(&mut self, launcher: &dyn EngineLauncher<T>) -> Result<(), EngineError> {
        self.session.launch();
        self.apply_actions(launcher);
        self.check_open()
    }

    /// Performs a handshake in `protocol`, which later searches use. Launches the engine unless it is running.
    pub async fn handshake(
        &mut self,
        launcher: &dyn EngineLauncher<T>,
        protocol: ProtocolKind,
    ) -> Result<(), EngineError> {
        self.spec.protocol = protocol;
        self.session.reset_protocol(protocol);
        self.submit_task(launcher, PendingTask::Handshake);
        while self.is_busy() {
            if let Some(AnalysisEvent::Failed(error)) = self.poll_event(launcher, MAX_RECEIVE_TIMEOUT_MS).await {
                return Err(error);
            }
        }
        Ok(())
    }

    /// Sends `line` as it is.
    pub fn send_line(&mut self, line: &str) {
        self.session.protocol.invalidate_position();
        self.write_lines(&[line.to_owned()]);
    }

    /// Returns the next output line, or `None` after `timeout_ms`.
    pub async fn receive_line(
        &mut self,
        launcher: &dyn EngineLauncher<T>,
        timeout_ms: u64,
    ) -> Result<Option<String>, EngineError> {
        let deadline_ms = launcher.get_time_ms().saturating_add(timeout_ms);
        Ok(self.receive_line_until(launcher, deadline_ms).await?.map(|received| received.text))
    }

    /// Returns `false` if the engine does not answer a readiness check within 12 seconds.
    pub async fn check_ready(&mut self, launcher: &dyn EngineLauncher<T>) -> Result<bool, EngineError> {
        let command = self.session.protocol.format_ready_check();
        self.write_lines(&[command]);
        let deadline_ms = launcher.get_time_ms() + STARTUP_TIMEOUT_MS;
        while launcher.get_time_ms() < deadline_ms {
            if self.receive_line_until(launcher, deadline_ms).await?.is_some_and(|received| received.is_ready_reply) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Sends `quit`, and waits briefly for the engine to exit.
    pub async fn quit(mut self, launcher: &dyn EngineLauncher<T>) {
        self.send_line("quit");
        let deadline_ms = launcher.get_time_ms() + QUIT_TIMEOUT_MS;
        while launcher.get_time_ms() < deadline_ms && self.receive_line_until(launcher, deadline_ms).await.is_ok() {}
        self.transport = None;
    }

    fn submit_task(&mut self, launcher: &dyn EngineLauncher<T>, task: PendingTask) {
        self.session.submit_task(task, launcher.get_time_ms());
        self.apply_actions(launcher);
    }

    fn check_open(&self) -> Result<(), EngineError> {
        match self.transport {
            Some(_) => Ok(()),
            None => Err(self.closure_error.clone().unwrap_or(EngineError::Exited { status: None, stderr: None })),
        }
    }

    fn write_lines(&mut self, lines: &[String]) {
        if let Some(transport) = &mut self.transport {
            for line in lines {
                transport.send_line(line);
            }
        }
    }

    /// Processes what arrived while the client was idle, such as an XBoard engine's claim after its move, or the end of
    /// an HTTP session. Neither is then attributed to the next search.
    pub async fn discard_buffered_output(&mut self, launcher: &dyn EngineLauncher<T>) {
        for _ in 0..MAX_BUFFERED_LINE_COUNT {
            if self.process_transport_event(launcher, 0).await.is_none() {
                break;
            }
        }
    }

    async fn receive_line_until(
        &mut self,
        launcher: &dyn EngineLauncher<T>,
        deadline_ms: u64,
    ) -> Result<Option<ReceivedLine>, EngineError> {
        loop {
            let received =
                self.process_transport_event(launcher, deadline_ms.saturating_sub(launcher.get_time_ms())).await;
            self.check_open()?;
            if received.is_some() || launcher.get_time_ms() >= deadline_ms {
                return Ok(received);
            }
        }
    }

    /// Passes one transport event to the session, and returns it if it is a line.
    async fn process_transport_event(
        &mut self,
        launcher: &dyn EngineLauncher<T>,
        timeout_ms: u64,
    ) -> Option<ReceivedLine> {
        let deadline_ms = self.session.get_deadline_ms().unwrap_or(u64::MAX);
        let timeout_ms = timeout_ms.min(MAX_RECEIVE_TIMEOUT_MS).min(deadline_ms.saturating_sub(launcher.get_time_ms()));
        let event = self.transport.as_mut()?.receive(timeout_ms).await;
        let now_ms = launcher.get_time_ms();
        let mut received = None;
        match event {
            TransportEvent::Line(line) => {
                let is_ready_reply = self.session.handle_line(&line, now_ms);
                received = Some(ReceivedLine { text: line.trim_end().to_owned(), is_ready_reply });
                self.overdue_line_count = if now_ms < deadline_ms { 0 } else { self.overdue_line_count + 1 };
                if self.overdue_line_count > MAX_BUFFERED_LINE_COUNT {
                    self.session.check_deadline(now_ms);
                }
            }
            TransportEvent::Loading => self.session.handle_loading(now_ms),
            TransportEvent::Timeout => self.session.check_deadline(now_ms),
            TransportEvent::Closed(error) => self.handle_closure(error, now_ms),
        }
        self.apply_actions(launcher);
        received
    }

    fn handle_closure(&mut self, error: EngineError, now_ms: u64) {
        self.transport = None;
        self.closure_error = Some(error.clone());
        self.session.handle_closure(error, now_ms);
    }

    fn apply_actions(&mut self, launcher: &dyn EngineLauncher<T>) {
        while let Some(action) = self.session.actions.pop_front() {
            match action {
                TransportAction::Launch => match launcher.launch(&self.spec.address) {
                    Ok(transport) => self.transport = Some(transport),
                    Err(error) => self.handle_closure(error, launcher.get_time_ms()),
                },
                TransportAction::Send(line) => self.write_lines(&[line]),
                TransportAction::Terminate => self.terminate(),
            }
        }
    }

    fn terminate(&mut self) {
        if let Some(mut transport) = self.transport.take() {
            transport.send_line("quit");
        }
    }
}

impl<T: Transport + ?Sized> Drop for EngineClient<T> {
    fn drop(&mut self) {
        self.terminate();
    }
}

struct ReceivedLine {
    text: String,
    is_ready_reply: bool,
}

/// A running search. Dropping it cancels the search.
pub struct SearchHandle<'a, T: Transport + ?Sized = dyn Transport> {
    client: &'a mut EngineClient<T>,
    launcher: &'a dyn EngineLauncher<T>,
    final_event: Option<AnalysisEvent>,
}

impl<T: Transport + ?Sized> SearchHandle<'_, T> {
    /// After `Finished` or `Failed`, returns that event again.
    pub async fn next_event(&mut self) -> AnalysisEvent {
        loop {
            if let Some(event) = &self.final_event {
                return event.clone();
            }
            match self.client.poll_event(self.launcher, MAX_RECEIVE_TIMEOUT_MS).await {
                Some(event @ (AnalysisEvent::Lines(_) | AnalysisEvent::Restarted(_))) => return event,
                event => self.final_event = event,
            }
        }
    }

    /// Ends the search with its best move so far.
    pub fn stop(&mut self) {
        self.client.stop_search(self.launcher);
    }
}

impl<T: Transport + ?Sized> Drop for SearchHandle<'_, T> {
    fn drop(&mut self) {
        self.client.cancel_search(self.launcher);
    }
}
