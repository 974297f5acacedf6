//! The state machine inside an [`EngineClient`](crate::EngineClient). It performs no I/O.

use std::{
    collections::{BTreeMap, VecDeque},
    mem,
};

use tabiya_chess::{create_excerpt, notation, prelude::*};

use crate::{
    analysis::{AnalysisEvent, Line, SearchOutcome, SearchResult},
    error::EngineError,
    policy::{ClientPolicy, STARTUP_TIMEOUT_MS, STOP_TIMEOUT_MS, SearchWatchdog},
    protocol::{EngineProtocol, ProtocolEvent, ProtocolKind},
    request::{Limit, Request},
};

pub(crate) enum TransportAction {
    Launch,
    Send(String),
    Terminate,
}

enum SessionPhase {
    Closed,
    /// The transport is open, but no handshake has been sent.
    Launched,
    Handshaking,
    Idle,
    AwaitingReady,
    Searching(Box<ActiveSearch>),
    /// Waits for the end of a cancelled search, whose output is discarded.
    Cancelling,
}

struct ActiveSearch {
    request: Request,
    lines_by_rank: BTreeMap<usize, Line>,
    watchdog: SearchWatchdog,
    is_stopping: bool,
}

impl ActiveSearch {
    /// While an iteration is partly reported, one move may hold two ranks. Only the better is returned.
    fn collect_lines(&self) -> Vec<Line> {
        let mut lines: Vec<Line> = Vec::new();
        for line in self.lines_by_rank.values() {
            if lines.iter().all(|other| other.moves[0] != line.moves[0]) {
                lines.push(line.clone());
            }
        }
        lines
    }

    fn get_principal_outcome(&self) -> Option<SearchOutcome> {
        self.lines_by_rank.values().next().map(|line| SearchOutcome::Move(line.moves[0]))
    }

    fn create_result(&self, outcome: SearchOutcome, now_ms: u64) -> AnalysisEvent {
        let elapsed_ms = self.watchdog.get_elapsed_ms(now_ms);
        AnalysisEvent::Finished(SearchResult { outcome, lines: self.collect_lines(), elapsed_ms })
    }
}

/// What to do once the engine is idle.
pub(crate) enum PendingTask {
    Handshake,
    /// Configures the engine for the request without searching.
    Prepare(Request),
    Search(Request),
}

pub(crate) struct EngineSession {
    pub policy: ClientPolicy,
    pub protocol_kind: ProtocolKind,
    pub protocol: Box<dyn EngineProtocol>,
    pub actions: VecDeque<TransportAction>,
    pub events: VecDeque<AnalysisEvent>,
    options: Vec<(String, String)>,
    phase: SessionPhase,
    pending_task: Option<PendingTask>,
    deadline_ms: u64,
    /// This instance of the engine has started a search.
    has_searched: bool,
    /// The engine has been restarted for the current request.
    has_restarted: bool,
    /// A failure between two searches of a match, which the next search reports.
    deferred_error: Option<EngineError>,
}

impl EngineSession {
    pub fn new(protocol_kind: ProtocolKind, options: Vec<(String, String)>, policy: ClientPolicy) -> EngineSession {
        EngineSession {
            policy,
            protocol_kind,
            protocol: protocol_kind.create_protocol(),
            actions: VecDeque::new(),
            events: VecDeque::new(),
            options,
            phase: SessionPhase::Closed,
            pending_task: None,
            deadline_ms: 0,
            has_searched: false,
            has_restarted: false,
            deferred_error: None,
        }
    }

    /// Returns the time by which the engine must respond, or `None` if no output is expected.
    pub fn get_deadline_ms(&self) -> Option<u64> {
        match &self.phase {
            SessionPhase::Closed | SessionPhase::Launched | SessionPhase::Idle => None,
            SessionPhase::Searching(search) if !search.is_stopping => Some(search.watchdog.deadline_ms),
            _ => Some(self.deadline_ms),
        }
    }

    pub fn is_identified(&self) -> bool {
        !matches!(self.phase, SessionPhase::Closed | SessionPhase::Launched | SessionPhase::Handshaking)
    }

    /// Launches the engine, unless it is running.
    pub fn launch(&mut self) {
        if let SessionPhase::Closed = self.phase {
            self.actions.push_back(TransportAction::Launch);
            self.phase = SessionPhase::Launched;
            self.has_searched = false;
        }
    }

    /// Makes the next task begin with a handshake in `protocol_kind`.
    pub fn reset_protocol(&mut self, protocol_kind: ProtocolKind) {
        self.protocol_kind = protocol_kind;
        self.deferred_error = None;
        if !matches!(self.phase, SessionPhase::Closed) {
            self.phase = SessionPhase::Launched;
        }
    }

    /// Replaces the current task, which emits no more events.
    pub fn submit_task(&mut self, task: PendingTask, now_ms: u64) {
        self.cancel_task(now_ms);
        self.has_restarted = false;
        if let PendingTask::Search(request) = &task
            && let Some(result) = SearchResult::from_terminal_position(request.position())
        {
            self.events.push_back(AnalysisEvent::Finished(result));
        } else if let Some(error) = self.deferred_error.take() {
            self.events.push_back(AnalysisEvent::Failed(error));
        } else {
            self.pending_task = Some(task);
            self.advance(now_ms);
        }
    }

    pub fn cancel_task(&mut self, now_ms: u64) {
        self.pending_task = None;
        self.events.clear();
        if let SessionPhase::Searching(_) = self.phase {
            self.stop_search(now_ms);
            self.phase = SessionPhase::Cancelling;
        }
    }

    /// Ends the search with its current best move. One that has not started is limited to depth 1.
    pub fn stop_search(&mut self, now_ms: u64) {
        if let Some(PendingTask::Search(request)) = &mut self.pending_task {
            request.limit = Limit::Depth(1);
        }
        if let SessionPhase::Searching(search) = &mut self.phase
            && !mem::replace(&mut search.is_stopping, true)
        {
            let commands = self.protocol.format_stop();
            self.send_commands(commands);
            self.deadline_ms = now_ms + STOP_TIMEOUT_MS;
        }
    }

    /// Returns `true` if `line` is the reply to a readiness check.
    pub fn handle_line(&mut self, line: &str, now_ms: u64) -> bool {
        let position = match &self.phase {
            SessionPhase::Closed | SessionPhase::Launched => return false,
            SessionPhase::Searching(search) => Some(search.request.position()),
            _ => None,
        };
        let event = self.protocol.parse_line(line.trim(), position);
        let is_ready = event == ProtocolEvent::Ready;
        match (event, &self.phase) {
            (ProtocolEvent::HandshakeContinued(replies), _) => self.send_commands(replies),
            (ProtocolEvent::HandshakeExtended(replies), SessionPhase::Handshaking) => {
                self.send_commands(replies);
                self.handle_loading(now_ms);
            }
            (ProtocolEvent::HandshakeCompleted(replies), SessionPhase::Handshaking) => {
                self.send_commands(replies);
                self.phase = SessionPhase::Idle;
            }
            (ProtocolEvent::Error(_), SessionPhase::Idle) => self.protocol.invalidate_position(),
            (ProtocolEvent::Error(error), _) => self.fail(error, false, now_ms),
            (ProtocolEvent::Ready, SessionPhase::AwaitingReady)
            | (
                ProtocolEvent::BestMove(_) | ProtocolEvent::Resigned | ProtocolEvent::ResultClaimed { .. },
                SessionPhase::Cancelling,
            ) => self.phase = SessionPhase::Idle,
            (event, _) => self.handle_search_event(event, now_ms),
        }
        self.advance(now_ms);
        is_ready
    }

    pub fn handle_loading(&mut self, now_ms: u64) {
        if let SessionPhase::Handshaking = self.phase {
            self.deadline_ms = now_ms + STARTUP_TIMEOUT_MS;
        }
    }

    pub fn handle_closure(&mut self, error: EngineError, now_ms: u64) {
        self.fail(error, self.is_identified(), now_ms);
        self.advance(now_ms);
    }

    pub fn check_deadline(&mut self, now_ms: u64) {
        if self.get_deadline_ms().is_none_or(|deadline_ms| now_ms < deadline_ms) {
            return;
        }
        match &self.phase {
            SessionPhase::Handshaking if self.protocol.get_implicit_handshake_ms().is_some() => {
                self.phase = SessionPhase::Idle;
            }
            SessionPhase::Handshaking => self.fail(EngineError::HandshakeTimeout, false, now_ms),
            SessionPhase::Searching(search) if !search.is_stopping => match self.policy {
                ClientPolicy::Analysis => self.stop_search(now_ms),
                ClientPolicy::Match(_) => self.fail(search.watchdog.create_timeout_error(now_ms), false, now_ms),
            },
            _ => self.fail(EngineError::Unresponsive, false, now_ms),
        }
        self.advance(now_ms);
    }

    pub fn send_commands(&mut self, commands: Vec<String>) {
        self.actions.extend(commands.into_iter().map(TransportAction::Send));
    }

    fn handle_search_event(&mut self, event: ProtocolEvent, now_ms: u64) {
        let SessionPhase::Searching(search) = &mut self.phase else { return };
        let position = search.request.position();
        let outcome = match event {
            ProtocolEvent::Progress { depth, nodes } => return search.watchdog.record_progress(depth, nodes, now_ms),
            ProtocolEvent::Line { rank, mut line } if rank <= search.request.lines => {
                search.watchdog.record_progress(line.depth, line.nodes, now_ms);
                for previous in search.lines_by_rank.values() {
                    line.extend_from(previous);
                }
                search.lines_by_rank.insert(rank, line);
                if search.lines_by_rank.contains_key(&1) {
                    self.events.push_back(AnalysisEvent::Lines(search.collect_lines()));
                }
                return;
            }
            ProtocolEvent::BestMove(Some(text)) => notation::read(position, &text)
                .map(SearchOutcome::Move)
                .map_err(|_| EngineError::IllegalMove { text: create_excerpt(&text) }),
            ProtocolEvent::BestMove(None) => {
                // XBoard's analysis mode never names a move.
                let may_use_line = self.policy == ClientPolicy::Analysis || search.request.limit == Limit::Infinite;
                search.get_principal_outcome().filter(|_| may_use_line).ok_or(EngineError::NoMove)
            }
            ProtocolEvent::Resigned => Ok(SearchOutcome::Resigned),
            ProtocolEvent::ResultClaimed { winner } if winner == Some(!position.turn()) => Ok(SearchOutcome::Resigned),
            ProtocolEvent::ResultClaimed { winner } => Ok(SearchOutcome::ResultClaimed { winner }),
            _ => return,
        };
        match outcome {
            Ok(outcome) => {
                self.events.push_back(search.create_result(outcome, now_ms));
                self.phase = SessionPhase::Idle;
            }
            Err(error) => {
                search.is_stopping = false;
                self.fail(error, false, now_ms);
            }
        }
    }

    /// Takes the next step towards the pending task.
    fn advance(&mut self, now_ms: u64) {
        let Some(task) = &self.pending_task else { return };
        match self.phase {
            SessionPhase::Closed | SessionPhase::Launched => {
                self.launch();
                self.protocol = self.protocol_kind.create_protocol();
                self.send_commands(self.protocol.format_handshake());
                self.phase = SessionPhase::Handshaking;
                self.deadline_ms = now_ms + self.protocol.get_implicit_handshake_ms().unwrap_or(STARTUP_TIMEOUT_MS);
            }
            SessionPhase::Idle => {
                let (PendingTask::Prepare(request) | PendingTask::Search(request)) = task else {
                    self.pending_task = None;
                    return;
                };
                let validation = match self.policy {
                    ClientPolicy::Analysis => Ok(()),
                    ClientPolicy::Match(_) => self.protocol.get_identity().validate_options(&self.options),
                };
                let preparation = validation
                    .map_err(EngineError::from)
                    .and_then(|()| self.protocol.prepare_search(request, &self.options));
                match preparation {
                    Ok(preparation) => {
                        self.send_commands(preparation.commands);
                        if preparation.awaits_ready {
                            self.phase = SessionPhase::AwaitingReady;
                            self.deadline_ms = now_ms + STARTUP_TIMEOUT_MS;
                        } else if let Some(PendingTask::Search(request)) = self.pending_task.take() {
                            self.begin_search(request, now_ms);
                        }
                    }
                    Err(error) => {
                        self.pending_task = None;
                        self.events.push_back(AnalysisEvent::Failed(error));
                    }
                }
            }
            _ => {}
        }
    }

    fn begin_search(&mut self, request: Request, now_ms: u64) {
        let commands = self.protocol.format_search(&request);
        self.send_commands(commands);
        let watchdog = SearchWatchdog::start(self.policy, &request, self.protocol.get_time_resolution_ms(), now_ms);
        let search = ActiveSearch { request, lines_by_rank: BTreeMap::new(), watchdog, is_stopping: false };
        self.phase = SessionPhase::Searching(Box::new(search));
        self.has_searched = true;
    }

    /// Terminates the engine, and reports `error` or recovers from it as the policy allows.
    fn fail(&mut self, error: EngineError, is_retryable: bool, now_ms: u64) {
        self.actions.push_back(TransportAction::Terminate);
        let may_recover = self.policy == ClientPolicy::Analysis;
        let error = if self.has_searched { error } else { error.into_setup_failure() };
        let task = match mem::replace(&mut self.phase, SessionPhase::Closed) {
            // The pending task did not cause the failure, and runs in a new instance.
            SessionPhase::Closed | SessionPhase::Launched | SessionPhase::Cancelling => return,
            SessionPhase::Idle => {
                self.deferred_error = (!may_recover).then_some(error);
                return;
            }
            SessionPhase::Searching(search) => match search.get_principal_outcome() {
                Some(outcome) if may_recover && search.is_stopping => {
                    return self.events.push_back(search.create_result(outcome, now_ms));
                }
                _ => Some(PendingTask::Search(search.request)),
            },
            SessionPhase::Handshaking | SessionPhase::AwaitingReady => self.pending_task.take(),
        };
        let Some(task) = task else { return };
        if may_recover && is_retryable && !mem::replace(&mut self.has_restarted, true) {
            self.events.push_back(AnalysisEvent::Restarted(error));
            self.pending_task = Some(task);
        } else {
            self.events.push_back(AnalysisEvent::Failed(error));
        }
    }
}
