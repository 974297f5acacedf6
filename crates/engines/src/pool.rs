//! Schedules the page's requests on its engines. It performs no I/O.
//!
//! Each engine runs its finite requests in order of submission. When it has none, it runs its newest infinite request,
//! which a finite one pre-empts until it has finished.

use std::mem;

use crate::{
    analysis::{AnalysisEvent, Line, SearchResult},
    config::{EngineConfig, LOCAL},
    error::EngineError,
    notice::{EngineFailure, EngineNotice},
    request::{Limit, Request},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PoolRequestId(u64);

/// Identifies one run of a request on one engine. Events of any earlier run are discarded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchId(u64);

/// A request that is not cancelled ends with exactly one `Finished` or `Failed`.
#[derive(Clone, Debug, PartialEq)]
pub enum PoolEvent {
    /// The exact scores so far, best first.
    Lines(Vec<Line>),
    Notice(EngineNotice),
    Finished(SearchResult),
    Failed(EngineFailure),
}

#[derive(Clone, Debug)]
pub enum EngineInstruction {
    /// Replaces the engine's current search.
    Search(SearchId, Box<Request>),
    Stop,
    Cancel,
}

#[derive(Debug)]
pub enum PoolEffect {
    /// The host creates a client for `config` unless it has one.
    Instruct {
        config: EngineConfig,
        instruction: EngineInstruction,
    },
    Terminate {
        engine_id: String,
    },
    Notify {
        request_id: PoolRequestId,
        event: PoolEvent,
    },
}

/// What to do with a request whose engine is disabled, fails, or does not know the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailoverPolicy {
    UseStockfish,
    Fail,
}

struct PooledEngine {
    config: EngineConfig,
    active_search: Option<(PoolRequestId, SearchId)>,
}

struct QueuedRequest {
    id: PoolRequestId,
    engine_id: String,
    request: Request,
    failover_policy: FailoverPolicy,
    is_stopping: bool,
    reported_lines: Vec<Line>,
    /// The depth reached before pre-emption. Shallower lines are not reported again.
    resume_depth: u32,
}

impl QueuedRequest {
    fn is_preemptible(&self) -> bool {
        self.request.limit == Limit::Infinite && !self.is_stopping
    }
}

fn get_depth(lines: &[Line]) -> u32 {
    lines.first().map_or(0, |line| line.depth)
}

pub struct EnginePool {
    engines: Vec<PooledEngine>,
    /// In order of submission.
    requests: Vec<QueuedRequest>,
    effects: Vec<PoolEffect>,
    last_id: u64,
}

impl Default for EnginePool {
    /// Creates a pool with Stockfish alone.
    fn default() -> EnginePool {
        let engines = vec![PooledEngine { config: EngineConfig::stockfish(), active_search: None }];
        EnginePool { engines, requests: Vec::new(), effects: Vec::new(), last_id: 0 }
    }
}

impl EnginePool {
    /// Returns the effects of all calls since the last one, in order.
    pub fn take_effects(&mut self) -> Vec<PoolEffect> {
        mem::take(&mut self.effects)
    }

    /// Makes the pool contain the enabled engines of `configs`. An unchanged engine keeps running; the requests of a
    /// changed one start again.
    pub fn configure(&mut self, configs: &[EngineConfig]) {
        for engine in self.engines.extract_if(.., |engine| !configs.contains(&engine.config)) {
            self.effects.push(PoolEffect::Terminate { engine_id: engine.config.id });
        }
        for config in configs.iter().filter(|config| config.on) {
            if self.find_engine(&config.id).is_none() {
                self.engines.push(PooledEngine { config: config.clone(), active_search: None });
            }
        }
        self.schedule();
    }

    pub fn submit(&mut self, engine_id: &str, mut request: Request, failover_policy: FailoverPolicy) -> PoolRequestId {
        self.last_id += 1;
        let id = PoolRequestId(self.last_id);
        request.id = id.0;
        self.requests.push(QueuedRequest {
            id,
            engine_id: engine_id.to_owned(),
            request,
            failover_policy,
            is_stopping: false,
            reported_lines: Vec::new(),
            resume_depth: 0,
        });
        self.schedule();
        id
    }

    /// The request emits no more events. Has no effect if it has ended.
    pub fn cancel(&mut self, id: PoolRequestId) {
        self.requests.retain(|queued| queued.id != id);
        self.schedule();
    }

    /// Ends the request with its best move so far. One that has not started is limited to depth 1.
    pub fn stop(&mut self, id: PoolRequestId) {
        let Some(index) = self.requests.iter().position(|queued| queued.id == id && !queued.is_stopping) else {
            return;
        };
        let queued = &mut self.requests[index];
        queued.is_stopping = true;
        // This limit applies if the request starts later, or again on another engine.
        queued.request.limit = Limit::Depth(1);
        let is_running = |engine: &&PooledEngine| engine.active_search.is_some_and(|(active_id, _)| active_id == id);
        if let Some(engine) = self.engines.iter().find(is_running) {
            self.effects
                .push(PoolEffect::Instruct { config: engine.config.clone(), instruction: EngineInstruction::Stop });
        } else if let Some(line) = queued.reported_lines.first() {
            let result = SearchResult::new(Some(line.moves[0]), queued.reported_lines.clone());
            self.end_request(index, PoolEvent::Finished(result));
        }
        self.schedule();
    }

    pub fn handle_event(&mut self, search_id: SearchId, event: AnalysisEvent) {
        let is_current = |engine: &&mut PooledEngine| engine.active_search.is_some_and(|(_, id)| id == search_id);
        let Some(engine) = self.engines.iter_mut().find(is_current) else { return };
        let Some(index) = self.requests.iter().position(|queued| engine.active_search == Some((queued.id, search_id)))
        else {
            return;
        };
        if let AnalysisEvent::Finished(_) | AnalysisEvent::Failed(_) = event {
            engine.active_search = None;
        }
        let engine_name = engine.config.name.clone();
        let queued = &mut self.requests[index];
        match event {
            AnalysisEvent::Lines(lines) if get_depth(&lines) < queued.resume_depth => {}
            AnalysisEvent::Lines(lines) => {
                queued.resume_depth = 0;
                queued.reported_lines.clone_from(&lines);
                self.notify(index, PoolEvent::Lines(lines));
            }
            AnalysisEvent::Restarted(error) => {
                self.notify(index, PoolEvent::Notice(EngineNotice::Restarted { engine_name, error }));
            }
            AnalysisEvent::Finished(mut result) => {
                if get_depth(&result.lines) < queued.resume_depth {
                    result = SearchResult::new(
                        Some(queued.reported_lines[0].moves[0]),
                        mem::take(&mut queued.reported_lines),
                    );
                }
                let service = engine.config.find_service();
                if service.is_some_and(|service| result.lines.iter().any(|line| service.is_uncertain(line))) {
                    self.notify(index, PoolEvent::Notice(EngineNotice::UncertainResult));
                }
                self.end_request(index, PoolEvent::Finished(result));
            }
            AnalysisEvent::Failed(error) => self.handle_failure(index, engine_name, error),
        }
        self.schedule();
    }

    fn find_engine(&self, engine_id: &str) -> Option<&PooledEngine> {
        self.engines.iter().find(|engine| engine.config.id == engine_id)
    }

    fn notify(&mut self, index: usize, event: PoolEvent) {
        self.effects.push(PoolEffect::Notify { request_id: self.requests[index].id, event });
    }

    fn end_request(&mut self, index: usize, event: PoolEvent) {
        self.notify(index, event);
        self.requests.remove(index);
    }

    fn handle_failure(&mut self, index: usize, engine_name: String, error: EngineError) {
        let queued = &mut self.requests[index];
        if queued.failover_policy == FailoverPolicy::Fail || queued.engine_id == LOCAL {
            return self.end_request(index, PoolEvent::Failed(EngineFailure { engine_name, error }));
        }
        queued.engine_id = LOCAL.to_owned();
        queued.reported_lines.clear();
        queued.resume_depth = 0;
        let notice = match error {
            EngineError::Disabled => return,
            EngineError::PositionUnknown => EngineNotice::PositionUnknown { engine_name },
            error => EngineNotice::FailedOver { engine_name, error },
        };
        self.notify(index, PoolEvent::Notice(notice));
    }

    /// Makes each engine run the request that has priority.
    fn schedule(&mut self) {
        while let Some(index) = self.requests.iter().position(|queued| self.find_engine(&queued.engine_id).is_none()) {
            self.handle_failure(index, self.requests[index].engine_id.clone(), EngineError::Disabled);
        }
        for engine in &mut self.engines {
            let active_id = engine.active_search.map(|(request_id, _)| request_id);
            let candidates = self.requests.iter_mut().filter(|queued| queued.engine_id == engine.config.id);
            let next_request = candidates.min_by_key(|queued| {
                if queued.is_preemptible() {
                    (2, u64::MAX - queued.id.0)
                } else {
                    (u8::from(Some(queued.id) != active_id), queued.id.0)
                }
            });
            let instruction = match next_request {
                _ if next_request.as_ref().map(|queued| queued.id) == active_id => continue,
                Some(queued) => {
                    self.last_id += 1;
                    engine.active_search = Some((queued.id, SearchId(self.last_id)));
                    queued.resume_depth = if queued.is_preemptible() { get_depth(&queued.reported_lines) } else { 0 };
                    EngineInstruction::Search(SearchId(self.last_id), Box::new(queued.request.clone()))
                }
                None => {
                    engine.active_search = None;
                    EngineInstruction::Cancel
                }
            };
            self.effects.push(PoolEffect::Instruct { config: engine.config.clone(), instruction });
        }
    }
}
