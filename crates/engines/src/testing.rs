//! Scripted engines on a virtual clock, for tests of code that uses an [`EngineClient`](crate::EngineClient).

use std::{
    cell::{Cell, RefCell},
    collections::{BTreeMap, VecDeque},
    pin::pin,
    rc::Rc,
    task::{Context, Poll, Waker},
};

use crate::{
    error::EngineError,
    transport::{EngineLauncher, LocalFuture, Transport, TransportEvent},
};

/// Runs a future that waits only on mock transports, which never suspend.
pub fn run_to_completion<T>(future: impl Future<Output = T>) -> T {
    let mut future = pin!(future);
    loop {
        if let Poll::Ready(value) = future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return value;
        }
    }
}

/// One step of a mock's reaction to a command.
#[derive(Clone, Debug)]
pub enum MockStep {
    /// Prints each line of the text.
    Print(String),
    Sleep {
        duration_ms: u64,
    },
    /// Prints the line at each interval, for ever.
    Repeat {
        line: String,
        interval_ms: u64,
    },
    Emit(TransportEvent),
}

impl MockStep {
    pub fn print(text: &str) -> MockStep {
        MockStep::Print(text.to_owned())
    }

    pub fn crash() -> MockStep {
        MockStep::Emit(TransportEvent::Closed(EngineError::Exited { status: None, stderr: None }))
    }
}

/// Takes all commands that one instance has received, the newest last.
type MockHandler = Rc<dyn Fn(&[String]) -> Vec<MockStep>>;

/// Reactions to commands, by prefix. Of several that match, the one added last applies.
#[derive(Clone, Default)]
pub struct MockEngine {
    handlers: Vec<(String, MockHandler)>,
}

impl MockEngine {
    /// An engine that completes the UCI handshake, declares `Hash` (1 to 64), and answers the search of `connect`.
    pub fn uci(name: &str) -> MockEngine {
        let identity = format!("id name {name}\noption name Hash type spin default 16 min 1 max 64\nuciok");
        MockEngine::default().reply("uci", &identity).reply("isready", "readyok").reply("go depth 1", "bestmove e2e4")
    }

    /// An engine that rejects `uci`, declares `features`, and answers `ping`.
    pub fn xboard(features: &str) -> MockEngine {
        MockEngine::default()
            .reply("uci", "Error (unknown command): uci")
            .reply("protover", &format!("feature {features} done=1"))
            .handle("ping", |commands| vec![MockStep::Print(commands[commands.len() - 1].replace("ping", "pong"))])
    }

    /// `prefix` matches whole tokens.
    pub fn handle(mut self, prefix: &str, handler: impl Fn(&[String]) -> Vec<MockStep> + 'static) -> MockEngine {
        self.handlers.push((format!("{prefix} "), Rc::new(handler)));
        self
    }

    pub fn script(self, prefix: &str, steps: Vec<MockStep>) -> MockEngine {
        self.handle(prefix, move |_| steps.clone())
    }

    pub fn reply(self, prefix: &str, text: &str) -> MockEngine {
        self.script(prefix, vec![MockStep::print(text)])
    }
}

/// Launches mocks by address. Time advances only while a transport waits.
#[derive(Default)]
pub struct MockLauncher {
    engines: RefCell<BTreeMap<String, MockEngine>>,
    time_ms: Rc<Cell<u64>>,
    sent_lines: Rc<RefCell<Vec<String>>>,
    launch_count: Cell<usize>,
}

impl MockLauncher {
    pub fn with_engine(self, address: &str, engine: MockEngine) -> MockLauncher {
        self.set_engine(address, engine);
        self
    }

    /// Running instances are not affected.
    pub fn set_engine(&self, address: &str, engine: MockEngine) {
        self.engines.borrow_mut().insert(address.to_owned(), engine);
    }

    /// Returns the lines sent to any engine since the last call.
    pub fn take_sent_lines(&self) -> Vec<String> {
        self.sent_lines.take()
    }

    pub fn get_launch_count(&self) -> usize {
        self.launch_count.get()
    }
}

impl EngineLauncher for MockLauncher {
    fn get_time_ms(&self) -> u64 {
        self.time_ms.get()
    }

    fn launch(&self, address: &str) -> Result<Box<dyn Transport>, EngineError> {
        let engine = self.engines.borrow().get(address).cloned();
        let engine = engine.ok_or_else(|| EngineError::LaunchFailed { cause: format!("no mock at {address}") })?;
        self.launch_count.update(|count| count + 1);
        Ok(Box::new(MockTransport {
            engine,
            commands: Vec::new(),
            steps: VecDeque::new(),
            time_ms: self.time_ms.clone(),
            sent_lines: self.sent_lines.clone(),
        }))
    }
}

struct MockTransport {
    engine: MockEngine,
    commands: Vec<String>,
    steps: VecDeque<MockStep>,
    time_ms: Rc<Cell<u64>>,
    sent_lines: Rc<RefCell<Vec<String>>>,
}

impl MockTransport {
    fn run_steps(&mut self, mut timeout_ms: u64) -> TransportEvent {
        while let Some(step) = self.steps.pop_front() {
            match step {
                MockStep::Emit(event) => return event,
                MockStep::Print(text) => {
                    let Some((line, rest)) = text.split_once('\n') else { return TransportEvent::Line(text) };
                    self.steps.push_front(MockStep::print(rest));
                    return TransportEvent::Line(line.to_owned());
                }
                MockStep::Repeat { line, interval_ms } => {
                    self.steps.push_front(MockStep::Repeat { line: line.clone(), interval_ms });
                    self.steps.push_front(MockStep::Sleep { duration_ms: interval_ms });
                    return TransportEvent::Line(line);
                }
                MockStep::Sleep { duration_ms } if duration_ms > timeout_ms => {
                    self.steps.push_front(MockStep::Sleep { duration_ms: duration_ms - timeout_ms });
                    break;
                }
                MockStep::Sleep { duration_ms } => {
                    self.time_ms.update(|time_ms| time_ms + duration_ms);
                    timeout_ms -= duration_ms;
                }
            }
        }
        self.time_ms.update(|time_ms| time_ms + timeout_ms);
        TransportEvent::Timeout
    }
}

impl Transport for MockTransport {
    fn send_line(&mut self, line: &str) {
        self.sent_lines.borrow_mut().push(line.to_owned());
        self.commands.push(line.to_owned());
        let line = format!("{line} ");
        if let Some((_, handler)) = self.engine.handlers.iter().rfind(|(prefix, _)| line.starts_with(prefix)) {
            self.steps.extend(handler(&self.commands));
        }
    }

    fn receive(&mut self, timeout_ms: u64) -> LocalFuture<'_, TransportEvent> {
        Box::pin(async move { self.run_steps(timeout_ms) })
    }
}
