//! Tabiya's own engines: on a thread, or as `tabiya uci`.

use std::{
    io::{self, Write},
    sync::{
        Arc, OnceLock,
        mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError},
    },
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use tabiya_chess::create_excerpt;
use tabiya_engines::{
    EngineError, LocalFuture, Transport, TransportEvent,
    built_in::{BuiltIn, BuiltInServer, list_names},
};
use tabiya_search::human::Model;

use super::process_transport::read_lines;
use crate::input::WWW;

pub fn load_human_model() -> Result<Arc<Model>> {
    static MODEL: OnceLock<Option<Arc<Model>>> = OnceLock::new();
    let read_model = || Model::read(WWW.get_file("models/human.bin")?.contents()).ok().map(Arc::new);
    MODEL.get_or_init(read_model).clone().context("the model of human play is damaged")
}

pub fn create_engine(name: &str, seed: u64) -> Result<BuiltIn> {
    BuiltIn::new(name, seed, || load_human_model().ok()).with_context(|| {
        let names: Vec<String> = list_names().collect();
        format!("Tabiya has no engine \"{}\": choose one of {}", create_excerpt(name), names.join(", "))
    })
}

/// Speaks UCI until `quit`, the end of `input`, or `write_line` returns `false`.
fn serve_uci(engine: BuiltIn, input: &Receiver<String>, mut write_line: impl FnMut(String) -> bool) {
    let mut server = BuiltInServer::new(engine);
    let started_at = Instant::now();
    loop {
        let line = match if server.is_busy() { input.try_recv() } else { input.recv().map_err(TryRecvError::from) } {
            Ok(line) if line.trim() == "quit" => return,
            Ok(line) => Some(line),
            // A search that was piped in finishes after the end of the input.
            Err(_) if server.is_busy() => None,
            Err(_) => return,
        };
        let replies = server.handle_line(line.as_deref(), started_at.elapsed().as_millis() as u64);
        if !replies.into_iter().all(&mut write_line) {
            return;
        }
    }
}

/// Runs `tabiya uci`.
pub fn run_uci_command(name: &str, seed: Option<u64>) -> Result<()> {
    let engine = create_engine(name, seed.unwrap_or_else(|| getrandom::u64().unwrap_or_default()))?;
    let (sender, input) = mpsc::channel();
    thread::spawn(move || read_lines(io::stdin()).try_for_each(|line| sender.send(line)));
    serve_uci(engine, &input, |line| writeln!(io::stdout(), "{line}").is_ok());
    Ok(())
}

pub(super) struct BuiltInTransport {
    input: Sender<String>,
    output: Receiver<String>,
}

impl BuiltInTransport {
    pub fn spawn(name: &str) -> Result<BuiltInTransport, EngineError> {
        let engine = create_engine(name, getrandom::u64().unwrap_or_default())
            .map_err(|error| EngineError::LaunchFailed { cause: error.to_string() })?;
        let (input, input_receiver) = mpsc::channel();
        let (output_sender, output) = mpsc::channel();
        thread::spawn(move || serve_uci(engine, &input_receiver, |line| output_sender.send(line).is_ok()));
        Ok(BuiltInTransport { input, output })
    }
}

impl Transport for BuiltInTransport {
    fn send_line(&mut self, line: &str) {
        _ = self.input.send(line.to_owned());
    }

    fn receive(&mut self, timeout_ms: u64) -> LocalFuture<'_, TransportEvent> {
        Box::pin(async move {
            match self.output.recv_timeout(Duration::from_millis(timeout_ms)) {
                Ok(line) => TransportEvent::Line(line),
                Err(RecvTimeoutError::Timeout) => TransportEvent::Timeout,
                Err(RecvTimeoutError::Disconnected) => {
                    TransportEvent::Closed(EngineError::Exited { status: None, stderr: None })
                }
            }
        })
    }
}
